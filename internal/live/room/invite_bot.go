package room

import (
	"cmp"
	"errors"
	"slices"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/humanlike"
	"github.com/coil-arena/coil/match"
)

// byURL is the kind of every bot that is not built in. Its URL is nobody else's business.
const byURL = "url"

func (r *Room) onBot(sender *player, cmd command) (err error) {
	p := &player{botKind: cmd.Bot}
	if cmd.Name != nil {
		if p.Name, err = live.CleanName(*cmd.Name); err != nil {
			return err
		}
	}
	switch {
	case r.mode == Stage:
		return errStageRivals
	case players.IsURL(cmd.Bot):
		return r.invite(sender, p, cmd)
	}
	if p.bot, err = r.builtIn(cmd.Bot); err != nil {
		return err
	}
	if err = r.checkSeatFree(); err == nil {
		r.add(p)
	}
	return err
}

func (r *Room) builtIn(name string) (match.Player, error) {
	if skill, ok := humanlike.Levels[name]; ok {
		return humanlike.Seated(name, skill), nil
	}
	b, err := r.gate.Parse(name, false)
	if err != nil {
		return nil, err
	}
	return b.Seated(), nil
}

// invite seats a bot behind a URL, once it has answered.
func (r *Room) invite(sender, p *player, cmd command) error {
	b, err := r.gate.Parse(cmd.Bot, sender.Host)
	if err = cmp.Or(err, r.checkSeatFree()); err != nil {
		return err
	}
	if r.invited >= maxSeated {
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
