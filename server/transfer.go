package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"lookhere/reports"
	"lookhere/schema"
	"lookhere/sessions"
)

func (s *Server) exportSession(c echo.Context) error {
	format, err := reports.FormatNamed(c.QueryParam("format"))
	if err != nil {
		return err
	}
	id := c.Param("id")
	// An export that fails before its first byte is answered as any other error.
	return format.Export(c.Request().Context(), s.store, id, writerFunc(func(data []byte) (int, error) {
		if header := c.Response().Header(); !c.Response().Committed {
			header.Set(echo.HeaderContentType, format.MediaType)
			header.Set(echo.HeaderContentDisposition, `attachment; filename="lookhere-`+id+format.Extension+`"`)
		}
		return c.Response().Write(data)
	}))
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func (s *Server) importSession(c echo.Context) error {
	ctx := c.Request().Context()
	body := bodyOf(c)
	if c.Request().ContentLength > schema.MaxArchiveBytes {
		return refuseLargeBody(c, body, schema.MaxArchiveBytes)
	}
	archive, err := newSpool(body, schema.MaxArchiveBytes)
	if err != nil {
		return err
	}
	defer archive.discard()
	if archive.size > schema.MaxArchiveBytes {
		return refuseLargeBody(c, body, schema.MaxArchiveBytes)
	}
	id, err := reports.Import(ctx, s.store, archive, archive.size)
	if err != nil {
		return err
	}
	return answer(c, http.StatusCreated)(s.store.Session(ctx, id, sessions.WithoutDOM))
}
