package server

import (
	"io"
	"net/http"
	"os"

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

// importSession spools the zip to a file, since it may be far larger than any other body.
func (s *Server) importSession(c echo.Context) error {
	ctx := c.Request().Context()
	body := bodyOf(c)
	if c.Request().ContentLength > schema.MaxArchiveBytes {
		return refuseLargeBody(c, body, schema.MaxArchiveBytes)
	}
	spool, err := os.CreateTemp("", "lookhere-import-")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	size, err := io.Copy(spool, io.LimitReader(body, schema.MaxArchiveBytes+1))
	if err != nil {
		return err
	}
	if size > schema.MaxArchiveBytes {
		return refuseLargeBody(c, body, schema.MaxArchiveBytes)
	}
	id, err := reports.Import(ctx, s.store, spool, size)
	if err != nil {
		return err
	}
	return answer(c, http.StatusCreated)(s.store.Session(ctx, id, sessions.WithoutDOM))
}
