package arena

import (
	"slices"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

const (
	// awayLimit is how long a dropped connection keeps its place and its snake.
	awayLimit = 10 * time.Second
	// idleLimit is how long a person may send nothing but pings.
	idleLimit = 90 * time.Second
)

var (
	byeLeft     = live.Goodbye{Code: "left", Message: "You left the arena."}
	byeClosed   = live.Goodbye{Code: "closed", Message: "The server has closed the arena."}
	byeReplaced = live.Goodbye{Code: "replaced", Message: "You opened the arena in another tab."}
	byeIdle     = live.Goodbye{Code: "idle", Message: "You had not played for a while, so your place was freed."}
)

// readmit gives a guest their player back, if they have one here.
func (a *arena) readmit(c *client, guest live.Guest) bool {
	i := slices.IndexFunc(a.people, func(p *player) bool { return p.Token == guest.Token })
	if i >= 0 {
		a.connect(c, a.people[i], guest)
	}
	return i >= 0
}

// admit gives a guest a player and a snake, if there is a place.
func (a *arena) admit(c *client, guest live.Guest) bool {
	if a.readmit(c, guest) { // two tabs can open at once
		return true
	}
	if len(a.people) >= a.terms.Places {
		return false
	}
	a.lastPlayer++
	p := &player{
		ID: a.lastPlayer, Name: live.FreeName(guest.Name, a.namesTaken()), Color: min(max(guest.Color, 0), live.Colors-1),
		Token: guest.Token, actedAt: time.Now(),
	}
	if len(a.people) == 0 {
		a.wake()
	}
	a.people, a.waiting = append(a.people, p), append(a.waiting, p)
	if a.connect(c, p, guest); c.nameErr != nil {
		p.send(live.EncodeError("profile", c.nameErr))
	}
	return true
}

func (a *arena) namesTaken() func(name string) bool {
	names := make(map[string]bool, len(a.people))
	for _, p := range a.people {
		names[strings.ToLower(p.Name)] = true
	}
	return func(name string) bool { return names[strings.ToLower(name)] }
}

func (a *arena) connect(c *client, p *player, guest live.Guest) {
	returned := p.Policy != nil
	p.dismiss(byeReplaced)
	p.client, p.Policy, c.player, c.was = c, guest.PolicyOrNone(), p, p
	p.Policy.Named(p.Name)
	p.send(live.Encode("snapshot", map[string]any{
		"you": p.ID, "name": p.Name, "color": p.Color, "playing": a.playing(p), "returned": returned,
		"arena": a.number, "side": a.terms.Side, "sight": viewMargin, "tickMs": tickLength.Milliseconds(), "chat": a.chat,
	}))
}

func (a *arena) playing(p *player) bool { return p.life != nil || slices.Contains(a.waiting, p) }

func (a *arena) dropAbsentees() {
	for _, p := range slices.Clone(a.people) {
		if time.Since(p.actedAt) >= idleLimit || p.client == nil && time.Since(p.AwaySince) >= awayLimit {
			a.remove(p, byeIdle)
		}
	}
}

// remove takes a person out. Their snake goes with the next turn.
func (a *arena) remove(p *player, why live.Goodbye) {
	p.dismiss(why)
	a.endLife(p)
	same := func(other *player) bool { return other == p }
	a.people, a.waiting = slices.DeleteFunc(a.people, same), slices.DeleteFunc(a.waiting, same)
}
