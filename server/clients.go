package server

import (
	"context"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
)

func (s *Server) listClients(c echo.Context) error {
	clients, err := s.store.Clients(c.Request().Context())
	clients = slices.Clone(clients)
	for i := range clients {
		clients[i].TokenHash = ""
	}
	return answer(c, http.StatusOK)(clients, err)
}

// saveClient takes a token's hash. The command that made the token never sends it.
func (s *Server) saveClient(save func(context.Context, schema.RemoteClient) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		var client schema.RemoteClient
		return s.bodies.withJSON(c, &client, func() error { return noContent(c, save(c.Request().Context(), client)) })
	}
}

func (s *Server) revokeClient(c echo.Context) error {
	return noContent(c, s.store.RevokeClient(c.Request().Context(), c.Param("name")))
}
