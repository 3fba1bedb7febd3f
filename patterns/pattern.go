// Package patterns parses, matches and ranks URL patterns: absolute URLs of
// literal text and *, with the meaning that the web's URLPattern gives them.
package patterns

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dunglas/go-urlpattern"
)

// MaxChars is the length of the longest pattern.
const MaxChars = 2000

// Clean takes patterns as people type them, one or many to a string, and gives
// each once in its stored form. It fails on the first bad pattern, naming it
// and the cause, and when there are more than limit.
func Clean(typed []string, limit int) ([]string, error) {
	lines := strings.FieldsFunc(strings.Join(typed, "\n"), func(r rune) bool { return r == '\n' || r == '\r' })
	cleaned := []string{}
	seen := map[string]bool{}
	for _, line := range lines {
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		if line == "" {
			continue
		}
		if utf8.RuneCountInString(line) > MaxChars {
			return nil, fmt.Errorf("pattern %.60q… is longer than %d characters; replace part of it with *", line, MaxChars)
		}
		parsed, err := parse(line)
		if err != nil {
			return nil, refusal(line, err)
		}
		if text := parsed.String(); !seen[text] {
			seen[text] = true
			cleaned = append(cleaned, text)
		}
		if len(cleaned) > limit {
			return nil, fmt.Errorf("a project holds at most %d patterns; use * to cover many pages with one", limit)
		}
	}
	return cleaned, nil
}

func refusal(line string, cause error) error {
	if fixed := correction(line); fixed != "" {
		return fmt.Errorf("pattern \"%s\": %w; try %s", line, cause, fixed)
	}
	return fmt.Errorf("pattern \"%s\": %w", line, cause)
}

func parse(line string) (parts, error) {
	parsed, err := split(line)
	if err != nil {
		return parts{}, err
	}
	if err := parsed.check(); err != nil {
		return parts{}, err
	}
	if _, err := parsed.compile(); err != nil {
		return parts{}, errors.New("it is not a valid URL, even with each * filled in; check its host")
	}
	return parsed, nil
}

// parts is a pattern split as a URL is. query and fragment keep their ? and #.
type parts struct {
	scheme, host, port, path, query, fragment string
}

func split(line string) (parts, error) {
	scheme, rest, found := strings.Cut(line, "://")
	if !found || scheme == "" || strings.ContainsAny(scheme, "/?#") {
		return parts{}, errors.New("it has no scheme, such as http:// or https://")
	}
	p := parts{scheme: strings.ToLower(scheme)}
	rest, p.fragment = cutBefore(rest, "#")
	rest, p.query = cutBefore(rest, "?")
	rest, p.path = cutBefore(rest, "/")
	if p.path == "" {
		p.path = "/*"
	}
	p.host = strings.ToLower(rest)
	if colon := strings.LastIndex(p.host, ":"); colon > strings.LastIndex(p.host, "]") {
		p.host, p.port = p.host[:colon], p.host[colon+1:]
	}
	return p, nil
}

func cutBefore(text, mark string) (before, from string) {
	if at := strings.Index(text, mark); at >= 0 {
		return text[:at], text[at:]
	}
	return text, ""
}

func (p parts) String() string {
	port := ""
	if p.port != "" {
		port = ":" + p.port
	}
	return p.scheme + "://" + p.host + port + p.path + p.query + p.fragment
}

// compile hands URLPattern each part by itself, so that its own syntax never
// gets to read a ? or a : of ours.
func (p parts) compile() (*urlpattern.URLPattern, error) {
	host, port := p.canonicalAddress()
	init := urlpattern.URLPatternInit{
		Protocol: escape(p.scheme),
		Hostname: escape(host),
		Port:     escape(port),
		Pathname: escape(p.path),
	}
	if len(p.query) > 1 {
		init.Search = escape(p.query[1:])
	}
	if len(p.fragment) > 1 {
		init.Hash = escape(p.fragment[1:])
	}
	return init.New(nil)
}

var syntaxEscaper = strings.NewReplacer("+", `\+`, ":", `\:`, "?", `\?`)

func escape(text string) *string {
	return new(syntaxEscaper.Replace(starRuns.ReplaceAllString(text, "*")))
}
