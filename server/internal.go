package server

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/labstack/echo/v4"

	"lookhere/schema"
	"lookhere/sessions"
	"lookhere/web"
)

// streamChanges tells the extension and the viewer what to read again.
func (s *Server) streamChanges(c echo.Context) error {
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
		// The extension's messages only keep its service worker awake.
		for {
			if _, _, err := socket.Read(ctx); err != nil {
				return
			}
		}
	}()
	for ctx.Err() == nil {
		if batch, err := changes.Next(ctx); err == nil && len(batch) > 0 && send(ctx, socket, batch) != nil {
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

// conversationTurn is a message as the panel shows it: its words, and a list of what came with them.
type conversationTurn struct {
	ID        string    `json:"id"`
	Role      string    `json:"role"`
	Content   string    `json:"content"`
	Timestamp time.Time `json:"timestamp"`
	Attached  []string  `json:"attached"`
	Author    string    `json:"author"`
	// HTML is an assistant's message, rendered.
	HTML string `json:"html"`
}

func (s *Server) getConversation(c echo.Context) error {
	session, err := s.store.Session(c.Request().Context(), c.Param("id"), sessions.WithoutDOM)
	if err != nil {
		return err
	}
	turns := make([]conversationTurn, len(session.Messages))
	for i, m := range session.Messages {
		turns[i] = conversationTurn{ID: m.ID, Role: m.Role, Content: m.Content, Timestamp: m.Timestamp, Attached: web.Attached(m), Author: m.Author}
		if m.Role == schema.RoleAssistant {
			if turns[i].HTML, err = web.AnswerHTML(c.Request().Context(), m); err != nil {
				return err
			}
		}
	}
	return c.JSON(http.StatusOK, echo.Map{
		"id": session.ID, "title": session.Title, "status": session.Status, "project_id": session.ProjectID, "messages": turns,
		"permissions": session.Permissions, "activity": web.Activity(session.Status), "busy": session.Status.IsBusy(),
	})
}

func (s *Server) checkDatabase(c echo.Context) error {
	return noContent(c, s.store.Check(c.Request().Context()))
}
