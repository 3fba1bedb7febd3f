package redact

import "strings"

var prefixesByInitial = byInitial(KeyPrefixes)

// findShaped finds what needs no name: well-known keys, card numbers and the credentials in a URL.
func (f *finder) findShaped() {
	for at := 0; at < len(f.text); at++ {
		end := 0
		switch c := f.text[at]; {
		case c == ':' && strings.HasPrefix(f.text[at:], "://"):
			end = f.findUserInfo(at + len("://"))
		case !isAlphanumeric(c) || at > 0 && (isAlphanumeric(f.text[at-1]) || f.text[at-1] == '_'):
		case isDigit(c):
			end = f.findCard(at)
		default:
			end = f.findKey(at)
		}
		at = max(at, end-1)
	}
}

func (f *finder) findUserInfo(at int) int {
	ahead := f.slice(at, at+longestUserInfo)
	if !strings.Contains(ahead, "@") {
		return 0
	}
	info := strings.TrimSuffix(userInfo().FindString(ahead), "@")
	level := UnlessWords
	if _, password, has := strings.Cut(info, ":"); has && !telling().MatchString(password) {
		level = UnlessProse
	}
	if !isSecret(info, level) {
		return 0
	}
	return f.add(at, at+len(info))
}

func (f *finder) findKey(at int) int {
	for _, prefix := range prefixesByInitial[f.text[at]] {
		if !strings.HasPrefix(f.text[at:], prefix) {
			continue
		}
		start := at + len(prefix)
		if tail := keyTail().FindString(f.slice(start, start+judgedLength)); isRandom(tail) || keyRun().MatchString(tail) {
			return f.add(at, start+len(keyTail().FindString(f.text[start:])))
		}
	}
	return 0
}

func (f *finder) findCard(at int) int {
	if !isNumber(f.slice(at, at+4)) || strings.ContainsAny(f.slice(at-1, at), ".-") {
		return 0
	}
	number := card().FindString(f.slice(at, at+nearby))
	if number == "" || !passesLuhn(strings.Join(segmentsOf(number), "")) {
		return 0
	}
	return f.add(at, at+len(number))
}

func passesLuhn(number string) bool {
	sum := 0
	for i := range len(number) {
		digit := int(number[len(number)-1-i]-'0') << (i % 2)
		sum += digit/10 + digit%10
	}
	return sum%10 == 0
}
