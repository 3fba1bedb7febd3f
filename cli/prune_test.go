package cli

import (
	"strings"
	"testing"
	"time"
)

func TestPruneListsAsksAndErases(t *testing.T) {
	for _, withServer := range []bool{false, true} {
		u := newUser(t)
		port, stop := u.serve()
		u.report(port, "An old report")
		if !withServer {
			stop()
		}
		u.expect(1, "say what to remove", "session", "prune", "--yes")
		u.expect(0, "Nothing to remove", "session", "prune", "--older-than", "1d", "--max-size", "1GB", "--yes")
		u.expect(0, "An old report", "session", "prune", "--max-size", "1kB", "--dry-run", "--yes")
		for _, u.types = range []string{"", "\n", "no\n"} {
			u.expect(1, "nothing was removed", "session", "prune", "--max-size", "1kB")
		}
		u.types = " Yes\r\n"
		if said := u.expect(0, "Removed 1 session", "session", "prune", "--older-than", "0s"); !strings.Contains(said, "Erasing: 1 of 1") {
			t.Errorf("no progress in: %s", said)
		}
		u.expect(0, "No sessions", "session", "list")
	}
}

func TestAgesAndSizesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]time.Duration{
		"90d": 90 * day, " 2 Weeks\n": 14 * day, "1.5h": 90 * time.Minute, "30s": 30 * time.Second, "6mo": 180 * day,
		"6m": 0, "5ms": 0, "30": 0, "-1d": 0, "1,5d": 0, "": 0,
	} {
		if got, err := parseAge(typed); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
	if age, _ := parseAge("99999y"); age < 100*365*day {
		t.Errorf("a huge age became %v", age)
	}
	for typed, want := range map[string]int64{"500MB": 500e6, " 1.5 gib ": 3 << 29, "2G": 2e9, "500": 0, "1,5GB": 0, "-1MB": 0, "1 cup": 0} {
		if got, err := parseSize(typed); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
}
