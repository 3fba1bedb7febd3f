package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
)

func (s *Server) planPrune(c echo.Context) error {
	var rule schema.PruneRule
	return s.bodies.withJSON(c, &rule, func() error {
		return answer(c, http.StatusOK)(s.store.PlanPrune(c.Request().Context(), rule))
	})
}

func (s *Server) prune(c echo.Context) error {
	var plan schema.PrunePlan
	return s.bodies.withJSON(c, &plan, func() error {
		removed, err := s.store.Prune(c.Request().Context(), plan.Sessions)
		for _, id := range removed {
			s.runner.Forget(id)
		}
		return answer(c, http.StatusOK)(removed, err)
	})
}

func (s *Server) compact(c echo.Context) error {
	if err := s.store.Compact(c.Request().Context()); err != nil {
		return err
	}
	return answer(c, http.StatusOK)(s.store.Usage(c.Request().Context()))
}
