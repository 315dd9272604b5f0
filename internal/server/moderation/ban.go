package moderation

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/server/secret"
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
	ban, err := m.draft(wish)
	if err != nil {
		return ban, fmt.Errorf("%w: %w", ErrBadBan, err)
	}
	if ban.ID, err = m.store.AddBan(ctx, ban); err != nil {
		return ban, err
	}
	return ban, m.refresh(ctx)
}

func (m *Moderator) draft(wish NewBan) (ban store.Ban, err error) {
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
		var who Arrival
		if who, ban.Name, err = m.find(wish.Person); err != nil {
			return ban, err
		}
		if who.Token != "" {
			ban.Guest = secret.Fingerprint(who.Token)
		}
		if !wish.WithAddress {
			if who.Token == "" {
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

func (m *Moderator) find(id int64) (who Arrival, name string, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	visits := m.visits()
	switch i := slices.IndexFunc(visits, func(v *Visit) bool { return v.id == id }); {
	case i < 0:
		return who, "", fmt.Errorf("person %d is no longer listed", id)
	case visits[i].arrival.Host:
		return who, "", errors.New("that is the host")
	default:
		return visits[i].arrival, visits[i].name, nil
	}
}

// Lift reports whether there was such a ban.
func (m *Moderator) Lift(ctx context.Context, id int64) (bool, error) {
	lifted, err := m.store.LiftBan(ctx, id)
	if err != nil {
		return false, err
	}
	return lifted, m.refresh(ctx)
}
