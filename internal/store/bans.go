package store

import (
	"context"
	"database/sql"
	"time"
)

// Ban keeps out a guest, a range of addresses, or both.
type Ban struct {
	ID int64 `json:"id"`
	// Guest is the fingerprint of a cookie.
	Guest     string    `json:"-"`
	Addresses string    `json:"addresses,omitempty" doc:"Left out for a ban of one browser"`
	Name      string    `json:"name,omitempty" doc:"What they were called at the time"`
	Since     time.Time `json:"since"`
}

// HouseRules are what the host has decided.
type HouseRules struct {
	Chat bool  `json:"chat" doc:"Whether people may chat"`
	Bans []Ban `json:"bans" doc:"The latest first"`
}

// HouseRules returns them as they stand.
func (s *Store) HouseRules(ctx context.Context) (rules HouseRules, err error) {
	if err := s.reader.QueryRowContext(ctx, `SELECT chat FROM house_rules`).Scan(&rules.Chat); err != nil {
		return rules, err
	}
	rules.Bans, err = Collect(ctx, s.reader, func(rows *sql.Rows, b *Ban) error {
		var ms int64
		err := rows.Scan(&b.ID, &b.Guest, &b.Addresses, &b.Name, &ms)
		b.Since = time.UnixMilli(ms).UTC()
		return err
	}, `SELECT id, guest, addresses, name, since_ms FROM bans ORDER BY id DESC`)
	return rules, err
}

// SetChat switches chat on or off.
func (s *Store) SetChat(ctx context.Context, on bool) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE house_rules SET chat = $1`, on)
	return err
}

// AddBan returns the ban's ID. One that is there already is renewed.
func (s *Store) AddBan(ctx context.Context, b Ban) (id int64, err error) {
	err = s.writer.QueryRowContext(ctx, `INSERT INTO bans (guest, addresses, name, since_ms) VALUES ($1, $2, $3, $4)
		ON CONFLICT (guest, addresses) DO UPDATE SET name = excluded.name, since_ms = excluded.since_ms RETURNING id`,
		b.Guest, b.Addresses, b.Name, b.Since.UnixMilli()).Scan(&id)
	return id, err
}

// LiftBan reports whether there was such a ban.
func (s *Store) LiftBan(ctx context.Context, id int64) (bool, error) {
	result, err := s.writer.ExecContext(ctx, `DELETE FROM bans WHERE id = $1`, id)
	if err != nil {
		return false, err
	}
	lifted, err := result.RowsAffected()
	return lifted > 0, err
}
