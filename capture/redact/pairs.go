package redact

import (
	"regexp"
	"strings"
)

const longestName = 64

// In each value pattern the first group that matched is the secret.
var (
	parameterValue = regexp.MustCompile(`^([^\s&#"'<>\\)]+)`)
	encodedValue   = regexp.MustCompile(`^((?:[^\s&#"'<>\\)%]|%[^2]|%2[^36])+)`)
	plainValue     = regexp.MustCompile(`(?i)^>? *(?:"((?:[^"\\]|\\.)*)|'((?:[^'\\]|\\.)*)|\\"([^"\\]*)|(?:(?:bearer|basic|token) +)?(\[redacted\]|[^\s,;&"'<>(){}\[\]\\=]+))`)
	cookieValue    = regexp.MustCompile(`^ *([\w.-]+=[^"'\\]*)|` + plainValue.String())
	framePosition  = regexp.MustCompile(`:\d+:\d+$`)
	// These say that a credential is absent or wrong, which is what a developer needs to see.
	tellingValue = regexp.MustCompile(`(?i)^(?:undefined|null|true|false|none|required|missing|invalid|expired|bearer|basic|token)$`)
)

var urlPunctuation = strings.NewReplacer("%3F", "?", "%3f", "?", "%26", "&", "%23", "#", "%5B", "[", "%5b", "[", "%5D", "]", "%5d", "]")

// maskPairs masks the value in name=value and name: value when the name is a
// credential's. It covers URLs, URLs encoded inside URLs, JSON and logged objects.
func maskPairs(line string) string {
	var masked strings.Builder
	copied := 0
	for at := 0; at < len(line); at++ {
		separator := separatorAt(line, at)
		if separator == "" {
			continue
		}
		pattern := valuePattern(line[:at], separator)
		if pattern == nil {
			continue
		}
		after := at + len(separator)
		if start, end := secretSpan(line[after:], pattern); end > start {
			masked.WriteString(line[copied : after+start])
			masked.WriteString(Mask)
			copied = after + end
			at = copied - 1
		}
	}
	if copied == 0 {
		return line
	}
	return masked.String() + line[copied:]
}

func separatorAt(line string, at int) string {
	switch {
	case line[at] == '=' || line[at] == ':':
		return line[at : at+1]
	case line[at] == '%' && strings.EqualFold(line[at:min(at+3, len(line))], "%3D"):
		return "%3D"
	}
	return ""
}

// valuePattern reads the name at the end of before. It gives nil for a harmless name.
func valuePattern(before, separator string) *regexp.Regexp {
	before = strings.TrimRight(before[max(0, len(before)-longestName):], ` "'\`)
	if strings.Contains(before, "%") {
		before = urlPunctuation.Replace(before)
	}
	rest := strings.TrimRightFunc(before, isNameChar)
	name, lead := before[len(rest):], rest[max(0, len(rest)-1):]
	switch {
	case separator != ":" && strings.ContainsAny(lead, "?&#;"):
		if !isSecretParameter(name) {
			return nil
		}
		if separator == "%3D" {
			return encodedValue
		}
		return parameterValue
	case separator == ":" && lead == "/", !IsSecretName(name):
		// After a slash it is a stack frame, as in /auth:12:5.
		return nil
	case strings.HasSuffix(strings.ToLower(name), "cookie") && separator == ":":
		return cookieValue
	}
	return plainValue
}

func isNameChar(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || strings.ContainsRune("_.-[]", r)
}

func secretSpan(text string, pattern *regexp.Regexp) (start, end int) {
	groups := pattern.FindStringSubmatchIndex(text)
	for i := 2; i < len(groups); i += 2 {
		if start, end = groups[i], groups[i+1]; start < 0 {
			continue
		}
		value := text[start:end]
		if tellingValue.MatchString(value) {
			break
		}
		if pattern == parameterValue {
			end -= len(framePosition.FindString(value))
		}
		return start, end
	}
	return 0, 0
}
