package arena

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/crowdbot"
	"github.com/coil-arena/coil/snake"
)

const (
	// One bot in this many is bold, and carries a bounty of that many parts.
	botsPerBounty, bountyParts = 30, 40
	// A new arena plays this many turns unseen, so that its first person finds it lived in.
	warmUpTurns = 200
)

var (
	// Bots are there to be beaten: each takes some turns to notice that its way has been cut.
	botDrivers = []crowdbot.Driver{{Sight: 3, Reaction: 2}, {Sight: 3, Reaction: 3}, {Sight: 4, Reaction: 2}}
	boldDriver = crowdbot.Driver{Sight: 6, Reaction: 1, Bold: true}
	// standIn steers for a person who is away.
	standIn = crowdbot.Driver{Sight: 3}

	botTempers = strings.Fields("Bold Brisk Calm Dizzy Eager Fuzzy Giddy Jolly Keen Lucky Merry Nimble Plucky Quiet Sleepy Sly Swift Tiny Wily Zesty")
	botKinds   = strings.Fields("Adder Asp Boa Cobra Garter Krait Mamba Noodle Python Racer Taipan Viper")
)

func (a *arena) newBot() *player {
	a.lastPlayer++
	name := botTempers[a.chance.IntN(len(botTempers))] + " " + botKinds[a.chance.IntN(len(botKinds))]
	p := &player{Member: live.Member{ID: a.lastPlayer, Name: name, Color: a.chance.IntN(live.Colors)}, driver: botDrivers[a.chance.IntN(len(botDrivers))]}
	bounties := 0
	for _, l := range a.lives {
		if l.player.driver.Bold && l.death == nil {
			bounties++
		}
	}
	if bounties < (a.terms.Bots-len(a.session.Players))/botsPerBounty {
		p.driver = boldDriver
	}
	return p
}

// spareBots is negative while there are too few.
func (a *arena) spareBots() int {
	bots := 0
	for _, l := range a.lives {
		if l.player.isBot() && l.death == nil {
			bots++
		}
	}
	return bots - max(a.terms.Bots-len(a.session.Players), 0)
}

// gatherMoves steers the bots, and the snakes of people who are away. When people have taken
// their places, the newest bots go straight on until they crash, which looks better than vanishing.
func (a *arena) gatherMoves() []snake.Move {
	a.field.Clear(snake.Point{}, a.terms.Side, a.terms.Side)
	a.field.AddFood(a.game.Board().Food)
	for _, l := range a.lives {
		a.field.AddMover(l.snake.Body, l.pace())
	}
	a.moves = slices.Grow(a.moves[:0], len(a.lives))[:len(a.lives)]
	moves, spare := a.moves, a.spareBots()
	clear(moves)
	for seat, l := range slices.Backward(a.lives) {
		switch p := l.player; {
		case p.Connected() || !l.turns.Empty():
			moves[seat] = l.turns.Pop(a.game.Turn() + 1)
		case p.isBot() && spare > 0:
			spare--
		default:
			l.boost = false // its person is away
			moves[seat] = a.field.Drive(l.snake, cmp.Or(p.driver, standIn))
		}
	}
	return moves
}

func (a *arena) warmUp() {
	for range warmUpTurns {
		a.playTurn()
		a.startLives()
		runtime.Gosched() // for other games' ticks
	}
}
