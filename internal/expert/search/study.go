package search

import (
	"context"

	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/snake"
)

// Finding is what one tree found for one snake of a crowd.
type Finding struct {
	Move snake.Move
	// Outlasts is how many of the living rivals it is expected to outlast.
	Outlasts float64
	// Chance is the probability that it wins.
	Chance float64
	// Choices are its moves for a policy to learn from: each with its share of the tries.
	Choices neural.Contest
}

// Study searches for all the living snakes at once, and returns its findings by seat. It returns
// nil unless they are two to four, on a board that a tree can be grown for.
func Study(ctx context.Context, p Position, limits Limits, seed uint64) []Finding {
	if !p.playing(p.Seat) {
		return nil
	}
	s := newSearcher(&p)
	defer s.free()
	if !s.fitsTree() {
		return nil
	}
	if limits.Networks == nil {
		limits.Networks = Trained()
	}
	root, st := s.grow(ctx, &limits, DefaultTableBytes, seed), &s.states[0]
	findings, chances := make([]Finding, len(p.Board.Snakes)), s.chancesOfWinning(root)
	s.surveyCrowd(st)
	for i, seat := range s.seats {
		a := &root.arms[i]
		findings[seat] = Finding{Move: a.favourite().move(), Outlasts: float64(a.mean()), Chance: chances[i]}
		for open := s.survey.exits[i]; open != 0; open = open.rest() {
			values := new(MoveValues)
			s.observeMove(values, st, i, open.first())
			findings[seat].Choices = append(findings[seat].Choices, neural.Sample{Values: values[:], Target: a.tries[open.first()] / root.visits})
		}
	}
	return findings
}

// ObserveCrowd returns what a crowd's network reads of each seat after some moves, before any new
// food or hazard appears, as the search sees it. It returns nil if fewer than two snakes are left,
// or if Study would.
func ObserveCrowd(p Position, bySeat []snake.Move) (Kind, []CrowdValues) {
	if !p.playing(p.Seat) {
		return 0, nil
	}
	s := newSearcher(&p)
	defer s.free()
	if !s.fitsTree() {
		return 0, nil
	}
	var m moves
	for i, seat := range s.seats {
		m |= moveOf(i, direction(bySeat[seat]-snake.North)&3)
	}
	if s.play(&s.states[1], &s.states[0], m); s.states[1].alive.rest() == 0 {
		return 0, nil
	}
	s.prepareSurvey()
	s.surveyCrowd(&s.states[1])
	values := make([]CrowdValues, len(p.Board.Snakes))
	for i, seat := range s.seats {
		values[seat] = s.survey.values[i]
	}
	return s.crowdKind(), values
}
