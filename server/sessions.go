package server

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"lookhere/reports"
	"lookhere/schema"
	"lookhere/sessions"
)

func (s *Server) listSessions(c echo.Context) error {
	filter := sessions.Filter{
		ProjectID: c.QueryParam("project_id"),
		Status:    schema.Status(c.QueryParam("status")),
		Query:     c.QueryParam("q"),
		Before:    c.QueryParam("before"),
	}
	if typed := strings.TrimSpace(c.QueryParam("limit")); typed != "" {
		limit, err := strconv.Atoi(typed)
		if err != nil || limit < 1 {
			return schema.Errorf(schema.Invalid, "limit %.40q must be a whole number from 1 up", typed)
		}
		filter.Limit = min(limit, schema.MaxListLimit)
	}
	return answer(c, http.StatusOK)(s.store.List(c.Request().Context(), filter))
}

func (s *Server) getSession(c echo.Context) error {
	return answer(c, http.StatusOK)(s.store.Session(c.Request().Context(), c.Param("id"), sessions.WithDOM))
}

func (s *Server) createSession(c echo.Context) error {
	var input schema.SessionInput
	return s.bodies.withJSON(c, &input, func() error {
		return answer(c, http.StatusCreated)(reports.Start(c.Request().Context(), s.store, input, idempotencyKey(c)))
	})
}

func (s *Server) updateSession(c echo.Context) error {
	var patch schema.SessionPatch
	return s.bodies.withJSON(c, &patch, func() error {
		if err := s.store.Update(c.Request().Context(), c.Param("id"), patch); err != nil {
			return err
		}
		return s.getSession(c)
	})
}

func (s *Server) deleteSession(c echo.Context) error {
	return noContent(c, s.store.Delete(c.Request().Context(), c.Param("id")))
}

func (s *Server) addMessage(c echo.Context) error {
	var input schema.MessageInput
	return s.bodies.withJSON(c, &input, func() error {
		return answer(c, http.StatusCreated)(reports.Continue(c.Request().Context(), s.store, c.Param("id"), input, idempotencyKey(c)))
	})
}

// streamChat stores a message as addMessage does, and answers in NDJSON.
func (s *Server) streamChat(c echo.Context) error {
	ctx, id := c.Request().Context(), c.Param("id")
	var input schema.MessageInput
	err := s.bodies.withJSON(c, &input, func() error {
		_, err := reports.Continue(ctx, s.store, id, input, idempotencyKey(c))
		return err
	})
	if err != nil || c.Response().Committed {
		return err
	}
	session, err := s.store.Session(ctx, id, sessions.WithDOM)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentType, "application/x-ndjson")
	lines := json.NewEncoder(c.Response())
	if err := lines.Encode(echo.Map{"type": "status", "status": session.Status}); err != nil {
		return err
	}
	return lines.Encode(echo.Map{"type": "done", "status": session.Status, "messages": session.Messages})
}

func servePicture(find func(ctx context.Context, id string) (string, []byte, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		mediaType, data, err := find(c.Request().Context(), c.Param("id"))
		if err != nil {
			return err
		}
		return c.Blob(http.StatusOK, mediaType, data)
	}
}
