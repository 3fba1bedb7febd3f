package redact

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	maxSecrets = 100
	// A shorter value would mask pieces of ordinary text all over the capture.
	shortestEcho = 4
	// From this length on a value is masked inside longer words too.
	distinctive = 8
)

// Secrets are the values found in a page's secret fields. A page may repeat
// them anywhere, with nothing beside them to tell what they are.
type Secrets []string

func (s *Secrets) add(value string) {
	for _, spelling := range []string{value, url.QueryEscape(value), url.PathEscape(value)} {
		if len(value) >= shortestEcho && len(*s) < maxSecrets && !slices.Contains(*s, spelling) &&
			!strings.Contains(Mask, spelling) && !strings.Contains(spelling, Mask) {
			*s = append(*s, spelling)
		}
	}
	slices.SortStableFunc(*s, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// Hidden inputs also hold step names and return paths, which belong in the evidence elsewhere.
var ordinaryValue = regexp.MustCompile(`^(?:.{0,7}|[A-Z]?[a-z _-]{0,15}|(?:/|https?://).*)$`)

// Text masks each of s in text, and then what the package's Text masks.
func (s Secrets) Text(text string) string {
	for _, secret := range s {
		if strings.Contains(text, secret) {
			text = maskEchoes(text, secret)
		}
	}
	return Text(text)
}

func maskEchoes(text, secret string) string {
	if len(secret) >= distinctive {
		return strings.ReplaceAll(text, secret, Mask)
	}
	pieces := strings.Split(text, secret)
	var masked strings.Builder
	masked.WriteString(pieces[0])
	for i, after := range pieces[1:] {
		before := pieces[i]
		if before != "" && isAlphanumeric(before[len(before)-1]) || after != "" && isAlphanumeric(after[0]) {
			masked.WriteString(secret)
		} else {
			masked.WriteString(Mask)
		}
		masked.WriteString(after)
	}
	return masked.String()
}

func isAlphanumeric(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
}

// Value masks secrets throughout a decoded JSON value, and whole values under a credential's name.
func (s Secrets) Value(value any) any {
	switch typed := value.(type) {
	case string:
		return s.Text(typed)
	case []any:
		for i, item := range typed {
			typed[i] = s.Value(item)
		}
	case map[string]any:
		masked := make(map[string]any, len(typed))
		for key, item := range typed {
			if _, isFlag := item.(bool); IsSecretName(key) && item != nil && !isFlag {
				item = Mask
			}
			masked[s.Text(key)] = s.Value(item)
		}
		return masked
	}
	return value
}
