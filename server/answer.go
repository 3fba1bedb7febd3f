package server

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
	"lookhere/web"
)

// answer takes what a call gave, and writes the value or passes on the error.
func answer(c echo.Context, status int) func(value any, err error) error {
	return func(value any, err error) error {
		if err != nil {
			return err
		}
		return c.JSON(status, value)
	}
}

func noContent(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// answerError is the one place where an error becomes HTTP.
func answerError(err error, c echo.Context) {
	request := c.Request()
	status, message := schema.CodeOf(err).Status(), err.Error()
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		status = routing.Code
		message = fmt.Sprintf("%s %.200s is not a route of Lookhere; docs/api.md lists them", request.Method, request.URL.Path)
	}
	// A command that calls in its own process has no address, and prints the error itself.
	if status == http.StatusInternalServerError && request.Context().Err() == nil && request.RemoteAddr != "" {
		slog.Error("a request failed", "method", request.Method, "route", c.Path(), "cause", err)
	}
	if c.Response().Committed {
		return
	}
	// If this write fails the client is gone, and there is nobody left to tell.
	if status != http.StatusForbidden && strings.HasPrefix(request.Header.Get("Accept"), "text/html") {
		_ = web.ShowError(c, status, message)
	} else {
		_ = c.JSON(status, schema.Error{Message: message})
	}
}
