package server

import (
	"context"
	"slices"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/labstack/echo/v4"

	"lookhere/extension"
	"lookhere/schema"
	"lookhere/sessions"
)

// serveViewer tells a page of the viewer what to read again.
func (s *Server) serveViewer(c echo.Context) error {
	return s.streamChanges(c, nil, func(ctx context.Context, socket *websocket.Conn) { <-socket.CloseRead(ctx).Done() })
}

// serveBrowser does the same for the extension, and carries the commands for its shared tabs.
func (s *Server) serveBrowser(c echo.Context) error {
	if c.Request().Header.Get("Origin") != extension.Origin {
		return schema.Errorf(schema.Forbidden, "only Lookhere's own extension can offer tabs")
	}
	return s.streamChanges(c, []string{"activity"}, s.tools.Tabs.Serve)
}

// streamChanges sends the changes that are not of a skipped type, for as long as read runs.
func (s *Server) streamChanges(c echo.Context, skipped []string, read func(context.Context, *websocket.Conn)) error {
	ctx, stop := context.WithCancel(s.closing)
	defer stop()
	// Watching begins first, so a client that reads on "open" misses nothing.
	changes := s.store.Watch(ctx)
	// The guard has checked the Origin already, by stricter rules.
	socket, err := websocket.Accept(c.Response(), c.Request(), &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil // Accept has answered the client
	}
	defer socket.CloseNow() //nolint:errcheck // nothing is left to do with this socket
	go func() {
		defer stop()
		read(ctx, socket)
	}()
	for ctx.Err() == nil {
		batch, _ := changes.Next(ctx)
		batch = slices.DeleteFunc(batch, func(change sessions.Change) bool { return slices.Contains(skipped, change.Type) })
		if len(batch) > 0 && send(ctx, socket, batch) != nil {
			break
		}
	}
	return nil
}

func send(ctx context.Context, socket *websocket.Conn, value any) error {
	ctx, cancel := context.WithTimeout(ctx, stallLimit)
	defer cancel()
	return wsjson.Write(ctx, socket, value)
}
