package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/coil-arena/coil/internal/server/secret"
)

// parkingLimit is how long a room waits for its people.
const parkingLimit = 24 * time.Hour

// ParkRooms keeps the states of rooms, by their codes, and forgets those that nobody came back to.
func (s *Store) ParkRooms(ctx context.Context, states map[string][]byte, now time.Time) error {
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		for code, state := range states {
			_, err := tx.ExecContext(ctx, `INSERT INTO parked_rooms (code, parked_ms, state) VALUES ($1, $2, $3)
				ON CONFLICT (code) DO UPDATE SET parked_ms = excluded.parked_ms, state = excluded.state`,
				secret.Fingerprint(code), now.UnixMilli(), string(state))
			if err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM parked_rooms WHERE parked_ms < $1`, now.Add(-parkingLimit).UnixMilli())
		return err
	})
}

// TakeRoom returns the state of a parked room to the first who asks, and otherwise nil.
func (s *Store) TakeRoom(ctx context.Context, code string, now time.Time) (state []byte, err error) {
	// A wrong code should not have to wait for the writer.
	err = s.reader.QueryRowContext(ctx, `SELECT 1 FROM parked_rooms WHERE code = $1 AND parked_ms >= $2`,
		secret.Fingerprint(code), now.Add(-parkingLimit).UnixMilli()).Scan(new(int))
	if err == nil {
		err = s.writer.QueryRowContext(ctx, `DELETE FROM parked_rooms WHERE code = $1 RETURNING state`, secret.Fingerprint(code)).Scan(&state)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return state, err
}
