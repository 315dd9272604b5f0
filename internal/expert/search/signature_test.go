package search

import (
	"testing"
)

// A change that only makes the search faster leaves these figures as they are. One that changes
// them needs a match result in its commit.
func TestTheSignature(t *testing.T) {
	for _, set := range []struct {
		ruleset                     string
		side, snakes, nodes, scores int
	}{
		{"standard", 11, 2, 596109, 71291},
		{"standard", 11, 4, 600081, 18582},
		{"wrapped", 11, 2, 600000, 14876},
		{"standard", 19, 2, 600000, 8866},
		{"constrictor", 11, 4, 600366, 49569},
	} {
		if nodes, scores := signature(t, played(t, set.ruleset, set.side, set.snakes)); nodes != set.nodes || scores != set.scores {
			t.Errorf("%+v: got %d nodes and scores of %d", set, nodes, scores)
		}
	}
}

func signature(t testing.TB, positions []Position) (nodes, scores int) {
	for _, p := range positions {
		result := Search(t.Context(), p, Limits{Nodes: 10_000})
		nodes, scores = nodes+result.Nodes, scores+abs(int(result.Score))
	}
	return nodes, scores
}
