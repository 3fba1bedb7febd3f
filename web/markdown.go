package web

import (
	"context"
	"io"
	"regexp"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

var (
	markdownRenderer = goldmark.New(
		goldmark.WithExtensions(extension.Strikethrough, extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inertNodes{}, 0))),
	)
	webLink = regexp.MustCompile(`(?i)^https?://`)
)

// markdown shows an agent's text. A page may have steered the agent, so the result runs nothing and loads nothing.
func markdown(text string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, out io.Writer) error { return markdownRenderer.Convert([]byte(text), out) })
}

// inertNodes shows HTML as the text that it is, and an image as a link.
type inertNodes struct{}

func (inertNodes) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	register.Register(ast.KindRawHTML, renderHTMLAsText)
	register.Register(ast.KindHTMLBlock, renderHTMLAsText)
	for _, kind := range []ast.NodeKind{ast.KindImage, ast.KindLink, ast.KindAutoLink} {
		register.Register(kind, renderLink)
	}
}

func renderHTMLAsText(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var err error
	switch typed := node.(type) {
	case *ast.RawHTML:
		_, err = out.Write(util.EscapeHTML(typed.Segments.Value(source)))
	case *ast.HTMLBlock:
		text := typed.Lines().Value(source)
		if typed.HasClosure() {
			text = append(text, typed.ClosureLine.Value(source)...)
		}
		_, err = out.WriteString("<pre>" + string(util.EscapeHTML(text)) + "</pre>")
	}
	return ast.WalkSkipChildren, err
}

func renderLink(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	var address, label []byte
	switch typed := node.(type) {
	case *ast.Link:
		address = typed.Destination
	case *ast.Image:
		address = typed.Destination
	case *ast.AutoLink:
		address, label = typed.URL(source), util.EscapeHTML(typed.Label(source))
	}
	opening, closing := "", ""
	if webLink.Match(address) {
		escaped := string(util.EscapeHTML(util.URLEscape(address, true)))
		opening, closing = `<a href="`+escaped+`" title="`+escaped+`" target="_blank" rel="noreferrer">`, "</a>"
	}
	written := closing
	if entering {
		written = opening + string(label)
	}
	_, err := out.WriteString(written)
	return ast.WalkContinue, err
}
