package room

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/match"
	"github.com/coil-arena/coil/internal/record"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/snake"
)

// Position is a turn of a saved game, from which a person plays one snake against bots.
type Position struct {
	Header record.Header
	Frame  record.Frame
	Seat   int
	// Rival is the built-in bot that takes over the other snakes.
	Rival string
}

// opening is where each round of a room starts, until its owner chooses other rules.
type opening struct {
	Position
	seats []int // of the living snakes, the person's first
}

// OpenAt starts a room whose rounds begin at a position. They are turn-based unless the
// change says otherwise.
func (h *Hub) OpenAt(p Position, change SettingsChange) (*Room, error) {
	o := &opening{Position: p, seats: p.Frame.Living()}
	mine := slices.Index(o.seats, p.Seat)
	if mine < 0 {
		return nil, fmt.Errorf("no snake in seat %d is alive on turn %d", p.Seat, p.Frame.Turn)
	}
	o.seats[0], o.seats[mine] = o.seats[mine], o.seats[0]
	if match.IsURL(p.Rival) {
		return nil, errors.New("the other snakes need a built-in bot; in the room you can seat your own in place of one")
	}
	if _, err := h.services.gate.Parse(p.Rival, false); err != nil {
		return nil, err
	}
	settings, err := o.settings()
	if err != nil {
		return nil, err
	}
	changed, err := settings.with(change)
	switch {
	case err != nil:
		return nil, err
	case !changed.sameGame(settings):
		return nil, errors.New("the position decides the ruleset, map, size, wrap and hazardDamage")
	}
	return h.start("", Bots, changed, func(r *Room) { r.opening = o })
}

// settings also checks that a room can play the position.
func (o *opening) settings() (Settings, error) {
	s, b, h := defaultSettings(Bots), o.Frame.Board, &o.Header
	s.TickMs, s.Wins, s.RoundSeconds, s.TurnSeconds = 200, 1, 0, 60
	s, err := s.with(SettingsChange{Ruleset: &h.Ruleset.Name, Wrap: &h.Ruleset.Wrap, Map: &h.Map, HazardDamage: &h.Ruleset.HazardDamage})
	s.Seats = len(o.seats)
	switch {
	case err != nil:
		return s, err
	case min(b.Width, b.Height) < 3 || max(b.Width, b.Height) > maxSide:
		return s, fmt.Errorf("the board is %d×%d, but in a room each side must be from 3 to %d", b.Width, b.Height, maxSide)
	case len(o.seats) > maxSeated:
		return s, fmt.Errorf("%d snakes are alive, but a room seats only %d", len(o.seats), maxSeated)
	case slices.ContainsFunc(o.seats, func(seat int) bool { return len(b.Snakes[seat].Body) < 2 }):
		return s, errors.New("in a room, every snake needs at least two parts")
	case h.Ruleset.Over(b):
		return s, fmt.Errorf("the game is over on turn %d; choose an earlier one", o.Frame.Turn)
	}
	ids := make([]string, len(o.seats))
	for i := range ids {
		ids[i] = fmt.Sprint(i)
	}
	return s, o.deal(s, ids).Err()
}

// deal leaves off the snakes that have no player.
func (o *opening) deal(s Settings, ids []string) game.Game {
	ruleset, gameMap := s.rules()
	b := o.Frame.Board
	b.Snakes = make([]snake.Snake, len(ids))
	for i, id := range ids {
		b.Snakes[i] = o.Frame.Board.Snakes[o.seats[i]]
		b.Snakes[i].ID = id
	}
	pace := maps.Settings{ // a file may say anything
		MinimumFood:       min(max(o.Header.Settings.MinimumFood, 0), b.Width*b.Height),
		FoodSpawnChance:   o.Header.Settings.FoodSpawnChance,
		ShrinkEveryNTurns: o.Header.Settings.ShrinkEveryNTurns,
	}
	return game.New(
		game.WithPosition(b, o.Frame.Turn), game.WithRuleset(ruleset), game.WithMap(gameMap), game.WithMapSettings(pace),
		game.WithTick(s.tick()), game.WithSeed(rand.Uint64()),
	).Start()
}

// seatRivals names each bot after its snake, where a room allows that name.
func (r *Room) seatRivals(person *player) {
	for _, seat := range r.opening.seats[1:] {
		cmd := command{Bot: r.opening.Rival}
		if name, err := live.CleanName(fmt.Sprintf("%.*s", live.MaxName, r.opening.Header.Players[seat].Name)); err == nil {
			cmd.Name = &name
		}
		_ = r.onBot(person, cmd) // OpenAt has checked the bot and the seats
	}
}
