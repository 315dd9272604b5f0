package room

import (
	"errors"
	"slices"

	"github.com/coil-arena/coil/internal/live"
)

// byURL is the kind of every bot that is not built in. Its URL is nobody else's business.
const byURL = "url"

func (r *Room) onBot(sender *player, cmd command) error {
	b, err := r.gate.Parse(cmd.Bot, sender.Host)
	if err != nil {
		return err
	}
	p := &player{bot: b.Seated(), botKind: cmd.Bot}
	if cmd.Name != nil {
		if p.Name, err = live.CleanName(*cmd.Name); err != nil {
			return err
		}
	}
	switch err := r.checkSeatFree(); {
	case err != nil:
		return err
	case b.Address == "":
		r.add(p)
		return nil
	case r.invited >= maxSeated:
		return errors.New("too many bots have yet to answer; wait a moment")
	}
	if err := sender.Policy.AllowBotCall(); err != nil {
		return err
	}
	p.botKind, p.seatedBy = byURL, sender
	r.invited++
	r.spawn(func() {
		err := b.Admit(r.session.Context())
		r.session.Post(func() {
			r.invited--
			p.bot = b.Seated() // now with its look
			if err := r.seatInvited(p, err); err != nil {
				sender.Send(live.EncodeError(cmd.Type, err))
			}
		})
	})
	return nil
}

func (r *Room) seatInvited(p *player, greeting error) error {
	switch {
	case !slices.Contains(r.session.Players, p.seatedBy):
		return nil
	case greeting != nil:
		return greeting
	}
	if err := r.checkSeatFree(); err != nil {
		return err
	}
	r.add(p)
	return nil
}
