package redact

import (
	"regexp"
	"slices"
	"strings"
)

// A name is judged by how it ends, so that token_type and passwordError stay readable.
var (
	nameQualifiers = []string{"confirmation", "confirm", "value", "hash"}
	secretEndings  = []string{
		"password", "passwd", "passphrase", "passcode", "secret", "token", "credential", "credentials",
		"apikey", "accesskey", "privatekey", "secretkey", "authkey", "sessionkey", "authorization",
		"csrf", "xsrf", "jwt", "signature", "sessionid", "sessid", "cookie",
		"cardnumber", "ccnumber", "creditcard", "onetimecode", "otpcode", "authcode", "verificationcode",
	}
	secretWords = []string{"pass", "pwd", "auth", "otp", "totp", "sid", "sig", "cvv", "cvc", "ssn"}
	// Harmless in an object, but in a URL these carry keys and OAuth grants.
	secretParameters = []string{"key", "code", "session", "ticket"}
	lastWord         = regexp.MustCompile(`([A-Z]?[a-z]+|[A-Z]+)[^A-Za-z]*$`)
)

// IsSecretName reports whether a field, key or parameter of this name holds a credential.
func IsSecretName(name string) bool {
	letters := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' {
			return r
		}
		return -1
	}, strings.ToLower(name))
	for _, qualifier := range nameQualifiers {
		letters = strings.TrimSuffix(letters, qualifier)
	}
	endsName := func(ending string) bool { return strings.HasSuffix(letters, ending) }
	if slices.ContainsFunc(secretEndings, endsName) {
		return true
	}
	if !slices.ContainsFunc(secretWords, endsName) {
		return false
	}
	word := lastWord.FindStringSubmatch(name)
	return word != nil && slices.Contains(secretWords, strings.ToLower(word[1]))
}

func isSecretParameter(name string) bool {
	return IsSecretName(name) || slices.Contains(secretParameters, strings.ToLower(name))
}
