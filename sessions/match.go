package sessions

import (
	"context"
	"fmt"
	"sync"

	"lookhere/patterns"
	"lookhere/schema"
)

// matcher holds the pattern index from one change of the projects to the next.
type matcher struct {
	mutex sync.Mutex
	index *patterns.Index
	names map[string]string
}

func (m *matcher) forget() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.index = nil
}

func (s *Store) patternIndex(ctx context.Context) (*patterns.Index, map[string]string, error) {
	m := &s.matcher
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.index != nil {
		return m.index, m.names, nil
	}
	projects, err := s.Projects(ctx)
	if err != nil {
		return nil, nil, err
	}
	m.names = map[string]string{}
	owned := map[string][]string{}
	for _, project := range projects {
		m.names[project.ID], owned[project.ID] = project.Name, project.URLPatterns
	}
	m.index, err = patterns.NewIndex(owned)
	return m.index, m.names, err
}

// Match chooses the project for a page. It fails with Invalid when url is not a whole URL.
func (s *Store) Match(ctx context.Context, url string) (schema.Match, error) {
	index, names, err := s.patternIndex(ctx)
	if err != nil {
		return schema.Match{}, fmt.Errorf("index the patterns: %w", err)
	}
	hits, err := index.Match(url)
	if err != nil {
		return schema.Match{}, schema.Errorf(schema.Invalid, "url %v", err)
	}
	match := schema.Match{Mode: schema.MatchNone, Reason: "No pattern matches this address.", Candidates: []schema.Candidate{}}
	for _, hit := range hits {
		match.Candidates = append(match.Candidates, schema.Candidate{
			ProjectID: hit.Owner, ProjectName: names[hit.Owner], Pattern: hit.Pattern,
			Wildcards: hit.Rank.Wildcards, LiteralChars: hit.Rank.LiteralChars, LiteralPath: hit.Rank.LiteralPath,
		})
	}
	switch {
	case len(hits) == 0:
	case len(hits) > 1 && hits[0].Rank == hits[1].Rank:
		match.Mode = schema.MatchTie
		match.Reason = fmt.Sprintf("%s and %s match equally well, so neither is chosen.", names[hits[0].Owner], names[hits[1].Owner])
	default:
		match.Mode, match.ProjectID, match.Pattern = schema.MatchAuto, hits[0].Owner, hits[0].Pattern
		match.Reason = "No other project matches."
		if len(hits) > 1 {
			match.Reason = fmt.Sprintf("It beats %s with %s.", names[hits[1].Owner], hits[0].Rank.Advantage(hits[1].Rank))
		}
	}
	return match, nil
}
