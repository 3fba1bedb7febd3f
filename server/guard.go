package server

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/labstack/echo/v4"

	"lookhere/schema"
)

var loopbackHost = regexp.MustCompile(`(?i)^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$`)

// guard lets in programs on this machine, our own pages and known extensions.
// It keeps out web pages, whichever way they come.
func guard(options Options) echo.MiddlewareFunc {
	origins := slices.Clone(options.ExtensionOrigins)
	for _, host := range []string{"localhost", "127.0.0.1", "[::1]"} {
		if options.Port != 80 {
			host = fmt.Sprintf("%s:%d", host, options.Port)
		}
		origins = append(origins, "http://"+host)
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if reason := refusal(c.Request(), origins); reason != "" {
				return schema.Errorf(schema.Forbidden, "%s", reason)
			}
			return next(c)
		}
	}
}

func refusal(request *http.Request, origins []string) string {
	if !loopbackHost.MatchString(request.Host) {
		return fmt.Sprintf("Host %.100q is refused; Lookhere answers only as localhost, 127.0.0.1 or [::1]", request.Host)
	}
	for _, header := range []string{"Forwarded", "X-Forwarded-For", "CF-Connecting-IP"} {
		if len(request.Header.Values(header)) > 0 {
			return fmt.Sprintf("the %s header shows a proxy or tunnel; this port has no login and must not be forwarded", header)
		}
	}
	for _, origin := range request.Header.Values("Origin") {
		if !slices.Contains(origins, origin) {
			return fmt.Sprintf("Origin %.100q is refused; web pages cannot call Lookhere, and another extension needs "+
				"lookhere serve --allow-origin chrome-extension://ID", origin)
		}
	}
	site := request.Header.Get("Sec-Fetch-Site")
	if (site == "cross-site" || site == "same-site") && !isTopLevelVisit(request) {
		return fmt.Sprintf("Sec-Fetch-Site is %s; another site can link to Lookhere, but cannot load from it or post to it", site)
	}
	return ""
}

func isTopLevelVisit(request *http.Request) bool {
	return request.Method == http.MethodGet &&
		request.Header.Get("Sec-Fetch-Mode") == "navigate" && request.Header.Get("Sec-Fetch-Dest") == "document"
}

// protectiveHeaders are the floor for every answer. The viewer widens the CSP for its own pages.
func protectiveHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		header.Set("X-Frame-Options", "DENY")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		// A deleted session must not live on in the browser's cache.
		header.Set("Cache-Control", "no-store")
		return next(c)
	}
}
