package room

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const (
	// maxOpeningHazards is twice what fills the largest board, in layers.
	maxOpeningHazards = 5000
	// stackedParts is how many of a snake's parts need no cell: it starts coiled, and doubles its tail to grow.
	stackedParts = 3
)

// Position is a turn of a saved game, from which a person plays one snake against bots.
type Position struct {
	Header record.Header
	Frame  record.Frame
	Seat   int
	// Rival is the built-in bot that takes over the other snakes.
	Rival string
}

// opening is where each round of a room starts, until its owner chooses other rules. It shares
// no memory with its position, or a room would keep a whole record alive.
type opening struct {
	board  rules.Board // with the living snakes, the person's first
	turn   int
	setup  match.Setup
	rivals []command // that seat the bots
}

// OpenAt starts a room whose rounds begin at a position. They are turn-based unless the
// change says otherwise.
func (h *Hub) OpenAt(p Position, change SettingsChange) (*Room, error) {
	if players.IsURL(p.Rival) {
		return nil, errors.New("the other snakes need a built-in bot; in the room you can seat your own in place of one")
	}
	if _, err := h.services.gate.Parse(p.Rival, false); err != nil {
		return nil, err
	}
	o, err := newOpening(p)
	if err != nil {
		return nil, err
	}
	settings := o.settings()
	changed, err := Bots.change(settings, change)
	switch {
	case err != nil:
		return nil, err
	case !changed.sameGame(settings):
		return nil, errors.New("the position decides the ruleset, map, size, wrap and hazardDamage")
	}
	return h.start("", Bots, changed, func(r *Room) { r.opening = o })
}

// check refuses what a room cannot play. It only counts, so a huge position costs nothing.
func (p *Position) check(living []int) error {
	b, parts, shortest := p.Frame.Board, 0, 2
	for _, seat := range living {
		parts, shortest = parts+len(b.Snakes[seat].Body), min(shortest, len(b.Snakes[seat].Body))
	}
	switch cells := b.Width * b.Height; {
	case !slices.Contains(living, p.Seat):
		return fmt.Errorf("no snake in seat %d is alive on turn %d", p.Seat, p.Frame.Turn)
	case min(b.Width, b.Height) < 3 || max(b.Width, b.Height) > maxSide:
		return fmt.Errorf("the board is %d×%d, but in a room each side must be from 3 to %d", b.Width, b.Height, maxSide)
	case len(living) > maxSeated:
		return fmt.Errorf("%d snakes are alive, but a room seats only %d", len(living), maxSeated)
	case shortest < 2:
		return errors.New("in a room, every snake needs at least two parts")
	case parts > cells+stackedParts*len(living):
		return fmt.Errorf("the snakes have %d parts, but a room takes at most %d: one for each cell, and %d more for each snake",
			parts, cells+stackedParts*len(living), stackedParts)
	case len(b.Food) > cells:
		return fmt.Errorf("the position lists %d food, but a room takes at most %d: one for each cell", len(b.Food), cells)
	case len(b.Hazards) > maxOpeningHazards:
		return fmt.Errorf("the position has %d layers of hazard, but a room takes at most %d", len(b.Hazards), maxOpeningHazards)
	case p.Header.Ruleset.Over(b):
		return fmt.Errorf("the game is over on turn %d; choose an earlier one", p.Frame.Turn)
	}
	return nil
}

func newOpening(p Position) (*opening, error) {
	seats := p.Frame.Living()
	if err := p.check(seats); err != nil {
		return nil, err
	}
	named, err := match.NamedSetup(p.Header.Ruleset.Name, p.Header.Map)
	if err != nil {
		return nil, err
	}
	b := p.Frame.Board
	o := &opening{
		board: rules.Board{Width: b.Width, Height: b.Height, Food: slices.Clone(b.Food), Hazards: slices.Clone(b.Hazards)},
		turn:  p.Frame.Turn, setup: match.Setup{Ruleset: p.Header.Ruleset, Map: named.Map, Settings: p.Header.Settings},
	}
	// A file may say anything, and larger figures than these change nothing.
	r, pace := &o.setup.Ruleset, &o.setup.Settings
	r.Name, r.HazardDamage = named.Ruleset.Name, min(max(r.HazardDamage, -snake.MaxHealth), snake.MaxHealth)
	pace.MinimumFood = min(max(pace.MinimumFood, 0), b.Width*b.Height)

	mine := slices.Index(seats, p.Seat)
	seats[0], seats[mine] = seats[mine], seats[0]
	ids := make([]string, len(seats))
	for i, seat := range seats {
		ids[i] = strconv.Itoa(i)
		o.board.Snakes = append(o.board.Snakes, snake.Snake{Health: b.Snakes[seat].Health, Body: slices.Clone(b.Snakes[seat].Body)})
	}
	for _, seat := range seats[1:] {
		// A bot is named after its snake, where a room allows that name.
		cmd := command{Bot: p.Rival}
		if name, err := live.CleanName(fmt.Sprintf("%.*s", live.MaxName, p.Header.Players[seat].Name)); err == nil {
			cmd.Name = &name
		}
		o.rivals = append(o.rivals, cmd)
	}
	return o, o.deal(time.Second, ids).Err()
}

func (o *opening) settings() Settings {
	s := settingsOf(o.setup)
	s.TickMs, s.Wins, s.TurnSeconds, s.Seats = 200, 1, 60, len(o.board.Snakes)
	return s
}

// deal leaves off the snakes that have no player.
func (o *opening) deal(tick time.Duration, ids []string) game.Game {
	b := o.board
	b.Snakes = slices.Clone(b.Snakes[:len(ids)])
	for i, id := range ids {
		b.Snakes[i].ID = id
	}
	return game.New(append(o.setup.Options(), game.WithPosition(b, o.turn), game.WithTick(tick), game.WithSeed(rand.Uint64()))...).Start()
}

func (r *Room) seatRivals(person *player) {
	for _, cmd := range r.opening.rivals {
		_ = r.onBot(person, cmd) // OpenAt has checked the bot and the seats
	}
}
