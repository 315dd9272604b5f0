package search

import (
	"slices"
	"testing"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestForecastsComeTrue(t *testing.T) {
	for name, m := range foreseeable {
		g := game.New(game.WithMap(m), game.WithSize(11, 11), game.WithRuleset(rules.Ruleset{Solo: true}), game.WithPlayers("a")).Start()
		changes := 0
		for !g.Over() && g.Turn() < 60 {
			setting, was := Setting{Map: name, Turn: g.Turn(), ShrinkEveryNTurns: g.MapSettings().ShrinkEveryNTurns}, g.Board().Hazards
			forecast := Forecast(g.Board(), setting)
			g = g.Update(Search(t.Context(), At(g.Board(), g.Ruleset(), 0, setting), Limits{Nodes: 50}).Move)
			if fed := g.Board().Snakes[0].Health == snake.MaxHealth; forecast == nil || fed {
				continue // a meal changes a snail's trail
			}
			if !slices.Equal(was, forecast[0]) {
				changes++
			}
			if !slices.Equal(forecast[0], g.Board().Hazards) {
				t.Errorf("%s, turn %d: forecast %v, but got %v", name, g.Turn(), forecast[0], g.Board().Hazards)
			}
		}
		if changes == 0 {
			t.Errorf("%s: no change was forecast", name)
		}
	}
}

func TestKeepsOffAWayThatIsForecastToClose(t *testing.T) {
	p := drawn(t, rules.Ruleset{HazardDamage: 100}, `
		. . . . A . . . .
		. . # # ^ # # . .
		. . # # ^ # # . .`)
	for closes, want := range map[snake.Point]snake.Move{{X: 2}: snake.East, {X: 6}: snake.West} {
		p.Forecast = [][]snake.Point{append(slices.Clone(p.Board.Hazards), closes)}
		if got := Search(t.Context(), p, Limits{Nodes: 200}).Move; got != want {
			t.Errorf("with %v to close, it went %v", closes, got)
		}
	}
}
