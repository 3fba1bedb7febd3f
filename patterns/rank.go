package patterns

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Rank holds the figures that decide between matching patterns, in their order of weight.
type Rank struct {
	Wildcards    int
	LiteralChars int
	LiteralPath  int
}

func (p parts) rank() Rank {
	literal := func(text string) int { return utf8.RuneCountInString(text) - strings.Count(text, "*") }
	text := p.String()
	return Rank{Wildcards: strings.Count(text, "*"), LiteralChars: literal(text), LiteralPath: literal(p.path)}
}

// compare is negative when r beats other.
func (r Rank) compare(other Rank) int {
	return cmp.Or(
		cmp.Compare(r.Wildcards, other.Wildcards),
		cmp.Compare(other.LiteralChars, r.LiteralChars),
		cmp.Compare(other.LiteralPath, r.LiteralPath),
	)
}

// Advantage says in words why r beats a lower rank.
func (r Rank) Advantage(lower Rank) string {
	switch {
	case r.Wildcards != lower.Wildcards:
		return fmt.Sprintf("fewer wildcards (%d against %d)", r.Wildcards, lower.Wildcards)
	case r.LiteralChars != lower.LiteralChars:
		return fmt.Sprintf("more literal characters (%d against %d)", r.LiteralChars, lower.LiteralChars)
	default:
		return fmt.Sprintf("a longer literal path (%d against %d)", r.LiteralPath, lower.LiteralPath)
	}
}
