package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// Setup is a kind of game. Start from [NewSetup] or [NamedSetup], and change what you need.
type Setup struct {
	Size     maps.Size
	Ruleset  rules.Ruleset
	Map      maps.Map
	Settings maps.Settings
	// Timeout is the time for each move.
	Timeout time.Duration
}

const usualSide, usualTimeout = 11, 500 * time.Millisecond

// NewSetup returns the defaults for a ruleset and a map: the hazard damage that the map is meant
// for, the map's only size or else 11×11, the usual food, and 500 ms a move.
func NewSetup(r rules.Ruleset, m maps.Map) Setup {
	r.HazardDamage = m.HazardDamage()
	return Setup{Ruleset: r, Map: m, Settings: maps.DefaultSettings(r), Timeout: usualTimeout}.WithSize(0, 0)
}

// NamedSetup is [NewSetup] by names. An empty one is "standard".
func NamedSetup(ruleset, gameMap string) (Setup, error) {
	r, rulesErr := rules.Named(cmp.Or(ruleset, "standard"))
	m, mapErr := maps.Named(cmp.Or(gameMap, "standard"))
	return NewSetup(r, m), cmp.Or(rulesErr, mapErr)
}

// WithSize fills in a side that is 0: from the map's only size, or else the other side, or else with 11.
func (s Setup) WithSize(width, height int) Setup {
	side := cmp.Or(width, height, usualSide)
	usual := maps.Size{Width: side, Height: side}
	if sizes := s.Map.Sizes(); len(sizes) == 1 {
		usual = sizes[0]
	}
	s.Size = maps.Size{Width: cmp.Or(width, usual.Width), Height: cmp.Or(height, usual.Height)}
	return s
}

// String names the rules, the map and the size.
func (s Setup) String() string {
	return fmt.Sprintf("%s rules, %s map, %v", s.Ruleset.Name, s.Map.Name(), s.Size)
}

// Options returns the setup as options of [game.New].
func (s Setup) Options() []game.Option {
	return []game.Option{game.WithSize(s.Size.Width, s.Size.Height), game.WithRuleset(s.Ruleset), game.WithMap(s.Map), game.WithMapSettings(s.Settings)}
}

// Check returns what would keep that many snakes from starting.
func (s Setup) Check(snakes int) error {
	if err := s.checkTable(snakes); err != nil {
		return err
	}
	return game.New(append(s.Options(), game.WithPlayers(snakeIDs(0, snakes)...))...).Start().Err()
}

func (s Setup) checkTable(snakes int) error {
	switch {
	case s.Timeout <= 0:
		return fmt.Errorf("the timeout is %v, but must be positive", s.Timeout)
	case snakes < 1:
		return errors.New("a game needs at least one player")
	}
	return nil
}

// NewGame seats players on a new board. Options come after the setup's own, so that
// [game.WithPosition] gives each snake of a position to the player in its seat.
func (s Setup) NewGame(seed uint64, players []Player, options ...game.Option) (*Game, error) {
	if seat := slices.Index(players, nil); seat >= 0 {
		return nil, fmt.Errorf("the player in seat %d is nil", seat)
	}
	if err := s.checkTable(len(players)); err != nil {
		return nil, err
	}
	options = slices.Concat(s.Options(), []game.Option{game.WithSeed(seed)}, options)
	g := game.New(options...)
	if len(g.Board().Snakes) == 0 {
		g = game.New(slices.Insert(options, 0, game.WithPlayers(snakeIDs(seed, len(players))...))...)
	}
	g = g.Start()
	switch {
	case g.Err() != nil:
		return nil, g.Err()
	case len(g.Board().Snakes) != len(players):
		return nil, fmt.Errorf("there are %d players for %d snakes", len(players), len(g.Board().Snakes))
	}
	names := make([]record.Player, len(players))
	for seat, p := range players {
		names[seat] = p.Profile().Player
	}
	return &Game{Header: record.Describe(uuid.NewString(), g, s.Timeout, names), Start: g, Players: players}, nil
}

// snakeIDs follow from the seed, so that the logs of two runs can be compared.
func snakeIDs(seed uint64, snakes int) []string {
	ids := make([]string, snakes)
	for seat := range ids {
		ids[seat] = uuid.NewSHA1(uuid.Nil, fmt.Appendf(nil, "%d/0/%d", seed, seat)).String()
	}
	return ids
}
