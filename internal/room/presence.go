package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/plain"
)

const (
	// How long a dropped connection keeps the room's ownership, and its seat and snake.
	ownerGrace = 10 * time.Second
	seatGrace  = 30 * time.Second

	botsAtFirst = 3
)

// admit gives a guest their old player back, or a new one, and a snapshot.
func (r *Room) admit(c *Client, guest Guest) {
	p := r.findPlayer(func(p *player) bool { return p.token != "" && p.token == guest.Token })
	arriving := p == nil
	switch {
	case r.kicked[guest.Token]:
		c.close(byeKicked)
		return
	case arriving && r.mode == Solo && len(r.players) > 0:
		c.close(byePrivate)
		return
	case arriving && len(r.players) >= maxPresent:
		c.close(byeFull)
		return
	}

	var nameErr error
	if arriving {
		if guest.Name != "" {
			guest.Name, nameErr = plain.Clean("name", guest.Name, maxName)
		}
		p = r.add(&player{token: guest.Token, name: guest.Name, color: guest.Color, chatBudget: rate.NewLimiter(chatsPerSecond, chatBurst)})
		r.startIfInstant(p)
	}
	r.dismiss(p, byeReplaced)
	p.client, p.host, c.player = c, guest.Host, p
	r.settle()

	// The others hear what changed; the snapshot already has it.
	r.publishExcept(p)
	r.send(p, r.snapshot(p))
	if nameErr != nil {
		r.tellError(p, "profile", nameErr)
	}
}

// startIfInstant skips the lobby in the ways to play that are one click.
func (r *Room) startIfInstant(newcomer *player) {
	if r.mode == Friends || len(r.players) > 1 {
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
func (r *Room) dismiss(p *player, why Goodbye) {
	if p.client != nil {
		p.client.close(why)
		p.client, p.awaySince, r.lastSeen = nil, time.Now(), time.Now()
	}
}

func (r *Room) anyoneConnected() bool { return r.firstConnected() != nil }

func (r *Room) firstConnected() *player {
	return r.findPlayer(func(p *player) bool { return p.client != nil })
}

// sweepAbsentees removes those who have kept the others waiting too long.
func (r *Room) sweepAbsentees() {
	waitedFor := r.anyoneConnected()
	for _, p := range slices.Clone(r.players) {
		if !waitedFor {
			// When the host's network drops, everyone gets the whole grace to return.
			p.awaySince = time.Now()
		} else if p.awayFor(seatGrace) {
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
