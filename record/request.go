package record

import (
	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/board/position"
)

// Game returns the header as bots are told it.
func (h *Header) Game() battlesnake.Game {
	var ruleset battlesnake.Ruleset
	ruleset.Name, ruleset.Version = position.RulesetInAPI(h.Ruleset)
	ruleset.Settings.FoodSpawnChance = h.Settings.FoodSpawnChance
	ruleset.Settings.MinimumFood = h.Settings.MinimumFood
	ruleset.Settings.HazardDamagePerTurn = h.Ruleset.HazardDamage
	ruleset.Settings.Royale.ShrinkEveryNTurns = h.Settings.ShrinkEveryNTurns
	return battlesnake.Game{ID: h.ID, Ruleset: ruleset, Map: h.Map, Timeout: int(h.Timeout.Milliseconds()), Source: h.Source}
}

// Request returns what the bot in a seat is sent on a frame's turn.
func (h *Header) Request(f Frame, you int) battlesnake.Request {
	dress := func(s *battlesnake.Snake, seat int) {
		s.Name, s.Customizations = h.Players[seat].Name, h.Players[seat].Look
		s.Latency, s.Shout = battlesnake.Latency(f.Seats[seat].Latency.Milliseconds()), f.Seats[seat].Shout
	}
	r := battlesnake.Request{
		Game: h.Game(), Turn: f.Turn, Board: battlesnake.NewBoard(f.Board),
		You: battlesnake.NewSnake(f.Board.Snakes[you], f.Board.Height),
	}
	dress(&r.You, you)
	for i, seat := range f.Living() {
		dress(&r.Board.Snakes[i], seat)
	}
	return r
}
