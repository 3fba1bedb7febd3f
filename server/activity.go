package server

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
	"lookhere/sessions"
)

func (s *Server) exportActivity(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="lookhere-activity.json"`)
	return answer(c, http.StatusOK)(s.store.Activity(c.Request().Context(), -1))
}

func (s *Server) clearActivity(c echo.Context) error {
	return noContent(c, s.store.ForgetActivity(c.Request().Context(), time.Now()))
}

// expireActivity erases old calls now and each hour, until ctx ends.
func expireActivity(ctx context.Context, store *sessions.Store) {
	for ctx.Err() == nil {
		if err := store.ForgetActivity(ctx, time.Now().Add(-schema.ActivityKept)); err != nil && ctx.Err() == nil {
			slog.Error("old calls stay in the activity log for now", "cause", err)
		}
		select {
		case <-time.After(time.Hour):
		case <-ctx.Done():
		}
	}
}
