// Package arena runs endless games on large boards, which anyone may join at any time.
//
// It knows no rule of snake, and nothing of HTTP: a connection is a [live.Socket] that
// takes and gives the messages of docs/protocol.md. One goroutine owns each arena, and
// never waits for a client.
package arena

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/crowdbot"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/snake"
)

const (
	tickLength     = 125 * time.Millisecond
	turnsPerSecond = int(time.Second / tickLength)
	// Remains drive out old food at this level, so each meal is replaced and no part of the board goes bare.
	cellsPerFood = 32
	inboxSize    = 1024
)

// Terms are what all the arenas of a hub are like.
type Terms struct {
	// Side is in cells.
	Side int
	// Places is how many people an arena holds.
	Places int
	// Bots is how many play while there is nobody. Each person takes the place of one.
	Bots int
	// Seed, unless 0, makes their chance repeat.
	Seed uint64
}

// UsualTerms are those of a server.
var UsualTerms = Terms{Side: 240, Places: 500, Bots: 180}

// Score is the length that one of a person's snakes reached.
type Score struct {
	Token, Name string
	Length      int
}

// services are what arenas use of the world outside.
type services struct {
	terms    Terms
	keep     func(Score)
	gauge    *overload.Gauge
	panicked func(error)
	lease    *live.Lease
}

type arena struct {
	number  int
	session *live.Session[*player, command] // its players are the people
	services

	// The rest belongs to the goroutine in run.
	game       game.Game // lies in one of the buffers, as do the bodies of lives
	buffers    [2]game.Buffer
	moves      []snake.Move
	lives      []*life   // in the order of the game's snakes, which is that of their IDs
	waiting    []*player // for a snake
	lastPlayer int
	lastLife   int

	clock  live.Clock
	alarm  *time.Timer // stopped while it sleeps
	chance *rand.Rand
	field  crowdbot.Field
	scene  scene
	ticks  tickDraft
	scores scoresDraft
}

func newArena(ctx context.Context, number int, s services) *arena {
	side, seed := s.terms.Side, cmp.Or(s.terms.Seed, rand.Uint64())
	a := &arena{
		number: number, services: s,
		game: game.New(
			game.Arena(), game.WithSize(side, side), game.WithTick(tickLength), game.WithSeed(seed),
			game.WithMapSettings(maps.Settings{MinimumFood: side * side / cellsPerFood}),
		).Start(),
		chance: rand.New(rand.NewPCG(seed, 0)),
		alarm:  time.NewTimer(0), scene: newScene(side),
	}
	a.session = live.NewSession(ctx, hooks{a}, live.Config{
		InboxSize: inboxSize, KeysSize: inboxSize, Replaced: byeReplaced, ChatLimit: rate.NewLimiter(chatsPerSecond, chatBurst), Panicked: s.panicked,
	})
	a.session.KeysWait.Store(true)
	a.alarm.Stop()
	return a
}

// run is the arena's goroutine. With nobody in, it has no timer and costs no time.
func (a *arena) run() {
	for {
		select {
		case action := <-a.session.Actions:
			if !a.lease.Await(a.session.Context()) {
				return
			}
			a.session.TakeKeys()
			action()
		case <-a.alarm.C:
			if !a.lease.Await(a.session.Context()) {
				return
			}
			// A key that has come by now counts for this turn.
			for range len(a.session.Actions) {
				a.session.TakeKeys()
				(<-a.session.Actions)()
			}
			a.session.TakeKeys()
			a.tick()
		case <-a.session.Context().Done():
			return
		}
	}
}

func (a *arena) wake() {
	a.clock = live.StartClock(a.gauge)
	a.alarm.Reset(0)
}

func (a *arena) tick() {
	a.alarm.Reset(a.clock.Tick(tickLength))
	onTheSecond := a.game.Turn()%turnsPerSecond == 0
	if onTheSecond {
		a.dropAbsentees()
	}
	a.playTurn()
	a.showTurn()
	if onTheSecond {
		a.showScores()
	}
	a.startLives()
	if len(a.session.Players) == 0 {
		a.alarm.Stop()
	}
}
