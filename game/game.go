// Package game is one whole game of snake as a value: it starts, updates a turn
// at a time, keeps score and ends.
//
// Every method returns a new Game, so calls chain and old turns stay valid. The
// package has no clock and no I/O, and does not know who makes the moves.
package game

import (
	"fmt"
	"slices"
	"time"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Game is a game at one turn. Make one with [New].
//
// A call that fails returns the game as it was, with [Game.Err] set. Later calls
// on that value do nothing, so a chain needs only one check.
type Game struct {
	config  *config
	board   rules.Board
	tallies []tally // by seat, like board.Snakes
	terrain maps.State
	twisted *twisted // nil without [WithTwists]
	turn    int
	started bool
	alone   bool // it started with one snake
	over    bool
	err     error
}

// New returns a game that has not started. With no options it is classic, on an
// 8×8 standard map with nothing on it, with seed 0 and ticks of 100 ms.
func New(options ...Option) Game {
	c := newConfig(options)
	return Game{
		config:  c,
		board:   c.board,
		tallies: make([]tally, len(c.board.Snakes)),
		terrain: c.gameMap.Begin(c.ruleset, *c.settings, c.seed),
		turn:    c.firstTurn,
		err:     c.validate(),
	}
}

// Start seats the players that have no snake yet at the map's start positions,
// and lays the first food unless some was placed. A started game is unchanged.
func (g Game) Start() Game {
	if g.err != nil || g.started {
		return g
	}
	terrain, board, err := g.setUp()
	if err != nil {
		return g.fail(err)
	}
	g.tallies = slices.Concat(g.tallies, make([]tally, len(board.Snakes)-len(g.tallies)))
	if g.config.twists != nil {
		board.Food = g.board.Food // and not the map's
	}
	if g.terrain, g.board = terrain, board; g.config.twists != nil {
		g.startTwists()
	}
	g.started, g.alone = true, len(board.Snakes) == 1
	g.over = g.decided()
	return g
}

func (g *Game) setUp() (maps.State, rules.Board, error) {
	waiting := g.unseated()
	switch {
	case !g.config.resumed:
		return g.terrain.Setup(g.board, waiting)
	case len(waiting) > 0:
		return g.terrain, g.board, fmt.Errorf("the position has no snake for %q", waiting[0])
	}
	terrain, err := g.terrain.Resume(g.board)
	return terrain, g.board, err
}

// Update plays one turn, and starts the game first if need be. moves[i] is the
// move of Board().Snakes[i]; a missing one is forward. A game that is over is
// unchanged.
func (g Game) Update(moves ...snake.Move) Game {
	g.update(moves, nil)
	return g
}

// update allocates if the buffer is nil.
func (g *Game) update(moves []snake.Move, buffer *Buffer) {
	if !g.started {
		*g = g.Start()
	}
	if g.err != nil || g.over {
		return
	}
	if buffer != nil {
		buffer.tallies, buffer.bodies = append(buffer.tallies[:0], g.tallies...), buffer.bodies[:0]
		g.tallies = buffer.tallies
	}
	snakes, food := g.board.Snakes, g.board.Food
	if g.turn++; g.twisted != nil {
		g.playTwisted(moves, buffer)
		g.over = g.decided()
		return
	}
	if g.config.arena {
		g.turnInArena(moves, buffer)
	} else {
		g.board = buffer.turn(g.config.ruleset, g.board, moves)
	}
	g.keepScore(snakes, food, buffer != nil)
	switch {
	case g.config.endless:
		crashed := func(seat int) bool { return g.tallies[seat].diedOn == g.turn }
		g.payBounties(crashed)
		g.grow(snakes, buffer)
		g.dropRemains(crashed)
	case g.config.party != nil:
		g.playParty()
	}
	g.terrain, g.board = g.terrain.AdvanceInto(buffer.forTerrain(), g.board, g.turn)
	g.over = g.decided()
}

func (g *Game) decided() bool {
	if g.config.party != nil {
		return g.started && g.partyOver()
	}
	r := g.config.ruleset
	r.Solo = r.Solo || g.alone
	return g.started && !g.config.endless && r.Over(g.board)
}

func (g Game) fail(err error) Game {
	g.err = err
	return g
}

// Err returns the first error of the calls that made this game.
func (g Game) Err() error { return g.err }

// Board returns the position. Its slices are shared, so treat them as read-only.
func (g Game) Board() rules.Board { return g.board }

// Ruleset returns the rules that the game is played by.
func (g Game) Ruleset() rules.Ruleset { return g.config.ruleset }

// Map returns the map that the game is played on.
func (g Game) Map() maps.Map { return g.config.gameMap }

// MapSettings returns how often the map acts.
func (g Game) MapSettings() maps.Settings { return *g.config.settings }

// Seed returns the seed of the game's chance.
func (g Game) Seed() uint64 { return g.config.seed }

// Turn returns the number of turns played, counting any before a saved position.
func (g Game) Turn() int { return g.turn }

// Elapsed returns the turns played times the tick length.
func (g Game) Elapsed() time.Duration { return time.Duration(g.turn) * g.config.tick }

// Over reports whether the game has ended, from the very turn that decides it.
func (g Game) Over() bool { return g.over }

// Leader returns the ID of the longest living snake, and false if none lives or
// the longest are tied. Once the game is over, the leader is its winner. In a
// [Party] it is the player with the most points, or the best of the team that has the most.
func (g Game) Leader() (string, bool) {
	if g.config.party != nil {
		return g.partyLeader()
	}
	leader, longest, unique := "", 0, false
	for _, s := range g.board.Snakes {
		switch {
		case s.Eliminated() || len(s.Body) < longest:
		case len(s.Body) == longest:
			leader, unique = "", false
		default:
			leader, longest, unique = s.ID, len(s.Body), true
		}
	}
	return leader, unique
}

// seat returns the index of a player's snake, or -1.
func (g *Game) seat(id string) int {
	return slices.IndexFunc(g.board.Snakes, func(s snake.Snake) bool { return s.ID == id })
}
