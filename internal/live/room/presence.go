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

// admit gives a guest their old player back, or a new one, and a snapshot.
func (r *Room) admit(c *client, guest live.Guest, nameErr error) {
	p := r.findPlayer(func(p *player) bool { return p.Token != "" && p.Token == guest.Token })
	arriving, expected := p == nil, r.expectedAs(guest) >= 0
	switch {
	case r.wasRemoved(guest.Token):
		c.close(byeKicked)
		return
	case arriving && r.mode == Solo && !expected && len(r.players)+len(r.expected) > 0:
		c.close(byePrivate)
		return
	case arriving && len(r.players) >= maxPresent:
		c.close(byeFull)
		return
	case arriving && guest.ReturnOnly:
		c.close(live.Busy)
		return
	}

	if !r.anyoneConnected() {
		// When the host's network drops, everyone gets the whole grace to return.
		for _, absent := range r.players {
			absent.AwaySince = time.Now()
		}
	}
	if expected {
		p = r.welcomeBack(guest)
	} else if arriving {
		p = r.add(&player{Token: guest.Token, Name: guest.Name, Color: guest.Color})
		r.startIfInstant(p)
	}
	r.dismiss(p, byeReplaced)
	p.client, p.host, p.Policy, c.player, c.was = c, guest.Host, guest.PolicyOrNone(), p, p
	p.Policy.Named(p.Name)
	r.settle()

	// The others hear what changed; the snapshot already has it.
	r.publishExcept(p)
	r.send(p, r.snapshot(p))
	if arriving && !expected && nameErr != nil {
		r.tellError(p, "profile", nameErr)
	}
}

// startIfInstant skips the lobby in the ways to play that are one click.
func (r *Room) startIfInstant(newcomer *player) {
	if r.mode == Friends || len(r.players) > 1 || len(r.expected) > 0 {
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

// dismiss ends a player's connection, if they have one. They stay in the room.
func (r *Room) dismiss(p *player, why live.Goodbye) {
	if p.client != nil {
		p.client.close(why)
		p.client, p.AwaySince, r.lastSeen = nil, time.Now(), time.Now()
	}
}

func (r *Room) anyoneConnected() bool { return r.firstConnected() != nil }

func (r *Room) firstConnected() *player {
	return r.findPlayer(func(p *player) bool { return p.client != nil })
}

// nextSweep says when to look for those who stay away, which causes no event by itself.
func (r *Room) nextSweep(seconds *time.Ticker) <-chan time.Time {
	switch {
	case !r.anyoneConnected():
		return time.After(idleLimit - time.Since(r.lastSeen))
	case r.findPlayer((*player).away) != nil:
		return seconds.C
	}
	return nil
}

// sweepAbsentees removes those who have kept the others waiting too long.
func (r *Room) sweepAbsentees() {
	for _, p := range slices.Clone(r.players) {
		if r.anyoneConnected() && p.awayFor(seatGrace) {
			r.remove(p, byeLeft)
		}
	}
}

func (r *Room) chooseOwner() {
	if r.owner == nil || r.owner.awayFor(ownerGrace) {
		if next := r.firstConnected(); next != nil {
			r.owner = next
		}
	}
}

func (r *Room) onLeave(sender *player, _ command) error {
	r.remove(sender, byeLeft)
	return nil
}
