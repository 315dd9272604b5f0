package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/live"
)

// add brings a new player in, seated if there is a seat. Their name and colour
// are wishes.
func (r *Room) add(p *player) *player {
	r.lastID++
	p.ID, p.Name, p.watching = r.lastID, live.FreeName(p.Name, func(name string) bool { return r.session.NameTaken(name, nil) }), true
	p.Color = min(max(p.Color, 0), maxSeated-1)
	r.session.Players = append(r.session.Players, p)
	r.seatWatchers()
	return p
}

// remove takes a player out of the room, with anyone on their keyboard.
func (r *Room) remove(p *player, why live.Goodbye) {
	r.unseat(p)
	if p.Dismiss(why); p.removed != nil {
		p.removed()
	}
	r.session.Players = slices.DeleteFunc(r.session.Players, func(other *player) bool { return other == p })
	if r.owner == p {
		r.owner = nil
	}
	if r.people() == 0 {
		r.toLobby("")
	}
}

func (r *Room) unseat(p *player) {
	p.watching = true
	if partner := r.partnerOf(p); partner != nil {
		r.remove(partner, byeLeft)
	}
	r.forfeit(p)
}

func (r *Room) partnerOf(p *player) *player {
	return r.session.Find(func(other *player) bool { return other.keyboardOf == p })
}

func (r *Room) seated() []*player {
	return slices.DeleteFunc(slices.Clone(r.session.Players), func(p *player) bool { return p.watching })
}

// people counts those who have, or may regain, a connection of their own.
func (r *Room) people() int {
	n := 0
	for _, p := range r.session.Players {
		if p.Token != "" {
			n++
		}
	}
	return n
}

// seatWatchers gives seats to those who wait, in order of arrival. Between
// rounds, a bot gives up its own.
func (r *Room) seatWatchers() {
	for {
		p := r.session.Find((*player).wantsSeat)
		if p == nil {
			return
		}
		if len(r.seated()) >= r.settings.Seats {
			seatedBot := r.session.Find(func(other *player) bool { return other.bot != nil })
			if seatedBot == nil || r.underway() {
				return
			}
			r.remove(seatedBot, byeLeft)
		}
		for next := 0; r.colorTaken(p.Color, p); next++ {
			p.Color = next
		}
		p.watching = false
	}
}

func (r *Room) checkSeatFree() error {
	switch {
	case len(r.seated()) >= r.settings.Seats && r.opening != nil:
		return errors.New("every snake of this position has a player; remove one first")
	case len(r.seated()) >= r.settings.Seats && r.settings.Seats < maxSeated:
		return fmt.Errorf("the map %s seats only %d", r.settings.Map, r.settings.Seats)
	case len(r.seated()) >= maxSeated:
		return fmt.Errorf("all %d seats are taken", maxSeated)
	case len(r.session.Players) >= maxPresent:
		return errors.New(byeFull.Message)
	}
	return nil
}

func (r *Room) onShare(sender *player, _ command) error {
	switch {
	case r.partnerOf(sender) != nil:
		return errors.New("two people already share your keyboard")
	case sender.watching:
		return errors.New("take a seat before you share your keyboard")
	}
	if err := r.checkSeatFree(); err != nil {
		return err
	}
	r.add(&player{keyboardOf: sender})
	return nil
}

func (r *Room) onWatch(sender *player, _ command) error {
	sender.sitsOut = true
	r.unseat(sender)
	return nil
}

func (r *Room) onPlay(sender *player, _ command) error {
	sender.sitsOut = false
	return nil
}
