package main

import (
	"context"
	"slices"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/snake"
)

const (
	// A standard duel is long, and is alpha-beta's business. After so many turns, that judges it.
	duelTurns     = 16
	maxCrowdTurns = 500
)

// style is how a seat plays. A field that was all alike would teach the network only its own habits.
type style int

const (
	byTree style = iota
	byAlphaBeta
	bySimple
)

// drawStyle has more of alpha-beta in constrictor, where trees alone keep ending their games head-on.
func (s *selfPlay) drawStyle() style {
	switch n := s.chance.IntN(20); {
	case n == 19:
		return bySimple
	case n >= 15 || n >= 8 && s.kind == search.CrowdConstrictor:
		return byAlphaBeta
	}
	return byTree
}

// crowdTurn is a turn of a game, with what was expected before it.
type crowdTurn struct {
	before, after game.Game
	moves         []snake.Move
	findings      []search.Finding
}

func (s *selfPlay) playCrowd(ctx context.Context) {
	g := s.stray(ctx, newGame(s.kind, s.chance), s.chance.IntN(2)*s.chance.IntN(maxOpeningTurns/2))
	field := make([]style, len(g.Board().Snakes))
	for seat := range field {
		field[seat] = s.drawStyle()
	}
	var turns []crowdTurn
	for duel := 0; !g.Over() && g.Turn() < maxCrowdTurns && duel < duelTurns && ctx.Err() == nil; g = turns[len(turns)-1].after {
		turn := crowdTurn{before: g, findings: s.study(ctx, g, s.nodes)}
		turn.moves = s.crowdMoves(ctx, g, field, turn.findings)
		turn.after = g.Update(turn.moves...)
		turns = append(turns, turn)
		s.learnChoices(g, turn.findings)
		if s.chance.IntN(detourEvery) == 0 {
			s.detour(ctx, g, turn.moves)
		}
		if s.kind == search.Crowd && len(living(g)) == 2 {
			duel++
		}
	}
	s.turns = g.Turn()

	outlasts := s.lastWord(ctx, g)
	for _, turn := range slices.Backward(turns) {
		s.learnPlacings(turn.before, turn.moves, turn.after, outlasts)
		gone := float64(len(living(turn.before)) - len(living(turn.after)))
		for _, seat := range living(turn.before) {
			if outlasts[seat] += gone; !turn.after.Board().Snakes[seat].Alive() {
				outlasts[seat] = (gone - 1) / 2
			}
			outlasts[seat] = s.lambda*outlasts[seat] + (1-s.lambda)*turn.findings[seat].Outlasts
		}
	}
}

func (s *selfPlay) study(ctx context.Context, g game.Game, nodes int) []search.Finding {
	return search.Study(ctx, position(g, living(g)[0]), search.Limits{Nodes: nodes, Networks: s.networks}, s.chance.Uint64())
}

func (s *selfPlay) crowdMoves(ctx context.Context, g game.Game, field []style, findings []search.Finding) []snake.Move {
	moves, alive := make([]snake.Move, len(field)), living(g)
	for _, seat := range alive {
		switch field[seat] {
		case byTree:
			moves[seat] = findings[seat].Move
		case byAlphaBeta:
			moves[seat] = search.Search(ctx, position(g, seat), search.Limits{Nodes: s.nodes, Paranoid: true, Hasty: true}).Move
		case bySimple:
			moves[seat] = bot.Simple{}.Move(ctx, bot.View(g, seat))
		}
	}
	return moves
}

// detour learns from a position in which some snakes have moved at random.
func (s *selfPlay) detour(ctx context.Context, g game.Game, played []snake.Move) {
	moves := slices.Clone(played)
	if s.chance.IntN(2) == 0 {
		if g = s.stray(ctx, g, 1+s.chance.IntN(2)); g.Over() {
			return
		}
		clear(moves)
	}
	for _, seat := range living(g) {
		if moves[seat] == snake.Forward || s.chance.IntN(2) == 0 {
			moves[seat] = bot.Random{}.Move(ctx, bot.Position{Board: g.Board(), Ruleset: g.Ruleset(), Seat: seat, Seed: s.chance.Uint64()})
		}
	}
	if after := g.Update(moves...); !after.Over() {
		findings := s.study(ctx, after, s.nodes/2+1)
		s.learnPlacings(g, moves, after, outlastsOf(findings))
		s.learnChoices(after, findings)
	}
}

// lastWord returns how many living rivals each seat outlasts, from where a game was left.
func (s *selfPlay) lastWord(ctx context.Context, g game.Game) []float64 {
	switch {
	case g.Over():
		return make([]float64, len(g.Board().Snakes))
	case len(living(g)) == 2:
		_, chances := s.judge(ctx, g, 4*s.nodes)
		return chances
	}
	return outlastsOf(s.study(ctx, g, s.nodes))
}

func outlastsOf(findings []search.Finding) (outlasts []float64) {
	for _, f := range findings {
		outlasts = append(outlasts, f.Outlasts)
	}
	return outlasts
}

// learnPlacings shows the network a board without the food that then appeared, so that it learns to expect some.
func (s *selfPlay) learnPlacings(before game.Game, moves []snake.Move, after game.Game, outlasts []float64) {
	kind, values := search.ObserveCrowd(position(before, living(before)[0]), moves)
	if kind != s.kind {
		return
	}
	var contest neural.Contest
	for _, seat := range living(after) {
		contest = append(contest, neural.Sample{Values: values[seat][:], Target: float32(outlasts[seat])})
	}
	s.placings = append(s.placings, contest)
}

func (s *selfPlay) learnChoices(g game.Game, findings []search.Finding) {
	alive := living(g)
	if choices := findings[alive[s.chance.IntN(len(alive))]].Choices; len(choices) > 1 {
		s.choices = append(s.choices, choices)
	}
}
