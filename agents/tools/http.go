package tools

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// HTTPHandler is MCP over Streamable HTTP, stateless and with JSON answers. It
// checks neither Host nor Origin: whoever mounts it has done that.
type HTTPHandler struct {
	sdk http.Handler
}

type invokeKey struct{}

// NewHTTPHandler builds one MCP server for all requests.
func NewHTTPHandler(listed []*mcp.Tool, maxBodyBytes int64) HTTPHandler {
	server := NewMCPServer(listed, func(ctx context.Context, client, tool string, arguments json.RawMessage) *mcp.CallToolResult {
		return ctx.Value(invokeKey{}).(Invoke)(ctx, client, tool, arguments)
	})
	return HTTPHandler{mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: maxBodyBytes,
	})}
}

// Serve answers one request, whose calls go to invoke.
func (h HTTPHandler) Serve(w http.ResponseWriter, request *http.Request, invoke Invoke) {
	h.sdk.ServeHTTP(w, request.WithContext(context.WithValue(request.Context(), invokeKey{}, invoke)))
}
