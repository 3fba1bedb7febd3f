package redact

import (
	"net/url"
	"slices"
	"strings"
)

var hintsByInitial = byInitial(Hints)

// name is a secret's name where it stands in the text.
type name struct {
	text       string
	level      Level
	start, end int
	// lead is the character before it, and previous the word before that, if lead is a space.
	lead, previous string
}

// findNamed finds values by the names before them: in URLs, JSON, logged objects, headers, settings and source code.
func (f *finder) findNamed() {
	for at := 0; at < len(f.text); at++ {
		isHere := func(hint string) bool { return strings.EqualFold(f.slice(at, at+len(hint)), hint) }
		if !slices.ContainsFunc(hintsByInitial[f.text[at]], isHere) {
			continue
		}
		n := f.nameAround(at)
		at = n.end - 1
		if n.level > Never {
			f.findSibling(n)
			at = max(at, f.findLinked(n)-1)
		}
	}
}

func (f *finder) nameAround(at int) name {
	isNameChar := func(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '.' || c == '-' }
	n := name{start: at, end: at + 1}
	for n.start > max(0, at-longestName) && isNameChar(f.text[n.start-1]) {
		n.start--
	}
	for n.end < min(len(f.text), at+longestName) && isNameChar(f.text[n.end]) {
		n.end++
	}
	n.lead = f.slice(n.start-1, n.start)
	if n.lead == "%" && n.start+2 <= at {
		n.lead, _ = url.PathUnescape(f.text[n.start-1 : n.start+2])
		n.start += 2
	}
	if n.lead == " " {
		before := f.slice(n.start-nearby, n.start-1)
		n.previous = before[len(strings.TrimRightFunc(before, func(r rune) bool { return r <= 'z' && isAlphanumeric(byte(r)) })):]
	}
	n.text = f.text[n.start:n.end]
	n.level = levelOf(n.previous + " " + n.text)
	return n
}

// reading says how a value is written, and the levels that it is judged at.
type reading struct {
	quoted, bare Level
	extent       Pattern
	shortest     int
}

// findLinked reads the value after a name, and returns the end of what it masked.
func (f *finder) findLinked(n name) int {
	groups := link().FindStringSubmatch(f.slice(n.end, n.end+nearby))
	isEnclosed, isSpaced, separator, isTight := groups[1] != "", groups[2] != "", strings.ToUpper(groups[3]), groups[2]+groups[4] == ""
	at, guarded := n.end+len(groups[0]), min(n.level, UnlessWords)
	ahead := f.slice(at, at+nearby)
	r := reading{quoted: n.level, bare: guarded, extent: bare}
	switch separator {
	case "=", "%3D":
		if isTight && strings.ContainsAny(n.lead, "?&#;[") {
			r.bare, r.extent = min(n.level+1, UnlessProse), inURL
		} else if isTight && !strings.Contains(n.text, ".") {
			r.bare = n.level
		}
		if separator == "%3D" {
			r.extent = encoded
		}
	case ":", "%3A":
		switch {
		case !isEnclosed && (n.lead == "/" || isTight && port().MatchString(ahead)):
			return 0
		case !isEnclosed && isSpaced:
			r.quoted = guarded
		case n.previous == "" && lone().MatchString(ahead) && chosenName().MatchString(plainName(n.text)):
			r.bare = UnlessProse
		}
	case "=>":
		if !isEnclosed {
			return 0
		}
	case ":=", ": STRING =", ":STRING =":
	case ">":
		if n.lead != "<" {
			return 0
		}
	case "", "IS ", "IS: ", "WAS ", "WAS: ", "ID ", "ID: ":
		if !isSpaced || n.level < UnlessWords && !strings.HasSuffix(separator, ": ") {
			return 0
		}
		return f.findValue(n, at, reading{guarded, guarded, bare, shortestUnlinked})
	default:
		if separator == "," && !isEnclosed {
			return 0
		}
		return f.findValue(n, at, reading{quoted: guarded, extent: bare})
	}
	if nested().MatchString(ahead) {
		f.findNested(at, n.level)
		return 0
	}
	return f.findValue(n, at, r)
}

func (f *finder) findValue(n name, at int, r reading) int {
	groups := opening().FindStringSubmatch(f.slice(at, at+nearby))
	quote, hasScheme, start, level := groups[1], groups[2] != "", at+len(groups[0]), r.quoted
	if f.furthest.start < start && start < f.furthest.end {
		return 0
	}
	if quote == "" {
		level = r.bare
	}
	if level > Never && strings.Contains(strings.ToLower(n.text), "cookie") {
		if length := len(cookies().FindString(f.text[start:])); length > 0 {
			return f.add(start, start+length)
		}
	}
	read := func(text string) string {
		if quote != "" {
			return untilQuote(text, quote)
		}
		value := leadingRun(r.extent, text)
		tail := value[max(0, len(value)-nearby):]
		return strings.TrimSuffix(value, trailing().FindString(tail))
	}
	value := read(f.slice(start, start+judgedLength))
	if quote == "" && r.extent() == bare() {
		if call().MatchString(value) {
			return 0
		}
		if variable().MatchString(value) {
			level = min(level, IfRandom)
		} else if hasScheme && !word().MatchString(strings.ToLower(value)) {
			level = r.quoted
		}
	}
	// A label or a constant says its own name, but a password can be "password".
	saysName := snakeCase(value) == snakeCase(n.text) && (quote == "" || value != n.text)
	if len(value) < r.shortest || saysName || !isSecret(value, level) {
		return 0
	}
	return f.add(start, start+len(read(f.text[start:])))
}

// leadingRun matches a pattern of the form ^(?:unit)* piece by piece, since regexp takes a slower engine for a long text.
func leadingRun(pattern Pattern, text string) string {
	const pieceBytes, longestUnit = 4096, 8
	for end := 0; ; {
		length := len(pattern().FindString(text[end:min(len(text), end+pieceBytes)]))
		end += length
		if length < pieceBytes-longestUnit {
			return text[:end]
		}
	}
}

func untilQuote(text, quote string) string {
	for at := 0; at < len(text); at++ {
		if text[at] == '\n' || strings.HasPrefix(text[at:], quote) {
			return text[:at]
		}
		if text[at] == '\\' {
			at++
		}
	}
	return text
}

// findSibling is for {name: "password", value: …}, in either order.
func (f *finder) findSibling(n name) {
	if !namingKey().MatchString(f.slice(n.start-nearby, n.start)) {
		return
	}
	after, before := f.slice(n.end, n.end+siblingReach), f.slice(n.start-siblingReach, n.start)
	if end := strings.IndexAny(after, "{}<>"); end >= 0 {
		after = after[:end]
	}
	r := reading{quoted: n.level, bare: min(n.level, UnlessWords), extent: bare}
	if at := valueKey().FindStringIndex(after); at != nil {
		f.findValue(n, n.end+at[1], r)
	} else if open := strings.LastIndexAny(before, "{}<>"); open >= 0 {
		if at := valueKey().FindStringIndex(before[open:]); at != nil {
			f.findValue(n, n.start-len(before)+open+at[1], r)
		}
	}
}

// findNested walks a printed object or array that stands under a secret's name.
func (f *finder) findNested(at int, level Level) {
	if at < f.nestedTo {
		return
	}
	var levels []Level
	for end, key := min(len(f.text), at+nestedReach), ""; at < end; f.nestedTo = at {
		found := token().FindStringSubmatchIndex(f.text[at:end])
		if found == nil {
			f.nestedTo = end
			return
		}
		start, text := at+found[0], f.text[at+found[0]:at+found[1]]
		at += found[1]
		if len(levels) > 0 {
			level = levelWithin(levels[len(levels)-1], key)
		}
		switch value := strings.Trim(text, `\"'`); {
		case text == "{" || text == "[":
			levels, key = append(levels, level), ""
		case text == "}" || text == "]":
			if levels = levels[:max(0, len(levels)-1)]; len(levels) == 0 {
				return
			}
		case text == ",":
			key = ""
		case found[4] >= 0:
			key = text
		case value == text && isSecret(value, min(level, IfRandom)), value != text && isSecret(value, level):
			start += strings.Index(text, value)
			f.add(start, start+len(value))
		}
	}
}
