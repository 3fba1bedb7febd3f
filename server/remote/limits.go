package remote

import (
	"context"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"lookhere/schema"
)

const (
	maxConnections  = 64
	requestsAMinute = 120
	callsEach       = 4
	callsInAll      = 16
)

type usage struct {
	recent   []time.Time
	inFlight int
}

// limits counts each account's requests over the last minute, and its calls in flight.
type limits struct {
	mutex    sync.Mutex
	accounts map[string]*usage
	inFlight int
}

// begin fails with Busy past a limit. A refused request does not count, so a client that waits gets in again.
func (l *limits) begin(account string, now time.Time) (done func(), err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.accounts == nil {
		l.accounts = map[string]*usage{}
	}
	maps.DeleteFunc(l.accounts, func(_ string, u *usage) bool {
		u.recent = slices.DeleteFunc(u.recent, func(at time.Time) bool { return now.Sub(at) >= time.Minute })
		return len(u.recent)+u.inFlight == 0
	})
	own := l.accounts[account]
	if own == nil {
		own = &usage{}
		l.accounts[account] = own
	}
	switch {
	case len(own.recent) >= requestsAMinute:
		return nil, schema.Errorf(schema.Busy, "more than %d requests in a minute; wait, then try again", requestsAMinute)
	case own.inFlight >= callsEach || l.inFlight >= callsInAll:
		return nil, schema.Errorf(schema.Busy, "too many calls are in flight (%d for a client, %d in all); wait for one to end", callsEach, callsInAll)
	}
	own.recent, own.inFlight, l.inFlight = append(own.recent, now), own.inFlight+1, l.inFlight+1
	return func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		own.inFlight, l.inFlight = own.inFlight-1, l.inFlight-1
	}, nil
}

// Counted makes the listeners share one limit on connections. One past it is answered 429, and a flood is dropped unread.
func Counted(listeners []net.Listener) (counted []net.Listener) {
	open := new(atomic.Int64)
	for _, listener := range listeners {
		counted = append(counted, countedListener{listener, open})
	}
	return counted
}

type countedListener struct {
	net.Listener
	open *atomic.Int64
}

func (l countedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		count := l.open.Add(1)
		counted := &countedConn{conn, count > maxConnections, sync.OnceFunc(func() { l.open.Add(-1) })}
		if count <= 8*maxConnections {
			return counted, nil
		}
		_ = counted.Close()
	}
}

type countedConn struct {
	net.Conn
	isExcess bool
	uncount  func()
}

func (c *countedConn) Close() error {
	c.uncount()
	return c.Conn.Close()
}

type excessKey struct{}

func markExcess(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, excessKey{}, conn.(*countedConn).isExcess)
}

func isExcess(ctx context.Context) bool { return ctx.Value(excessKey{}) == true }
