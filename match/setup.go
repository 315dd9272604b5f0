package match

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// Setup is the kind of game that bots are to play.
type Setup struct {
	Size     maps.Size
	Ruleset  rules.Ruleset
	Map      maps.Map
	Settings maps.Settings
	Timeout  time.Duration
}

// UsualSize returns the size at which a map is played unless another is asked for.
func UsualSize(m maps.Map) maps.Size {
	if sizes := m.Sizes(); len(sizes) == 1 {
		return sizes[0]
	}
	return maps.Size{Width: 11, Height: 11}
}

// String names the rules, the map and the size.
func (s Setup) String() string {
	return fmt.Sprintf("%s rules, %s map, %v", s.Ruleset.Name, s.Map.Name(), s.Size)
}

// NewGame seats bots on a new board. The snakes' IDs follow from the seed and the
// game's number in its series, so that the logs of two runs can be compared.
func (s Setup) NewGame(bots []*Bot, seed uint64, number int) (*Game, error) {
	ids := make([]string, len(bots))
	for seat := range ids {
		ids[seat] = uuid.NewSHA1(uuid.Nil, fmt.Appendf(nil, "%d/%d/%d", seed, number, seat)).String()
	}
	return s.seat(bots, seed, game.WithSize(s.Size.Width, s.Size.Height), game.WithPlayers(ids...))
}

// Resume gives each snake of a position to the bot in its seat.
func (s Setup) Resume(bots []*Bot, seed uint64, b rules.Board, turn int) (*Game, error) {
	return s.seat(bots, seed, game.WithPosition(b, turn))
}

func (s Setup) seat(bots []*Bot, seed uint64, board ...game.Option) (*Game, error) {
	g := game.New(append(board, game.WithRuleset(s.Ruleset), game.WithMap(s.Map), game.WithMapSettings(s.Settings), game.WithSeed(seed))...).Start()
	if g.Err() != nil {
		return nil, g.Err()
	}
	players := make([]record.Player, len(bots))
	for seat, b := range bots {
		players[seat] = b.Player
	}
	return &Game{Header: record.Describe(uuid.NewString(), g, s.Timeout, players), Start: g, Bots: bots}, nil
}
