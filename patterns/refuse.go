package patterns

import (
	"errors"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	starRuns      = regexp.MustCompile(`\*{2,}`)
	schemeShape   = regexp.MustCompile(`^[a-z*][a-z0-9+.*-]*$`)
	portWithStar  = regexp.MustCompile(`^[0-9]*\*[0-9*]*$`)
	ipv4WithStar  = regexp.MustCompile(`^[0-9*]+(\.[0-9*]+)+$`)
	namedSegment  = regexp.MustCompile(`/:[\pL_$][\pL\pN_$]*`)
	escapedChar   = regexp.MustCompile(`\\(.)`)
	bracketedPart = regexp.MustCompile(`\([^()]*\)|\{[^{}]*\}|\[[^\[\]:]*\]`)
	localHost     = regexp.MustCompile(`(?i)^(localhost|[^/]*\.localhost|[0-9.]+|\[[0-9a-f:]+\])([:/]|$)`)
)

// check refuses what URLPattern would read as syntax, and what could never match.
func (p parts) check() error {
	text := p.String()
	afterHost := p.path + p.query + p.fragment
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
		return errors.New("it holds a tab or another control character; write one pattern a line")
	case strings.Contains(text, `\`):
		return errors.New("backslashes are not supported, and nothing needs escaping")
	case strings.ContainsAny(text, "()"):
		return errors.New("groups in ( ) are not supported; use *, or one pattern for each choice")
	case strings.ContainsAny(text, "{}"):
		return errors.New("braces are not supported; use *, or one pattern for each choice")
	case strings.ContainsAny(afterHost, "[]"):
		return errors.New("brackets are supported only around an IPv6 host")
	case namedSegment.MatchString(afterHost):
		return errors.New("named segments such as /:name are not supported")
	case strings.Contains(p.path, "://") && strings.Contains(p.path, " "):
		return errors.New("it looks like several patterns; write one pattern a line")
	case !schemeShape.MatchString(p.scheme):
		return errors.New("its scheme is not valid; begin with http:// or https://")
	}
	if err := p.checkHost(); err != nil {
		return err
	}
	if _, err := strconv.ParseUint(p.port, 10, 16); err != nil && p.port != "" && !portWithStar.MatchString(p.port) {
		return errors.New("its port must be * or a number up to 65535")
	}
	return nil
}

func (p parts) checkHost() error {
	isIPv6 := strings.HasPrefix(p.host, "[") && strings.HasSuffix(p.host, "]")
	looksLikeIPv4 := ipv4WithStar.MatchString(p.host) && strings.ContainsAny(p.host, "0123456789")
	switch {
	case p.host == "" && p.scheme != "file":
		return errors.New("it has no host")
	case strings.Contains(p.host, "@"):
		return errors.New("a user name or password has no place in a pattern; leave it out")
	case strings.Contains(p.host, "*") && (isIPv6 || looksLikeIPv4):
		return errors.New("a * cannot stand inside an IP address; write one pattern for each address")
	case isIPv6:
		if address, err := netip.ParseAddr(p.host[1 : len(p.host)-1]); err != nil || !address.Is6() {
			return errors.New("the brackets in its host do not hold an IPv6 address")
		}
	case strings.ContainsAny(p.host, "[]: "):
		return errors.New("its host holds a space, a colon or a bracket")
	}
	return nil
}

// correction guesses the pattern that a refused line meant. It gives "" unless
// the guess is itself valid.
func correction(line string) string {
	fixed := escapedChar.ReplaceAllString(line, "$1")
	fixed = bracketedPart.ReplaceAllString(fixed, "*")
	fixed = namedSegment.ReplaceAllString(fixed, "/*")
	if !strings.Contains(fixed, "://") {
		fixed = withScheme(strings.TrimPrefix(fixed, "//"))
	}
	parsed, err := parse(starRuns.ReplaceAllString(fixed, "*"))
	if err != nil {
		return ""
	}
	return parsed.String()
}

func withScheme(address string) string {
	switch {
	case address == "*":
		return "*://*:*/*"
	case localHost.MatchString(address):
		return "http://" + address
	default:
		return "https://" + address
	}
}
