package redact

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Markup nests through comments and srcdoc. Deeper than this it is masked whole.
const deepestNesting = 3

var (
	csrfName         = regexp.MustCompile(`(?i)[cx]srf`)
	textEscaper      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	attributeEscaper = strings.NewReplacer("&", "&amp;", `"`, "&quot;")
)

// HTML masks the secrets in markup, and gives the values that it found in
// secret fields. Markup that holds no secret stays as it was written.
func HTML(markup string) (string, Secrets) {
	first := htmlMasker{secretNames: map[string]bool{}}
	masked := first.mask(markup, 0)
	if len(first.found) == 0 {
		return masked, nil
	}
	// A value can be repeated before the field that gives it away.
	second := htmlMasker{known: first.found, secretNames: first.secretNames}
	return second.mask(markup, 0), first.found
}

type htmlMasker struct {
	known, found Secrets
	// secretNames has each attribute name that was judged. A page has few, and repeats them often.
	secretNames map[string]bool
}

func (m *htmlMasker) isSecretName(name string) bool {
	isSecret, isJudged := m.secretNames[name]
	if !isJudged {
		isSecret = IsSecretName(name)
		m.secretNames[name] = isSecret
	}
	return isSecret
}

func (m *htmlMasker) mask(markup string, depth int) string {
	if depth > deepestNesting {
		return Mask
	}
	var out strings.Builder
	out.Grow(len(markup))
	tokens := html.NewTokenizer(strings.NewReader(markup))
	var parent html.Token
	for offset := 0; tokens.Next() != html.ErrorToken; {
		raw := markup[offset : offset+len(tokens.Raw())]
		offset += len(raw)
		token := tokens.Token()
		switch token.Type {
		case html.StartTagToken, html.SelfClosingTagToken:
			if !holdsText(token.DataAtom) {
				// What stands in <noscript> or <iframe> can hold fields too.
				tokens.NextIsNotRawText()
			}
			raw = m.tag(token, raw, depth)
		case html.TextToken:
			raw = m.text(token.Data, raw, parent)
		case html.CommentToken:
			if masked := m.mask(token.Data, depth+1); masked != token.Data {
				raw = "<!--" + masked + "-->"
			}
		default:
			raw = m.known.Text(raw)
		}
		out.WriteString(raw)
		parent = token
	}
	return out.String()
}

func holdsText(tag atom.Atom) bool {
	return tag == atom.Script || tag == atom.Style || tag == atom.Textarea || tag == atom.Title
}

func (m *htmlMasker) text(text, raw string, previous html.Token) string {
	if previous.Type != html.EndTagToken {
		switch {
		case previous.DataAtom == atom.Script:
			return Mask
		case previous.DataAtom == atom.Style:
			return m.known.Text(raw)
		case previous.DataAtom == atom.Textarea && isSecretField(previous):
			m.found.add(text)
			return Mask
		}
	}
	if masked := m.known.Text(text); masked != text {
		return textEscaper.Replace(masked)
	}
	return raw
}

func (m *htmlMasker) tag(token html.Token, raw string, depth int) string {
	changed := false
	masked := make([]string, len(token.Attr))
	for i, attribute := range token.Attr {
		masked[i] = m.attribute(token, attribute, depth)
		changed = changed || masked[i] != attribute.Val
	}
	if !changed {
		return raw
	}
	var tag strings.Builder
	tag.WriteString(raw[:1+len(token.Data)])
	for i, attribute := range token.Attr {
		tag.WriteString(" " + attribute.Key + `="` + attributeEscaper.Replace(masked[i]) + `"`)
	}
	if token.Type == html.SelfClosingTagToken {
		tag.WriteString("/")
	}
	return tag.String() + ">"
}

func (m *htmlMasker) attribute(token html.Token, attribute html.Attribute, depth int) string {
	isValue := token.DataAtom == atom.Input && attribute.Key == "value"
	switch {
	case attribute.Val == "":
		return ""
	case isValue && isSecretField(token),
		token.DataAtom == atom.Meta && attribute.Key == "content" && isSecretMeta(token):
		m.found.add(attribute.Val)
		return Mask
	case isValue && strings.EqualFold(attributeOf(token, "type"), "hidden"):
		// Hidden inputs also hold step names and order numbers, which belong in the evidence elsewhere.
		if isSecret(attribute.Val, IfRandom) {
			m.found.add(attribute.Val)
		}
		return Mask
	case attribute.Key == "nonce" || m.isSecretName(attribute.Key):
		return Mask
	case attribute.Key == "srcdoc":
		return m.mask(attribute.Val, depth+1)
	case attribute.Key == "type":
		// A password of "password" must not hide what kind of field held it.
		return Text(attribute.Val)
	}
	return m.known.Text(attribute.Val)
}

func isSecretField(field html.Token) bool {
	kind := attributeOf(field, "type")
	if untypedInput().MatchString(kind) {
		return false
	}
	isNamed := IsSecretName
	if freeText().MatchString(kind) {
		isNamed = isSecretFieldName
	}
	return strings.EqualFold(kind, "password") || secretAutocomplete().MatchString(attributeOf(field, "autocomplete")) ||
		isNamed(attributeOf(field, "name")) || isNamed(attributeOf(field, "id"))
}

func isSecretMeta(meta html.Token) bool {
	return slices.ContainsFunc([]string{"name", "property", "http-equiv", "id"}, func(key string) bool {
		name := attributeOf(meta, key)
		return csrfName.MatchString(name) || IsSecretName(name)
	})
}

func attributeOf(token html.Token, key string) string {
	for _, attribute := range token.Attr {
		if attribute.Key == key {
			return strings.TrimSpace(attribute.Val)
		}
	}
	return ""
}
