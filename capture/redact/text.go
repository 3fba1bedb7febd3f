// Package redact masks secrets in text that came from a page.
//
// extension/shared/redact.js applies the same rules before anything is sent.
// testdata/text.json holds both to the same answers.
package redact

import (
	"regexp"
	"slices"
	"strings"
)

// Mask stands where a secret stood.
const Mask = "[redacted]"

// shape is a kind of secret that can be told by its look. The first group of
// pattern is kept. A line with none of the hints cannot match, and looking for
// them is far quicker than the pattern.
type shape struct {
	hints   []string
	pattern *regexp.Regexp
}

var shapes = []shape{
	{[]string{"bearer"}, regexp.MustCompile(`(?i)\b(bearer(?: +|%20))[\w.~+/=-]{8,}`)},
	{[]string{"eyj"}, regexp.MustCompile(`()eyJ[\w-]{8,}(?:\.[\w-]*){1,4}`)},
	{[]string{"akia", "asia"}, regexp.MustCompile(`\b()A[KS]IA[0-9A-Z]{16}`)},
	{[]string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "npm_", "hf_"}, regexp.MustCompile(`\b()(?:gh[pousr]|npm|hf)_[A-Za-z0-9]{30,}`)},
	{[]string{"github_pat_", "glpat-", "aiza", "ya29.", "whsec_"}, regexp.MustCompile(`\b()(?:github_pat_|glpat-|AIza|ya29\.|whsec_)[\w-]{20,}`)},
	{[]string{"k_live_", "k_test_"}, regexp.MustCompile(`\b()[sr]k_(?:live|test)_\w{10,}`)},
	{[]string{"sk-"}, regexp.MustCompile(`\b()sk-(?:(?:proj|ant|svcacct)-[\w-]{16,}|[A-Za-z0-9]{20,})`)},
	{[]string{"xox"}, regexp.MustCompile(`\b()xox[abeprs]-[\w-]{10,}`)},
	{[]string{"sg."}, regexp.MustCompile(`\b()SG\.[\w-]{16,}\.[\w-]{16,}`)},
}

var (
	privateKey     = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)`)
	urlCredentials = regexp.MustCompile(`://[^\s/?#@"'<>\\]+@`)
	// console.log("token", value) leaves only a space between the two.
	labelledValue = regexp.MustCompile(`(?i)((?:token|secret|password|api[ _-]?key)(?: is)? +)([\w.~+/=-]{12,})`)
	wordsAlone    = regexp.MustCompile(`^(?:[A-Za-z]?[a-z./-]+)+$`)
	labelHints    = []string{"token", "secret", "password", "key"}
)

// Text masks the secrets that can be told by their shape or by the name before them.
func Text(text string) string {
	if strings.Contains(text, "PRIVATE KEY-----") {
		text = privateKey.ReplaceAllLiteralString(text, Mask)
	}
	if !strings.Contains(text, "\n") {
		return maskLine(text)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = maskLine(line)
	}
	return strings.Join(lines, "\n")
}

func maskLine(line string) string {
	const shortestSecret = len("pwd=x")
	if len(line) < shortestSecret {
		return line
	}
	if strings.Contains(line, "@") {
		line = urlCredentials.ReplaceAllLiteralString(line, "://"+Mask+"@")
	}
	if !hasLongWord(line) {
		return maskPairs(line)
	}
	lower := strings.ToLower(line)
	hinted := func(hint string) bool { return strings.Contains(lower, hint) }
	for _, shape := range shapes {
		if slices.ContainsFunc(shape.hints, hinted) {
			line = shape.pattern.ReplaceAllString(line, "${1}"+Mask)
		}
	}
	if slices.ContainsFunc(labelHints, hinted) {
		line = labelledValue.ReplaceAllStringFunc(line, maskLabelledValue)
	}
	return maskPairs(line)
}

// hasLongWord spares most of a page's text the search for hints: every shape has 8 bytes in a row with no space, < or >.
func hasLongWord(line string) bool {
	run := 0
	for i := 0; i < len(line) && run < 8; i++ {
		if run++; line[i] == ' ' || line[i] == '<' || line[i] == '>' {
			run = 0
		}
	}
	return run == 8
}

func maskLabelledValue(match string) string {
	groups := labelledValue.FindStringSubmatch(match)
	if wordsAlone.MatchString(groups[2]) {
		return match
	}
	return groups[1] + Mask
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
