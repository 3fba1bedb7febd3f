package redact

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

const maxSecrets = 100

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
	isCommon := len(secret) < uncommon || len(secret) <= longestCommonWord && word().MatchString(snakeCase(secret)) && isWords(secret) && segmentsOf(secret)[0] == secret
	if !isCommon && len(secret) >= distinctive {
		return strings.ReplaceAll(text, secret, Mask)
	}
	f := finder{text: text}
	for at := 0; ; at += len(secret) {
		offset := strings.Index(text[at:], secret)
		if offset < 0 {
			return f.masked()
		}
		at += offset
		before, after := f.slice(at-2, at), f.slice(at+len(secret), at+len(secret)+1)
		if isCommon && beforeValue().MatchString(before) && afterValue().MatchString(after) || !isCommon && len(segmentsOf(f.slice(at-1, at)+after)) == 0 {
			f.add(at, at+len(secret))
		}
	}
}
