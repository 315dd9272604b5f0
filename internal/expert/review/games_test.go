package review

import (
	"testing"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// play stops a game on turn 600.
func play(t testing.TB, ruleset rules.Ruleset, side int, seed uint64, bots ...string) *record.Record {
	ids := []string{"a", "b", "c", "d"}[:len(bots)]
	g := game.New(game.WithSize(side, side), game.WithRuleset(ruleset), game.WithSeed(seed), game.WithPlayers(ids...)).Start()
	return recordOf(g, 600, func(g game.Game, seat int) snake.Move {
		b, err := bot.Named(bots[seat])
		if err != nil {
			t.Fatal(err)
		}
		return b.Move(t.Context(), bot.View(g, seat))
	})
}

func recordOf(g game.Game, turns int, choose func(g game.Game, seat int) snake.Move) *record.Record {
	var players []record.Player
	for _, s := range g.Board().Snakes {
		players = append(players, record.Player{Name: s.ID})
	}
	r := record.New(record.Describe("", g, 0, players), record.First(g))
	for moves := make([]snake.Move, len(players)); !g.Over() && g.Turn() < turns; {
		for seat := range moves {
			moves[seat] = choose(g, seat)
		}
		g = g.Update(moves...)
		r.Add(r.Last().Next(g.Board(), make([]record.Seat, len(players))))
	}
	if g.Over() {
		result, _ := match.Judge(r.Ruleset, r.Last(), match.LongestWins)
		r.Result = &result
	}
	return r
}

func mustReview(t testing.TB, game *record.Record, effort int) *Review {
	review, err := Run(t.Context(), game, Options{Effort: effort})
	if err != nil {
		t.Fatal(err)
	}
	return review
}
