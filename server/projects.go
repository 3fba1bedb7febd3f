package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
)

func (s *Server) listProjects(c echo.Context) error {
	return answer(c, http.StatusOK)(s.store.Projects(c.Request().Context()))
}

func (s *Server) getProject(c echo.Context) error {
	return answer(c, http.StatusOK)(s.store.Project(c.Request().Context(), c.Param("id")))
}

func (s *Server) matchProject(c echo.Context) error {
	return answer(c, http.StatusOK)(s.store.Match(c.Request().Context(), c.QueryParam("url")))
}

func (s *Server) createProject(c echo.Context) error {
	var input schema.ProjectInput
	return s.bodies.withJSON(c, &input, func() error {
		return answer(c, http.StatusCreated)(s.store.CreateProject(c.Request().Context(), input, idempotencyKey(c)))
	})
}

func (s *Server) updateProject(c echo.Context) error {
	var input schema.ProjectInput
	return s.bodies.withJSON(c, &input, func() error {
		return answer(c, http.StatusOK)(s.store.UpdateProject(c.Request().Context(), c.Param("id"), input))
	})
}

func (s *Server) deleteProject(c echo.Context) error {
	return noContent(c, s.store.DeleteProject(c.Request().Context(), c.Param("id")))
}
