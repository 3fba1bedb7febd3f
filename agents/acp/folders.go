package acp

import (
	"context"
	"path/filepath"
	"sync"
)

// folders lets one turn at a time work in a folder, in the order that they asked.
type folders struct {
	mutex sync.Mutex
	// last holds, for each folder, what closes when its last turn in line is over.
	last map[string]chan struct{}
}

// line is a place in a folder's queue.
type line struct {
	ahead <-chan struct{}
	mine  chan struct{}
}

func (f *folders) join(folder string) line {
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.last[folder] == nil {
		f.last[folder] = make(chan struct{})
		close(f.last[folder])
	}
	place := line{ahead: f.last[folder], mine: make(chan struct{})}
	f.last[folder] = place.mine
	return place
}

func (l line) wait(ctx context.Context) error {
	select {
	case <-l.ahead:
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

// leave can come before the turn does. Those behind then still wait for those ahead.
func (l line) leave() {
	go func() {
		<-l.ahead
		close(l.mine)
	}()
}
