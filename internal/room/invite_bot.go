package room

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/coil-arena/coil/internal/match"
	"github.com/coil-arena/coil/internal/outbound"
	"github.com/coil-arena/coil/internal/spell"
)

// byURL is the kind of every bot that is not built in. Its URL is nobody else's business.
const byURL = "url"

// builtIn leaves out the expert's limits, which would let a guest spend the server's time and memory.
var builtIn = []string{"random", "simple", "expert:easy", "expert:medium", "expert:full", "expert"}

// transports keep their connections apart, so that a guest cannot use one that the host opened.
type transports struct{ host, guest http.RoundTripper }

var errHostOnly = errors.New(`only the host may seat a bot at a private or local address; if that is you, open the host's link that "coil serve" printed, and come back`)

func (r *Room) onBot(sender *player, cmd command) error {
	transport := r.transports.guest
	if sender.host {
		transport = r.transports.host
	}
	if !match.IsURL(cmd.Bot) && !slices.Contains(builtIn, cmd.Bot) {
		return fmt.Errorf("%w (a bot may also be a URL)", spell.Unknown("bot", cmd.Bot, builtIn))
	}
	b, err := match.Parse(cmd.Bot, transport)
	if err != nil {
		return err
	}
	p := &player{bot: b, botKind: cmd.Bot}
	if cmd.Name != nil {
		if p.name, err = cleanText("name", *cmd.Name, maxName); err != nil {
			return err
		}
	}
	switch err := r.checkSeatFree(); {
	case err != nil:
		return err
	case b.URL() == "":
		r.add(p)
		return nil
	case r.invited >= maxSeated:
		return errors.New("too many bots have yet to answer; wait a moment")
	}
	p.botKind, p.seatedBy = byURL, sender
	r.invited++
	r.tasks.Go(func() {
		err := b.Greet(r.ctx, 0)
		r.post(func() {
			r.invited--
			if err := r.seatInvited(p, err); err != nil {
				r.tellError(sender, cmd.Type, err)
			}
		})
	})
	return nil
}

// seatInvited takes only what has answered as a Battlesnake, so that a room cannot be
// made to post to just any site.
func (r *Room) seatInvited(p *player, greeting error) error {
	switch {
	case !slices.Contains(r.players, p.seatedBy):
		return nil
	case errors.Is(greeting, outbound.ErrPrivate):
		return errHostOnly
	case greeting != nil:
		return fmt.Errorf("the bot at %s %w", p.bot.URL(), greeting)
	}
	if err := r.checkSeatFree(); err != nil {
		return err
	}
	r.add(p)
	return nil
}
