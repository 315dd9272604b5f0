package game

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Option is a choice given to [New].
type Option func(*config)

// config never changes once New returns, so all turns of a game share it.
type config struct {
	board    rules.Board
	ruleset  rules.Ruleset
	gameMap  maps.Map
	settings *maps.Settings
	seed     uint64
	players  []string
	tick     time.Duration
	endless  bool
	arena    bool
	party    *party
	twists   []Twist // not nil after [WithTwists]

	resumed   bool
	firstTurn int
}

// WithSize sets the board's width and height, each from 1 to [rules.MaxSide].
func WithSize(width, height int) Option {
	return func(c *config) { c.board.Width, c.board.Height = width, height }
}

// WithBoard starts from a copy of a position, which also sets the size.
func WithBoard(b rules.Board) Option {
	b.Snakes, b.Food, b.Hazards = slices.Clone(b.Snakes), slices.Clone(b.Food), slices.Clone(b.Hazards)
	for i := range b.Snakes {
		b.Snakes[i].Body = slices.Clone(b.Snakes[i].Body)
	}
	return func(c *config) { c.board = b }
}

// WithPosition takes up a game in the middle: it is [WithBoard] on that turn,
// and starting it lays no first food or hazards.
func WithPosition(b rules.Board, turn int) Option {
	withBoard := WithBoard(b)
	return func(c *config) {
		withBoard(c)
		c.resumed, c.firstTurn = true, turn
	}
}

// WithRuleset sets the rules.
func WithRuleset(r rules.Ruleset) Option { return func(c *config) { c.ruleset = r } }

// WithMap sets the map.
func WithMap(m maps.Map) Option { return func(c *config) { c.gameMap = m } }

// WithMapSettings replaces [maps.DefaultSettings].
func WithMapSettings(s maps.Settings) Option { return func(c *config) { c.settings = &s } }

// WithSeed sets the seed. The same seed and moves give the same game.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithPlayers names the snakes, in seat order.
func WithPlayers(ids ...string) Option {
	ids = slices.Clone(ids)
	return func(c *config) { c.players = ids }
}

// WithTick sets how much [Game.Elapsed] grows in a turn.
func WithTick(tick time.Duration) Option { return func(c *config) { c.tick = tick } }

// Endless makes a game that never finishes, and turns dead bodies into food.
// Those drive out the oldest food beyond the map's minimum, one for 32 cells or 100, whichever is most.
func Endless() Option { return func(c *config) { c.endless = true } }

func newConfig(options []Option) *config {
	c := &config{
		board:   rules.Board{Width: 8, Height: 8},
		ruleset: rules.Classic(),
		gameMap: maps.Standard(),
		tick:    100 * time.Millisecond,
	}
	for _, option := range options {
		option(c)
	}
	if c.has(Walls) {
		c.ruleset.HazardDamage = snake.MaxHealth
	}
	if c.settings == nil {
		c.settings = new(maps.DefaultSettings(c.ruleset))
	}
	return c
}

func (c *config) validate() error {
	b := c.board
	switch {
	case min(b.Width, b.Height) < 1 || max(b.Width, b.Height) > rules.MaxSide:
		return fmt.Errorf("the board is %d×%d, but each side must be from 1 to %d", b.Width, b.Height, rules.MaxSide)
	case c.firstTurn < 0:
		return fmt.Errorf("the turn is %d, but cannot be negative", c.firstTurn)
	case c.tick <= 0:
		return fmt.Errorf("the tick is %v, but must be positive", c.tick)
	case c.party != nil && (c.party.length <= 0 || c.endless):
		return errors.New("a party needs a length, and cannot be endless")
	case c.gameMap.Name() == "":
		return errors.New("the map is the zero Map; get one from package maps")
	}
	var seated []string
	points := slices.Concat(b.Food, b.Hazards)
	for _, s := range b.Snakes {
		seated = append(seated, s.ID)
		if s.Alive() {
			if len(s.Body) == 0 {
				return fmt.Errorf("snake %q has no body", s.ID)
			}
			points = append(points, s.Body...)
		}
	}
	if i := slices.IndexFunc(points, func(p snake.Point) bool { return !b.Contains(p) }); i >= 0 {
		return offBoard(b, points[i])
	}
	return errors.Join(c.checkTwists(), checkUnique(c.players), checkUnique(seated))
}

func checkUnique(ids []string) error {
	seen := map[string]bool{}
	for _, id := range ids {
		if seen[id] {
			return fmt.Errorf("two snakes have the ID %q", id)
		}
		seen[id] = true
	}
	return nil
}
