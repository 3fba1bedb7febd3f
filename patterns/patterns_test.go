package patterns

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type matchCase struct{ Pattern, URL, Expect string }

type cases struct {
	Matching []matchCase
	Ranking  []struct {
		Why, URL, Expect string
		Projects         map[string][]string
	}
}

func readCases(t *testing.T) (all cases) {
	t.Helper()
	data, err := os.ReadFile("testdata/cases.json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil || len(all.Matching) == 0 || len(all.Ranking) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	return all
}

func winner(t rapid.TB, typed map[string][]string, url string) string {
	t.Helper()
	stored := map[string][]string{}
	for owner, lines := range typed {
		var err error
		if stored[owner], err = Clean(lines, 10); err != nil {
			return "refused"
		}
	}
	index, err := NewIndex(stored)
	if err != nil {
		t.Fatal(err)
	}
	hits, err := index.Match(url)
	switch {
	case err != nil:
		return err.Error()
	case len(hits) == 0:
		return "none"
	case len(hits) > 1 && hits[0].Rank == hits[1].Rank:
		return "tie"
	}
	return hits[0].Owner
}

func TestMatching(t *testing.T) {
	for _, c := range append(readCases(t).Matching, []matchCase{
		{"https://example.com/*#/admin/*", "https://example.com/a?x=1#/admin/u", "match"},
		{"https://example.com/*?x=1", "https://example.com/a?x=1", "match"},
		{"https://example.com/**", "https://example.com/a/b", "match"},
		{"https://example.com?x=1", "https://example.com/a?x=1", "match"},
		{"http://[0:0:0:0:0:0:0:1]:3000", "http://[::1]:3000/a", "match"},
		{"http://127.0.0.1:*", "http://127.0.0.1:8080/a", "match"},
		{"http://localhost:51*", "http://localhost:5173/", "match"},
		{"http://localhost:03000", "http://localhost:3000/", "match"},
		{"https://*.example.com", "https://example.com/", "miss"},
		{"https://example.*", "https://example.org/", "match"},
		{"https://*.*", "https://example.org/", "match"},
		{"file:///srv/site/*", "file:///srv/site/index.html", "match"},
		{"http://[::*]/*", "", "refused"},
		{"http:///x", "", "refused"},
		{"http://a b/", "", "refused"},
		{"http://a.test/* http://b.test/*", "", "refused"},
		{"http://user:pw@a.test/", "", "refused"},
	}...) {
		got := winner(t, map[string][]string{"match": {c.Pattern}}, c.URL)
		if want := strings.Replace(c.Expect, "miss", "none", 1); got != want {
			t.Errorf("%s on %s: got %s, want %s", c.Pattern, c.URL, got, want)
		}
	}
}

func TestRanking(t *testing.T) {
	for _, c := range readCases(t).Ranking {
		if got := winner(t, c.Projects, c.URL); got != c.Expect {
			t.Errorf("%s: got %s, want %s", c.Why, got, c.Expect)
		}
	}
}

func TestCleanTakesPatternsAsTyped(t *testing.T) {
	got, err := Clean([]string{"\ufeff  HTTP://LocalHost:3000 \r\n\r\n\thttps://A.test/Path\u00a0", "", "http://localhost:3000/*"}, 2)
	if want := []string{"http://localhost:3000/*", "https://a.test/Path"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestRefusalsNameTheCauseAndTheCure(t *testing.T) {
	for pattern, want := range map[string]string{
		"localhost:3000/*":               "no scheme, such as http:// or https://; try http://localhost:3000/*",
		"example.com":                    "try https://example.com/*",
		"https://a.test/users/:id/edit":  "/:name are not supported; try https://a.test/users/*/edit",
		"https://a.test/(a|b)/x":         "one pattern for each choice; try https://a.test/*/x",
		"https://a.test/{b}":             "braces",
		"https://a.test/[id]":            "IPv6 host; try https://a.test/*",
		`https://a.test/c\+\+/*`:         "nothing needs escaping; try https://a.test/c++/*",
		"http://192.168.*.*/*":           "inside an IP address",
		"https://a.test:99999":           "up to 65535",
		"https://a.test\nhttps://b.test": "at most 1 patterns",
		strings.Repeat("x", MaxChars+1):  "longer than 2000",
	} {
		if _, err := Clean([]string{pattern}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", pattern, err, want)
		}
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, size := range []int{100, 10_000} {
		owned := map[string][]string{}
		for i := range size {
			owner := fmt.Sprint(i / 100)
			owned[owner] = append(owned[owner], fmt.Sprintf("https://app%d.example.com/*", i))
		}
		index, err := NewIndex(owned)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if hits, _ := index.Match("https://app42.example.com/cart"); len(hits) != 1 {
					b.Fatal(hits)
				}
			}
		})
	}
}
