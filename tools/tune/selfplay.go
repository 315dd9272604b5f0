package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/snake"
)

const (
	maxTurns = 1000
	// Games on large boards take too long to learn from, so the longest snakes win them early, as in a room.
	largeTurns      = 160
	maxOpeningTurns = 12
	// Most positions that a search estimates follow poor moves, which games do not have.
	// So one turn in detourEvery also gives a position some random moves away.
	detourEvery, maxDetour = 2, 4
)

// selfPlay is one game, and the samples that it gives.
type selfPlay struct {
	plan
	networks *search.Networks
	chance   *rand.Rand
	lessons
}

// moment is a position with each seat's chance of winning.
type moment struct {
	game    game.Game
	chances []float64
}

func (s *selfPlay) play(ctx context.Context) {
	g := s.stray(ctx, newGame(s.kind, s.chance), s.chance.IntN(maxOpeningTurns+1))
	var moments []moment
	var moves []snake.Move
	var last []float64
	for {
		if moves, last = s.judge(ctx, g, s.nodes); !s.ofKind(g) || g.Turn() >= maxTurns {
			break
		}
		if s.kind == search.Large && g.Turn() >= largeTurns {
			last = byLength(g)
			break
		}
		moments = append(moments, moment{g, last})
		if s.chance.IntN(detourEvery) == 0 {
			if detour := s.stray(ctx, g, 1+s.chance.IntN(maxDetour)); s.ofKind(detour) {
				_, chances := s.judge(ctx, detour, s.nodes/2+1)
				s.learn(detour, chances)
			}
		}
		g = g.Update(moves...)
	}
	s.turns = g.Turn()
	for _, m := range slices.Backward(moments) {
		for seat := range last {
			last[seat] = s.lambda*last[seat] + (1-s.lambda)*m.chances[seat]
		}
		s.learn(m.game, last)
	}
}

// ofKind reports whether the game goes on, and is still the business of this network.
func (s *selfPlay) ofKind(g game.Game) bool {
	return !g.Over() && (s.kind != search.Melee || len(living(g)) > 2)
}

func (s *selfPlay) stray(ctx context.Context, g game.Game, turns int) game.Game {
	moves := make([]snake.Move, len(g.Board().Snakes))
	for range turns {
		for seat := range moves {
			moves[seat] = bot.Random{}.Move(ctx, bot.Position{Board: g.Board(), Ruleset: g.Ruleset(), Seat: seat, Seed: s.chance.Uint64()})
		}
		g = g.Update(moves...)
	}
	return g
}

// judge searches for every seat. Each fears the worst, so the chances fall short of 1,
// and the rest is shared out evenly.
func (s *selfPlay) judge(ctx context.Context, g game.Game, nodes int) (moves []snake.Move, chances []float64) {
	seats := len(g.Board().Snakes)
	moves, chances = make([]snake.Move, seats), make([]float64, seats)
	alive, rest := living(g), 1.0
	if g.Over() {
		if len(alive) == 0 {
			return moves, slices.Repeat([]float64{1 / float64(seats)}, seats)
		}
		chances[alive[0]] = 1
		return moves, chances
	}
	for _, seat := range alive {
		result := search.Search(ctx, position(g, seat), search.Limits{Nodes: nodes, Networks: s.networks, Paranoid: true})
		moves[seat], chances[seat] = result.Move, result.Score.Chance()
		rest -= chances[seat]
	}
	total := 1 - rest
	for _, seat := range alive {
		if len(alive) > 2 && total > 0.2 {
			chances[seat] /= total // an even share would give a doomed snake too much
		} else {
			chances[seat] = min(max(chances[seat]+rest/float64(len(alive)), 0), 1)
		}
	}
	return moves, chances
}

func byLength(g game.Game) []float64 {
	chances, total := make([]float64, len(g.Board().Snakes)), 0.0
	for _, seat := range living(g) {
		chances[seat] = math.Exp(float64(len(g.Board().Snakes[seat].Body)) / 3)
		total += chances[seat]
	}
	for seat := range chances {
		chances[seat] /= total
	}
	return chances
}

func (s *selfPlay) learn(g game.Game, chances []float64) {
	for _, seat := range living(g) {
		if kind, values, ok := search.Observe(position(g, seat)); ok && kind == s.kind {
			s.samples = append(s.samples, neural.Sample{Values: values[:], Target: float32(chances[seat])})
		}
	}
}

func position(g game.Game, seat int) search.Position {
	return search.At(g.Board(), g.Ruleset(), seat, search.Setting{Turn: g.Turn(), ShrinkEveryNTurns: g.MapSettings().ShrinkEveryNTurns})
}

func living(g game.Game) (seats []int) {
	for seat, s := range g.Board().Snakes {
		if s.Alive() {
			seats = append(seats, seat)
		}
	}
	return seats
}
