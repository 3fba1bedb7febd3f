// Package redact masks secrets in text that came from a page.
//
// A value is judged by its name and its shape together. extension/shared/masking reads the
// same rules before anything is sent, and testdata/ holds both to the same answers.
package redact

import (
	"regexp"
	"strings"
)

// Mask stands where a secret stood.
const Mask = "[redacted]"

// Text masks the secrets that can be told by their shape or by the name before them. It takes linear time.
func Text(text string) string {
	for _, shape := range Shapes {
		if strings.Contains(text, shape.Hint) {
			text = shape.Pattern().ReplaceAllString(text, "${1}"+Mask)
		}
	}
	f := finder{text: text}
	f.findShaped()
	f.findNamed()
	return f.masked()
}

var leadingCredentials = regexp.MustCompile(`^([^/]*//)[^/]*@`)

// NetworkURL drops the query, fragment and credentials of a requested URL,
// and the payload of a data: URL.
func NetworkURL(url string) string {
	ends := "?#"
	if len(url) >= 5 && strings.EqualFold(url[:5], "data:") {
		ends += ",;"
	}
	if end := strings.IndexAny(url, ends); end >= 0 {
		url = url[:end]
	}
	return leadingCredentials.ReplaceAllString(url, "$1")
}

var embeddedURL = regexp.MustCompile(`(?i)(?:https?|wss?)://[^\s"'<>]+|/[^\s"'<>?]*\?[^\s"'<>]+`)

// NetworkURLsIn applies NetworkURL to each URL in text.
func NetworkURLsIn(text string) string {
	return embeddedURL.ReplaceAllStringFunc(text, NetworkURL)
}
