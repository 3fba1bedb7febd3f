package schema

import "time"

// ActivityKept is how long a call stays in the log.
const ActivityKept = 7 * 24 * time.Hour

// Activity is one call of a tool. It holds none of the call's arguments or results.
type Activity struct {
	At     time.Time `json:"time"`
	Client string    `json:"client"`
	Remote bool      `json:"remote"`
	Tool   string    `json:"tool"`
	// Origin is the shared tab's, when the call reached one.
	Origin string `json:"origin"`
	// Outcome is ok, failed or unknown.
	Outcome string `json:"outcome"`
}
