// Package humanlike is a scripted player that fails as people do: it sees the board late, supposes
// that rivals go straight on, looks only so far for dead ends, and fumbles keys.
//
// It plays the weak rivals of stages and parties, and stands in for people when those are tuned.
package humanlike

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Skill is how well a player sees and presses.
type Skill struct {
	// Delay is how old the board is that it decides on.
	Delay time.Duration
	// Lookahead is how many cells it explores for a dead end. 0 is all of them.
	Lookahead int
	// Late and Missed are the shares of its keys that come a turn late, and not at all.
	Late, Missed float64
	// Idle is the share of turns on which it does not think of food.
	Idle float64
	// Greedy takes food that is near without a look at what comes after.
	Greedy bool
	// Hunts cuts rivals off.
	Hunts bool
}

// The scripted players that games are tuned with.
var (
	Casual  = Skill{Delay: 250 * time.Millisecond, Lookahead: 25, Late: 0.05, Missed: 0.02}
	Careful = Skill{Delay: 200 * time.Millisecond, Late: 0.005, Missed: 0.002}
)

// Levels are the bots that a room offers by name.
var Levels = map[string]Skill{
	"easy":   {Delay: 350 * time.Millisecond, Lookahead: 8, Late: 0.08, Missed: 0.02, Idle: 0.5, Greedy: true},
	"normal": {Delay: 250 * time.Millisecond, Lookahead: 25, Late: 0.03, Missed: 0.01, Idle: 0.15},
	"hard":   {Hunts: true},
}

// Player steers one snake. It remembers the last few turns, so it plays one game at a time.
type Player struct {
	skill  Skill
	chance *rand.Rand

	turn    int
	past    []memory // oldest first
	delayed snake.Move
	ground  ground
	boosts  bool
}

// memory is a turn's board, and the way that the player meant to go from it.
type memory struct {
	board rules.Board
	own   snake.Snake
	meant snake.Move
}

// New returns a player whose slips follow from the seed.
func New(skill Skill, seed uint64) *Player {
	return &Player{skill: skill, chance: rand.New(rand.NewPCG(seed, 0))}
}

// Move returns the way that its snake goes on this turn, in a game with ticks of that length.
func (p *Player) Move(at bot.Position, tick time.Duration) snake.Move {
	own := at.Board.Snakes[at.Seat]
	if at.Turn != p.turn+1 { // a new game, or a new life
		p.past, p.delayed = nil, snake.Forward
	}
	p.turn, p.past = at.Turn, append(p.past, memory{board: at.Board, own: own})
	// A key has until the next tick, so that much of the delay costs nothing.
	behind := int(max(float64(p.skill.Delay)/float64(tick)-1, 0) + p.chance.Float64())
	if keep := int(p.skill.Delay/tick) + 2; len(p.past) > keep {
		p.past = slices.Delete(p.past, 0, len(p.past)-keep)
	}
	believed := p.ground.imagine(at.Ruleset, p.past[max(len(p.past)-1-behind, 0):])
	meant := p.choose(believed)
	p.past[len(p.past)-1].meant = meant

	heading, _ := believed.Heading()
	actual, _ := own.Heading()
	move := p.press(meant, meant != heading).From(actual)
	if actual != snake.Forward && move == snake.Backward.From(actual) {
		return actual // a game ignores such a key
	}
	return move
}

// Boosts reports whether its last move was one of a chase, in which speed would help.
func (p *Player) Boosts() bool { return p.boosts }

// press returns the key that arrives on this turn, if any.
func (p *Player) press(way snake.Move, turns bool) snake.Move {
	key := snake.Forward
	if turns {
		key = way
	}
	roll := p.chance.Float64()
	switch earlier := p.delayed; {
	case earlier != snake.Forward:
		p.delayed = key
		return earlier
	case roll < p.skill.Missed:
		return snake.Forward
	case roll < p.skill.Missed+p.skill.Late:
		p.delayed = key
		return snake.Forward
	}
	return key
}
