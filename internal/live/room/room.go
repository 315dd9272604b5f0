// Package room runs live games: players, their key presses, the clock and chat.
//
// It knows no rule of snake, and nothing of HTTP: a connection is a
// [live.Socket] that takes and gives the messages of docs/protocol.md. One goroutine
// owns each room, and never waits for a client or a bot.
package room

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/daily"
)

const (
	inboxSize = 64
	keysSize  = 16
	// idleLimit is how long a room stays open with nobody connected.
	idleLimit = 10 * time.Minute
)

// Room is one live room.
type Room struct {
	code    string
	mode    Mode
	session *live.Session[*player, command]
	running atomic.Bool    // whether a round is, or its countdown
	tasks   sync.WaitGroup // calls to bots

	*services

	// The rest belongs to the goroutine in run.
	settings  Settings
	opening   *opening         // nil for rounds that are dealt afresh
	challenge *daily.Challenge // of the latest round, in a daily room
	owner     *player
	caretaker bool // the owner only watches, and was the only one there
	lastID    int
	invited   int // bots that have yet to answer their greeting
	removed   []removal
	restored  bool           // after a restart
	expected  []parkedPlayer // people from before it, who have yet to come back
	phase     phase
	round     *round // nil in the lobby
	paidFor   *round // while it is running
	refund    func()
	alarm     *time.Timer
	told      told
	lastSeen  time.Time // when somebody was last connected

	checkpointed []byte // the state that the directory has
	leaving      bool   // it is about to be handed over
}

// Code returns the room's short code.
func (r *Room) Code() string { return r.code }

// Mode returns what the room was opened for.
func (r *Room) Mode() Mode { return r.mode }

func newRoom(ctx context.Context, code string, mode Mode, settings Settings, services *services) *Room {
	r := &Room{
		code:     code,
		mode:     mode,
		services: services,
		settings: settings,
		phase:    phase{name: lobby},
		alarm:    time.NewTimer(0),
		lastSeen: time.Now(),
	}
	r.session = live.NewSession(ctx, hooks{r}, live.Config{InboxSize: inboxSize, KeysSize: keysSize, Replaced: byeReplaced, Panicked: services.panicked})
	r.alarm.Stop()
	return r
}

// run is the room's goroutine. It returns when the room is idle or its context ends.
func (r *Room) run() {
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	for r.anyoneConnected() || time.Since(r.lastSeen) < idleLimit {
		var action func()
		select {
		case action = <-r.session.Actions:
		case <-r.alarm.C:
			action = r.onAlarm
		case <-r.nextSweep(seconds):
			action = r.sweepAbsentees
		case <-r.session.Context().Done():
			return
		}
		if !r.lease.Await(r.session.Context()) {
			return
		}
		began := time.Now()
		if r.anyoneConnected() {
			r.lastSeen = began
		}
		r.session.TakeKeys()
		action()
		r.settle()
		r.prepareTurn()
		r.publish()
		r.leaveIfBetweenRounds()
		if r.round != nil {
			r.round.clock.Spend(time.Since(began))
		}
	}
}

// settle draws the consequences of whatever has just happened, so that no
// command has to remember them.
func (r *Room) settle() {
	r.seatWatchers()
	r.chooseOwner()
	if !r.anyoneConnected() {
		r.pause()
	}
	r.startIfVoted()
	r.tickIfAllHaveMoved()
	r.seatLatecomers() // last, so that clients hear of them before the next tick
}

// prepareTurn starts what the coming turn needs.
func (r *Room) prepareTurn() {
	r.payForBots()
	r.askBots()
	r.noteTicking()
	r.running.Store(r.phase.name == countdown && !r.phase.until.IsZero() || r.phase.name == playing)
}
