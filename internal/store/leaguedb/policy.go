package leaguedb

import (
	"context"

	"github.com/coil-arena/coil/internal/league/model"
)

// Policy is who may enter a bot, and at which private addresses.
type Policy struct {
	Entry, InviteHash, Networks string
	// Workshop lets others than the host run code.
	Workshop bool
}

// Policies is the table league, which has one row.
type Policies struct{ conn }

// Create reports whether the league is new.
func (t Policies) Create(ctx context.Context) (bool, error) {
	return t.reaches(ctx, `INSERT INTO league (id, entry, invite, networks) VALUES (1, $1, '', '') ON CONFLICT DO NOTHING`, model.EntryOpen)
}

// Get returns the policy.
func (t Policies) Get(ctx context.Context) (p Policy, err error) {
	err = t.QueryRowContext(ctx, `SELECT entry, invite, networks, workshop FROM league`).Scan(&p.Entry, &p.InviteHash, &p.Networks, &p.Workshop)
	return p, err
}

// Save replaces the policy.
func (t Policies) Save(ctx context.Context, p Policy) error {
	return t.exec(ctx, `UPDATE league SET entry = $1, invite = $2, networks = $3, workshop = $4`, p.Entry, p.InviteHash, p.Networks, p.Workshop)
}

// Admits reports whether entry is open, or the token is that of a bot's owner.
func (t Policies) Admits(ctx context.Context, tokenHash string) (may bool, err error) {
	err = t.QueryRowContext(ctx, `SELECT entry = $1 OR EXISTS (SELECT 1 FROM bots WHERE token = $2) FROM league`, model.EntryOpen, tokenHash).Scan(&may)
	return may, err
}
