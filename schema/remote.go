package schema

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"time"
)

// RemoteClient is an agent on another machine, and what it may reach.
type RemoteClient struct {
	Name       string    `json:"name"`
	ProjectIDs []string  `json:"project_ids"`
	ExpiresAt  time.Time `json:"expires_at"`
	// TokenHash is left out of every answer.
	TokenHash string `json:"token_hash,omitzero"`
}

// RemoteStatus says how the remote listener stands.
type RemoteStatus struct {
	On        bool   `json:"on"`
	Port      int    `json:"port,omitzero"`
	PublicURL string `json:"public_url"`
}

// RemoteHealth is the answer of GET /health on the remote listener.
type RemoteHealth struct {
	Health
	Client           string `json:"client"`
	BrowserConnected bool   `json:"browser_connected"`
	SharedTabs       int    `json:"shared_tabs"`
}

// HashToken is all that is kept of a token.
func HashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// SameHash compares in constant time.
func SameHash(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
