package room

import (
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

const (
	// How long a dropped connection keeps the room's ownership, and its seat and snake.
	ownerGrace = 10 * time.Second
	seatGrace  = 30 * time.Second

	botsAtFirst = 3
)

// admit gives a guest their old player back, or a new one.
func (r *Room) admit(guest live.Guest, p *player) (*player, live.Goodbye) {
	arriving, expected := p == nil, r.expectedAs(guest) >= 0
	switch {
	case r.wasRemoved(guest.Token):
		return nil, byeKicked
	case arriving && r.mode.forOne() && !expected && len(r.session.Players)+len(r.expected) > 0:
		return nil, byePrivate
	case arriving && len(r.session.Players) >= maxPresent:
		return nil, byeFull
	case arriving && guest.ReturnOnly:
		return nil, live.Busy
	}

	if !r.anyoneConnected() {
		// When the host's network drops, everyone gets the whole grace to return.
		for _, absent := range r.session.Players {
			absent.AwaySince = time.Now()
		}
	}
	if expected {
		p = r.welcomeBack(guest)
	} else if arriving {
		p = r.add(&player{Member: live.Member{Token: guest.Token, Name: guest.Name, Color: guest.Color}})
		r.startIfInstant(p)
	}
	p.Wear = guest.Wear
	return p, live.Goodbye{}
}

// startIfInstant skips the lobby in the ways to play that are one click.
func (r *Room) startIfInstant(newcomer *player) {
	if r.mode.hasLobby() || len(r.session.Players) > 1 || len(r.expected) > 0 {
		return
	}
	if r.opening != nil {
		r.seatRivals(newcomer)
	} else if r.mode == Bots {
		for range botsAtFirst {
			_ = r.onBot(newcomer, command{Bot: "simple"}) // a small map seats fewer
		}
	}
	r.startMatch()
}

func (r *Room) anyoneConnected() bool { return r.firstConnected() != nil }

func (r *Room) firstConnected() *player {
	return r.session.Find(func(p *player) bool { return p.Connected() })
}

// nextSweep says when to look for those who stay away, which causes no event by itself.
func (r *Room) nextSweep(seconds *time.Ticker) <-chan time.Time {
	switch {
	case !r.anyoneConnected() && r.scoreAtRisk():
		return time.After(scoreGrace)
	case !r.anyoneConnected():
		return time.After(idleLimit - time.Since(r.lastSeen))
	case r.session.Find((*player).away) != nil:
		return seconds.C
	}
	return nil
}

// sweepAbsentees removes those who have kept the others waiting too long.
func (r *Room) sweepAbsentees() {
	if !r.anyoneConnected() && r.scoreAtRisk() {
		r.keepSoFar()
	}
	for _, p := range slices.Clone(r.session.Players) {
		if r.anyoneConnected() && p.awayFor(seatGrace) {
			r.remove(p, byeLeft)
		}
	}
}

// chooseOwner passes a screen that only watches over, as nobody may be sitting at it.
func (r *Room) chooseOwner() {
	vacant := r.owner == nil || r.owner.awayFor(ownerGrace)
	if !vacant && !r.caretaker {
		return
	}
	if next := r.session.Find(func(p *player) bool { return p.Connected() && !p.sitsOut }); next != nil {
		r.owner, r.caretaker = next, false
	} else if next := r.firstConnected(); vacant && next != nil {
		r.owner, r.caretaker = next, true
	}
}

func (r *Room) onLeave(sender *player, _ command) error {
	r.remove(sender, byeLeft)
	return nil
}
