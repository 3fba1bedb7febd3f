package redact

import (
	"slices"
	"strings"
)

// IsSecretName reports whether a field, key or parameter of this name holds a credential.
func IsSecretName(name string) bool { return levelOf(name) >= UnlessWords }

// isSecretFieldName is for a field that takes free text, whose name can say more after the telling word.
func isSecretFieldName(name string) bool {
	return fieldName().MatchString(plainName(name)) || IsSecretName(name)
}

func levelOf(name string) Level {
	plain := plainName(name)
	for _, rule := range NameRules {
		if rule.Pattern().MatchString(plain) {
			return rule.Level
		}
	}
	return Never
}

func plainName(name string) string {
	return qualifiers().ReplaceAllString(snakeCase(name[max(0, len(name)-longestName):]), "")
}

// levelWithin is for a key of an object that stands under a name of the outer level. An array's items have no key.
func levelWithin(outer Level, key string) Level {
	inherited := Never
	switch snake := snakeCase(key); {
	case key == "":
		inherited = min(outer, UnlessWords)
	case carrierKey().MatchString(snake):
		inherited = outer
	case outer >= UnlessWords && !describingKey().MatchString(snake):
		inherited = IfRandom
	}
	return max(inherited, levelOf(key))
}

// levelAfter is for the value in ["password", …] or {name: "password", value: …}.
func levelAfter(name any) Level {
	if text, isText := name.(string); isText && len(text) <= longestName && IsSecretName(text) {
		return levelOf(text)
	}
	return Never
}

func isSecret(value string, level Level) bool {
	value = value[:min(len(value), judgedLength)]
	switch {
	case level == Never, telling().MatchString(value), path().MatchString(value):
		return false
	case strings.Contains(value, " "):
		return level == UnlessProse && !prose().MatchString(value)
	case level == UnlessProse:
		return true
	}
	return isRandom(value) || level == UnlessWords && !isWords(value)
}

// isRandom is true for what a program made up. A UUID is mostly an id, and is not.
func isRandom(value string) bool {
	value = value[:min(len(value), judgedLength)]
	if len(value) < shortestRandom || uuid().MatchString(value) {
		return false
	}
	isMixed := strings.ToLower(value) != value && strings.ToUpper(value) != value
	return isMixed && 2*noiseIn(value) >= len(value) || slices.ContainsFunc(segmentsOf(value), func(segment string) bool {
		return len(segment) >= shortestRandom && !serial().MatchString(segment) && 4*noiseIn(segment) >= len(segment)
	})
}

// isWords is true for words, identifiers and small numbers.
func isWords(value string) bool {
	noise := noiseIn(value)
	return !notWords().MatchString(value) && (noise == 0 || 3*noise <= len(value) && !strings.ContainsAny(value, digits))
}

const digits = "0123456789"

// noiseIn counts the letters and digits that are part of no word and no small number.
func noiseIn(value string) (noise int) {
	for _, segment := range segmentsOf(value) {
		pieces := strings.Split(snakeCase(segment), "_")
		for _, piece := range pieces {
			isPlain := word().MatchString(piece) && !unsayable().MatchString(piece)
			isShort := len(piece) < 4 || len(piece) < 8 && !isNumber(piece)
			if !isPlain && (len(pieces) > 1 || !isShort) {
				noise += len(piece)
			}
		}
	}
	return noise
}

func isNumber(text string) bool { return strings.Trim(text, digits) == "" }

func segmentsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) })
}

func isLower(c byte) bool        { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool        { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool        { return c >= '0' && c <= '9' }
func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }

// snakeCase writes APIKey2 and api-key 2 as api_key_2.
func snakeCase(name string) string {
	var pieces []string
	for _, s := range segmentsOf(name) {
		start := 0
		for i := 1; i < len(s); i++ {
			beginsWord := isUpper(s[i]) && (isLower(s[i-1]) || i+1 < len(s) && isLower(s[i+1]))
			if beginsWord || isDigit(s[i]) != isDigit(s[i-1]) {
				pieces, start = append(pieces, s[start:i]), i
			}
		}
		pieces = append(pieces, s[start:])
	}
	return strings.ToLower(strings.Join(pieces, "_"))
}
