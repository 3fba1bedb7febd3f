package server

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
	"lookhere/sessions"
)

// streamChat stores a message as addMessage does, then follows the agent's turn in NDJSON.
func (s *Server) streamChat(c echo.Context) error {
	ctx, stop := s.untilClosing(c.Request().Context())
	defer stop()
	changes := s.store.Watch(ctx)
	var input schema.MessageInput
	var asked schema.Message
	err := s.bodies.withJSON(c, &input, func() (err error) {
		asked, err = s.continueSession(c, input)
		return err
	})
	if err != nil || c.Response().Committed {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentType, "application/x-ndjson")
	stream := chatStream{response: c.Response(), said: map[string]string{}, called: map[string]bool{}}
	if err := s.followTurn(ctx, changes, c.Param("id"), asked.ID, &stream); err != nil {
		stream.send(echo.Map{"type": "error", "error": err.Error()})
	}
	return nil
}

func (s *Server) followTurn(ctx context.Context, changes *sessions.Watcher, sessionID, askedID string, stream *chatStream) error {
	for {
		session, err := s.store.Session(ctx, sessionID, sessions.WithoutDOM)
		if err != nil {
			return err
		}
		stream.catchUp(session, session.Messages[session.IndexAfter(askedID):])
		if session.Status == schema.StatusFailed {
			return schema.Errorf(schema.Conflict, "%s", lastFailure(session))
		}
		if !session.Status.IsBusy() {
			if session, err = s.store.Session(ctx, sessionID, sessions.WithDOM); err == nil {
				stream.send(echo.Map{"type": "done", "status": session.Status, "messages": session.Messages})
			}
			return err
		}
		if _, err := changes.Next(ctx); err != nil {
			return context.Cause(ctx)
		}
	}
}

func lastFailure(session schema.Session) string {
	for _, message := range slices.Backward(session.Messages) {
		if last := len(message.Parts) - 1; last >= 0 && message.Parts[last].Type == schema.PartError {
			return message.Parts[last].Title
		}
	}
	return "the agent failed"
}

// chatStream remembers what its client has been told.
type chatStream struct {
	response *echo.Response
	status   schema.Status
	said     map[string]string
	called   map[string]bool
}

// A client that has gone ends the request's context, so a failed write needs no handling.
func (s *chatStream) send(event echo.Map) {
	_ = json.NewEncoder(s.response).Encode(event)
	s.response.Flush()
}

func (s *chatStream) catchUp(session schema.Session, messages []schema.Message) {
	if session.Status != s.status {
		s.status = session.Status
		s.send(echo.Map{"type": "status", "status": s.status})
	}
	for _, message := range messages {
		if message.Role == schema.RoleUser {
			continue
		}
		for _, part := range message.Parts {
			if key := message.ID + part.ID; part.Type == schema.PartToolCall && !s.called[key] {
				s.called[key] = true
				s.sayUpTo(message, part.ContentOffset)
				s.send(echo.Map{"type": "tool_executing", "tool_calls": []echo.Map{{"name": part.Title}}})
			}
		}
		s.sayUpTo(message, len(message.Content))
	}
}

func (s *chatStream) sayUpTo(message schema.Message, end int) {
	content := message.Content[:min(end, len(message.Content))]
	if delta, grew := strings.CutPrefix(content, s.said[message.ID]); grew && delta != "" {
		s.said[message.ID] = content
		s.send(echo.Map{"type": "assistant_delta", "delta": delta})
	}
}
