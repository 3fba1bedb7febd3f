package patterns

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRankingDoesNotDependOnOrder(t *testing.T) {
	_ = flag.Set("rapid.seed", "5445")
	pattern := rapid.StringMatching(`(https|\*)://(a\.test|\*\.test|a\.\*|\*)(:\*)?/(\*|x/\*|x/y|\*/y|x\*)`)
	rapid.Check(t, func(t *rapid.T) {
		projects := rapid.SliceOfN(rapid.SliceOfN(pattern, 1, 3), 1, 4).Draw(t, "projects")
		var winners []string
		for range 2 {
			// Owners are named by their place, so that names cannot decide either.
			owned := map[string][]string{}
			shuffled := rapid.Permutation(projects).Draw(t, "order")
			for i, lines := range shuffled {
				owned[fmt.Sprint(i)] = rapid.Permutation(lines).Draw(t, "lines")
			}
			won := winner(t, owned, "https://a.test/x/y")
			if lines, isProject := owned[won]; isProject {
				won = strings.Join(slices.Sorted(slices.Values(lines)), " ")
			}
			winners = append(winners, won)
		}
		if winners[0] != winners[1] || winners[0] == "refused" {
			t.Fatal(winners)
		}
	})
}

// What Clean accepts is stored, so it must clean to itself and be fit for the index.
func FuzzClean(f *testing.F) {
	for _, seed := range []string{"HTTP://LocalHost:3000", "https://*.a.test/c++/*?x=1#/y", "http://[::1]:*/a:b", "file:///srv/*", "https://bücher.test/ä b", "*://*"} {
		f.Add(seed, "https://a.test/x?y#z")
	}
	f.Fuzz(func(t *testing.T, typed, url string) {
		stored, err := Clean([]string{typed}, 10)
		if err != nil {
			return
		}
		if again, err := Clean(stored, 10); err != nil || !slices.Equal(again, stored) {
			t.Fatalf("%q is stored as %q, and then as %q, %v", typed, stored, again, err)
		}
		index, err := NewIndex(map[string][]string{"owner": stored})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = index.Match(url)
	})
}
