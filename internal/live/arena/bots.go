package arena

import (
	"runtime"
	"slices"
	"strings"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

const (
	// Bots are there to be beaten. They see little, and the longer one is, the more often it
	// fails to look where it is going: at this length, always.
	botRange    = 3
	blindLength = 250
	// A new arena plays this many turns unseen, so that its first person finds it lived in.
	warmUpTurns = 200
)

var (
	botTempers = strings.Fields("Bold Brisk Calm Dizzy Eager Fuzzy Giddy Jolly Keen Lucky Merry Nimble Plucky Quiet Sleepy Sly Swift Tiny Wily Zesty")
	botKinds   = strings.Fields("Adder Asp Boa Cobra Garter Krait Mamba Noodle Python Racer Taipan Viper")
)

func (a *arena) newBot() *player {
	a.lastPlayer++
	name := botTempers[a.chance.IntN(len(botTempers))] + " " + botKinds[a.chance.IntN(len(botKinds))]
	return &player{Member: live.Member{ID: a.lastPlayer, Name: name, Color: a.chance.IntN(live.Colors)}}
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
		a.field.AddSnake(l.snake.Body)
	}
	moves, spare := make([]snake.Move, len(a.lives)), a.spareBots()
	for seat, l := range slices.Backward(a.lives) {
		switch p := l.player; {
		case p.Connected() || !l.turns.Empty():
			moves[seat] = l.turns.Pop(a.game.Turn() + 1)
		case p.isBot() && spare > 0:
			spare--
		case !p.isBot() || a.chance.IntN(blindLength) > len(l.snake.Body):
			heading, _ := l.snake.Heading()
			moves[seat] = a.field.Steer(l.snake.Body[0], heading, botRange)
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
