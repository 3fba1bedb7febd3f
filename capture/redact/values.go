package redact

import (
	"fmt"
	"strings"
)

// Value masks secrets throughout a decoded JSON value, by the names that they stand under too.
func (s Secrets) Value(value any) any { return s.within(Never, value) }

func (s Secrets) within(level Level, value any) any {
	switch typed := value.(type) {
	case nil, bool:
	case []any:
		paired := Never
		for i, item := range typed {
			typed[i] = s.within(max(levelWithin(level, ""), paired), item)
			paired = min(levelAfter(item), UnlessWords)
		}
	case map[string]any:
		return s.withinObject(level, typed)
	default:
		if isSecret(fmt.Sprint(value), level) {
			return Mask
		}
		if text, isText := value.(string); isText {
			return s.Text(text)
		}
	}
	return value
}

func (s Secrets) withinObject(level Level, object map[string]any) map[string]any {
	paired := Never
	for key, item := range object {
		if pairName().MatchString(key) {
			paired = max(paired, levelAfter(item))
		}
	}
	masked := make(map[string]any, len(object))
	for key, item := range object {
		inner := levelWithin(level, key)
		if pairValue().MatchString(key) {
			inner = max(inner, paired)
		}
		masked[s.Text(key)] = s.within(inner, item)
	}
	return masked
}

// Under masks a printed value by the name that it stands under.
func Under(name, printed string) string {
	if nested().MatchString(printed) {
		f := finder{text: printed}
		f.findNested(0, levelOf(name))
		return f.masked()
	}
	if isSecret(strings.Trim(printed, `"`), levelOf(name)) {
		return Mask
	}
	return printed
}
