package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/internal/live/daily"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// deal starts a game for those who are seated.
func (r *Room) deal() game.Game {
	var ids []string
	for _, p := range r.seated() {
		ids = append(ids, snakeID(p))
	}
	if r.mode == Daily {
		r.challenge = daily.On(time.Now())
		r.settings.takeChallenge(r.challenge)
		return r.challenge.Game(ids[0])
	}
	if r.opening != nil {
		return r.opening.deal(r.settings.tick(), ids)
	}
	return r.settings.deal(ids)
}

// setup has no size yet, which depends on who plays.
func (s Settings) setup() match.Setup {
	setup, _ := match.NamedSetup(s.Ruleset, s.Map) // the names were checked when they were set
	setup.Ruleset.Wrap, setup.Ruleset.HazardDamage, setup.Timeout = s.Wrap, s.HazardDamage, s.botTimeout()
	return setup
}

// deal starts a game for these snakes. A board that is too small for them grows.
func (s Settings) deal(ids []string) game.Game {
	setup := s.setup()

	// The phone game starts stretched out, with a clear lane ahead, and has a food for
	// everyone. Other games start as Battlesnake's do, which is what bots expect.
	phoneGame := setup.Ruleset.Classic && setup.Map.Sizes() == nil
	if phoneGame {
		setup.Settings.MinimumFood = max(len(ids), s.Apples)
	} else {
		setup.Settings = maps.DefaultSettings(rules.Standard())
	}
	// With food to spare, people crash in fewer races for it.
	if s.Points || s.Stage > 0 {
		setup.Settings.MinimumFood = 2 * len(ids)
	}
	// Starts are partly chance, so each size gets some tries.
	const triesPerSize = 20
	for try := 0; ; try++ {
		side := s.side(setup.Ruleset, len(ids)) + try/triesPerSize*2
		setup.Size = nearestSize(setup.Map, side)
		options := append(setup.Options(), game.WithPlayers(ids...), game.WithTick(s.tick()), game.WithSeed(rand.Uint64()))
		if s.Points {
			options = append(options, s.partyOption(ids))
		}
		if s.twisted() {
			options = append(options, game.WithTwists(s.Twists.list()...))
		}
		g := game.New(options...)
		for _, id := range ids {
			if phoneGame {
				g = g.Join(id)
			}
		}
		canGrow := len(setup.Map.Sizes()) != 1 && side < maxSide
		if g = g.Start(); g.Err() == nil && (phoneGame || !canGrow || !headsCanMeet(g.Board())) {
			return g
		}
	}
}

// headsCanMeet reports whether two snakes could crash on their first move.
func headsCanMeet(b rules.Board) bool {
	for i, s := range b.Snakes {
		for _, other := range b.Snakes[:i] {
			dx, dy := s.Body[0].X-other.Body[0].X, s.Body[0].Y-other.Body[0].Y
			if max(dx, -dx)+max(dy, -dy) <= 2 {
				return true
			}
		}
	}
	return false
}

func (s Settings) side(r rules.Ruleset, snakes int) int {
	switch {
	case s.Size != 0:
		return s.Size
	case s.Points:
		return min(20+snakes/2*4, 34)
	case r.Classic:
		return 16 + (snakes-1)/2*2
	case snakes <= 4:
		return 11
	}
	return 19
}

// nearestSize takes the larger of two that are equally near.
func nearestSize(m maps.Map, side int) maps.Size {
	sizes := m.Sizes()
	if sizes == nil {
		return maps.Size{Width: side, Height: side}
	}
	slices.Reverse(sizes)
	gap := func(s maps.Size) int { return (s.Width-side)*(s.Width-side) + (s.Height-side)*(s.Height-side) }
	return slices.MinFunc(sizes, func(a, b maps.Size) int { return gap(a) - gap(b) })
}

// openestWay returns the direction with the longest clear run, for a person whose
// snake starts coiled on one cell. North, the rules' own choice, may be a wall.
func openestWay(b rules.Board, head snake.Point) snake.Move {
	blocked := cells.Of(&b, b.Hazards)
	for _, s := range b.Snakes {
		blocked.Add(s.Body...)
	}
	run := func(direction snake.Move) (length int) {
		for p := head.Step(direction); !blocked.Has(p); p = p.Step(direction) {
			length++
		}
		return length
	}
	directions := snake.Directions()
	return slices.MaxFunc(directions[:], func(a, b snake.Move) int { return run(a) - run(b) })
}
