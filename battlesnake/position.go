package battlesnake

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/board/position"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// maxSnakes bounds a bot's work, which may grow with the square of their number.
const maxSnakes = 1024

// NewRequest is the inverse of [Request.Position]. Its snakes are named by their IDs.
func NewRequest(p bot.Position) Request {
	r := Request{Turn: p.Turn, Board: NewBoard(p.Board), You: NewSnake(p.Board.Snakes[p.Seat], p.Board.Height)}
	r.Game.Map, r.Game.Timeout = p.Map, defaultTimeout
	r.Game.Ruleset.Name, r.Game.Ruleset.Version = position.RulesetInAPI(p.Ruleset)
	settings, usual := &r.Game.Ruleset.Settings, maps.DefaultSettings(p.Ruleset)
	settings.FoodSpawnChance, settings.MinimumFood = usual.FoodSpawnChance, usual.MinimumFood
	settings.HazardDamagePerTurn, settings.Royale.ShrinkEveryNTurns = p.Ruleset.HazardDamage, p.ShrinkEveryNTurns
	return r
}

// Position returns what the request shows the snake that is asked. Rules that Coil does not know
// are taken for the standard ones, and snakes that are listed although they have died are out.
func (r Request) Position() (bot.Position, error) {
	width, height := r.Board.Width, r.Board.Height
	if width == 0 && height == 0 {
		return bot.Position{}, errors.New(`the request has no "board" with a width and a height`)
	}
	if min(width, height) < 1 || max(width, height) > rules.MaxSide {
		return bot.Position{}, fmt.Errorf("the board is %d×%d, but each side must be from 1 to %d", width, height, rules.MaxSide)
	}
	if len(r.Board.Snakes) > maxSnakes {
		return bot.Position{}, fmt.Errorf("the board has %d snakes, over the limit of %d", len(r.Board.Snakes), maxSnakes)
	}
	ruleset, err := position.RulesetFromAPI(r.Game.Ruleset.Name, r.Game.Ruleset.Version)
	if err != nil {
		ruleset = rules.Standard() // a move by the nearest rules is better than none
	}
	ruleset.HazardDamage = r.Game.Ruleset.Settings.HazardDamagePerTurn

	b := rules.Board{Width: width, Height: height}
	offBoard := func(p snake.Point) bool { return !b.Contains(p) }
	b.Food = slices.DeleteFunc(Cells(r.Board.Food, height), offBoard)
	b.Hazards = slices.DeleteFunc(Cells(r.Board.Hazards, height), offBoard)
	snakes := r.Board.Snakes
	seat := slices.IndexFunc(snakes, func(s Snake) bool { return s.ID == r.You.ID })
	if seat < 0 {
		seat, snakes = len(snakes), append(slices.Clip(snakes), r.You)
	}
	for _, s := range snakes {
		if len(s.Body) == 0 {
			return bot.Position{}, fmt.Errorf("snake %.60q has no body", s.ID)
		}
		converted := snake.Snake{ID: s.ID, Health: s.Health, Body: Cells(s.Body, height)}
		if slices.ContainsFunc(converted.Body, offBoard) {
			converted.State.Cause = snake.OutOfBounds
		}
		b.Snakes = append(b.Snakes, converted)
	}
	if err := position.CheckSize(b); err != nil {
		return bot.Position{}, err
	}
	// Whoever is asked is playing, whatever the request says of its health.
	you := b.Snakes[seat]
	position.MarkDead(b, seat)
	b.Snakes[seat] = you
	return bot.Position{
		Board: b, Ruleset: ruleset, Turn: r.Turn, Seat: seat, Seed: seedOf(b),
		Map: r.Game.Map, ShrinkEveryNTurns: r.Game.Ruleset.Settings.Royale.ShrinkEveryNTurns,
	}, nil
}

// seedOf leaves the IDs out, as they differ between games that are otherwise the same.
func seedOf(b rules.Board) (seed uint64) {
	mix := func(points []snake.Point) {
		for _, p := range points {
			seed = seed*1_000_003 + uint64(p.Y*b.Width+p.X)
		}
	}
	mix(b.Food)
	for _, s := range b.Snakes {
		mix(s.Body)
	}
	return seed
}
