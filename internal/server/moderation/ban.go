package moderation

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/server/visitor"
	"github.com/coil-arena/coil/internal/store"
)

// NewBan names a person, or else addresses.
type NewBan struct {
	Person      int64  `json:"person,omitempty" minimum:"1" doc:"The ID of one of the people, whose browser is to be banned"`
	WithAddress bool   `json:"withAddress,omitempty" doc:"Ban their address too, and so all who share it"`
	Addresses   string `json:"addresses,omitempty" maxLength:"60" doc:"In place of a person: an address, or a range such as 203.0.113.0/24"`
}

// ErrBadBan wraps the errors of a ban that the host can put right.
var ErrBadBan = errors.New("nobody was banned")

// Ban takes those whom it names out of their games, and keeps them out.
func (m *Moderator) Ban(ctx context.Context, wish NewBan) (store.Ban, error) {
	ban, err := m.draft(ctx, wish)
	if err != nil {
		return ban, fmt.Errorf("%w: %w", ErrBadBan, err)
	}
	if ban.ID, err = m.store.AddBan(ctx, ban); err != nil {
		return ban, err
	}
	return ban, m.spread(ctx)
}

func (m *Moderator) draft(ctx context.Context, wish NewBan) (ban store.Ban, err error) {
	ban.Since = time.Now().UTC().Truncate(time.Millisecond)
	var addresses netip.Prefix
	switch {
	case (wish.Person == 0) == (wish.Addresses == ""):
		return ban, errors.New("give either a person or addresses")
	case wish.Person == 0:
		if addresses, err = visitor.ParseRange(wish.Addresses); err != nil {
			return ban, err
		}
	default:
		who, err := m.find(ctx, wish.Person)
		if err != nil {
			return ban, err
		}
		if ban.Guest, ban.Name = who.Guest, who.Name; !wish.WithAddress {
			if who.Guest == "" {
				err = errors.New("they use no browser, so only their address can be banned")
			}
			return ban, err
		}
		addresses = visitor.AddressOf(who.IP)
	}
	if addresses.Addr().IsLoopback() {
		return ban, errors.New("that address is the server's own computer; behind a proxy, start it with --trusted-proxy to see people's addresses")
	}
	ban.Addresses = visitor.Describe(addresses)
	return ban, nil
}

func (m *Moderator) find(ctx context.Context, id int64) (who sighting, err error) {
	all := m.sightings(ctx)
	switch i := slices.IndexFunc(all, func(s sighting) bool { return s.ID == id }); {
	case i < 0:
		return who, fmt.Errorf("person %d is no longer listed", id)
	case all[i].Host:
		return who, errors.New("that is the host")
	default:
		return all[i], nil
	}
}

// Lift reports whether there was such a ban.
func (m *Moderator) Lift(ctx context.Context, id int64) (bool, error) {
	lifted, err := m.store.LiftBan(ctx, id)
	if err != nil {
		return false, err
	}
	return lifted, m.spread(ctx)
}
