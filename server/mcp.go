package server

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"lookhere/agents/tools"
	"lookhere/schema"
)

// serveMCP keeps no state between requests, so a client outlives a restart of the server.
// ?session=ID narrows the tools to one session.
func (s *Server) serveMCP() echo.HandlerFunc {
	handler := tools.NewHTTPHandler(tools.List(), schema.MaxBodyBytes)
	return func(c echo.Context) error {
		ctx, stop := s.untilClosing(c.Request().Context())
		defer stop()
		handler.Serve(c.Response(), c.Request(), func(_ context.Context, client, tool string, arguments json.RawMessage) *mcp.CallToolResult {
			return tools.ForMCP(s.tools.Call(ctx, tools.Caller{Name: client, SessionID: c.QueryParam("session")}, tool, arguments))
		})
		return nil
	}
}

// ToolCall is what lookhere mcp posts to /internal/call for each call of its client.
type ToolCall struct {
	Client    string          `json:"client"`
	SessionID string          `json:"session_id"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

func (s *Server) callTool(c echo.Context) error {
	ctx, stop := s.untilClosing(c.Request().Context())
	defer stop()
	var input ToolCall
	return s.bodies.withJSON(c, &input, func() error {
		caller := tools.Caller{Name: input.Client, SessionID: input.SessionID}
		return c.JSON(http.StatusOK, tools.ForMCP(s.tools.Call(ctx, caller, input.Name, input.Arguments)))
	})
}
