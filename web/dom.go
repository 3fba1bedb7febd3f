package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/net/html"
)

// The header sandboxes a stored DOM even when it is opened outside its iframe.
const domPolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// showDOM serves a stored DOM rendered, or with ?as=html or ?as=text as plain text.
func (v Viewer) showDOM(c echo.Context) error {
	dom, err := v.Store.DOM(c.Request().Context(), c.Param("id"), c.Param("message"))
	if err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set("Content-Security-Policy", domPolicy)
	header.Set("X-Frame-Options", "SAMEORIGIN")
	header.Set("X-DNS-Prefetch-Control", "off")
	switch c.QueryParam("as") {
	case "html":
		return c.String(http.StatusOK, dom.HTML)
	case "text":
		return c.String(http.StatusOK, dom.Text)
	}
	return c.HTML(http.StatusOK, withoutAddresses(dom.HTML))
}

var (
	addressTags       = []string{"link", "meta", "base", "script"}
	addressAttributes = []string{"href", "xlink:href", "src", "srcset", "srcdoc", "data", "poster", "action", "formaction", "ping", "to"}
)

// withoutAddresses covers what a CSP does not: a preconnect, and a link that the reader follows.
func withoutAddresses(markup string) string {
	var out strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			out.Write(tokens.Raw())
			continue
		}
		tag := tokens.Token()
		// Inside <svg>, or with scripts off, a browser finds tags where the tokenizer would see text.
		tokens.NextIsNotRawText()
		tag.Attr = slices.DeleteFunc(tag.Attr, func(attribute html.Attribute) bool {
			return slices.Contains(addressTags, tag.Data) || slices.Contains(addressAttributes, attribute.Key)
		})
		out.WriteString(tag.String())
	}
	return out.String()
}
