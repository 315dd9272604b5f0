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

// readmit takes only a guest who has a player here.
func readmit(_ live.Guest, known *player) (*player, live.Goodbye) { return known, live.Goodbye{} }

// admit gives a guest a player and a snake, if there is a place.
func (a *arena) admit(guest live.Guest, known *player) (*player, live.Goodbye) {
	if known != nil || len(a.session.Players) >= a.terms.Places { // two tabs can open at once
		return known, live.Goodbye{}
	}
	a.lastPlayer++
	p := &player{actedAt: time.Now()}
	p.Wear = guest.Wear
	p.ID, p.Token, p.Name, p.Color = a.lastPlayer, guest.Token, live.FreeName(guest.Name, a.namesTaken()), min(max(guest.Color, 0), live.Colors-1)
	if len(a.session.Players) == 0 {
		a.wake()
	}
	a.session.Players, a.waiting = append(a.session.Players, p), append(a.waiting, p)
	return p, live.Goodbye{}
}

func (a *arena) namesTaken() func(name string) bool {
	names := make(map[string]bool, len(a.session.Players))
	for _, p := range a.session.Players {
		names[strings.ToLower(p.Name)] = true
	}
	return func(name string) bool { return names[strings.ToLower(name)] }
}

func (a *arena) playing(p *player) bool { return p.life != nil || slices.Contains(a.waiting, p) }

func (a *arena) dropAbsentees() {
	for _, p := range slices.Backward(a.session.Players) { // removing moves only later ones
		if time.Since(p.actedAt) >= idleLimit || !p.Connected() && time.Since(p.AwaySince) >= awayLimit {
			a.remove(p, byeIdle)
		}
	}
}

// remove takes a person out. Their snake goes with the next turn.
func (a *arena) remove(p *player, why live.Goodbye) {
	p.Dismiss(why)
	a.endLife(p)
	same := func(other *player) bool { return other == p }
	a.session.Players, a.waiting = slices.DeleteFunc(a.session.Players, same), slices.DeleteFunc(a.waiting, same)
}
