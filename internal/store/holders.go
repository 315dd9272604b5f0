package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/server/secret"
)

// RoomHolder returns the ID of the server that holds a room, which is "" for one that is parked.
func (s *Store) RoomHolder(ctx context.Context, code string) (server string, exists bool, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce(server, '') FROM parked_rooms WHERE code = $1 AND (server IS NOT NULL OR parked_ms >= $2)`,
		secret.Fingerprint(code), time.Now().Add(-parkingLimit).UnixMilli()).Scan(&server)
	if errors.Is(err, sql.ErrNoRows) {
		return "", false, nil
	}
	return server, err == nil, err
}

// ClaimRoom gives a code to a server, unless another holds it. The state is empty if no room has had the code.
func (s *Store) ClaimRoom(ctx context.Context, code, server string) (state []byte, claimed bool, err error) {
	now := time.Now()
	err = s.writer.QueryRowContext(ctx, `INSERT INTO parked_rooms AS room (code, parked_ms, state, server) VALUES ($1, $2, '', $3)
		ON CONFLICT (code) DO UPDATE SET server = $3, parked_ms = $2, state = CASE WHEN room.server IS NULL AND room.parked_ms < $4 THEN '' ELSE room.state END
		WHERE room.server IS NULL OR room.server = $3 RETURNING state`,
		secret.Fingerprint(code), now.UnixMilli(), server, now.Add(-parkingLimit).UnixMilli()).Scan(&state)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, false, nil
	}
	return state, err == nil, err
}

// RoomChange is news of a room from its holder.
type RoomChange struct {
	Code string
	// State is nil for a room that has closed for good.
	State []byte
	// Release parks it, for any server to claim.
	Release bool
}

// ChangeRooms takes at most one change for each room. It returns the codes of those that the server
// means to keep, but does not hold.
func (s *Store) ChangeRooms(ctx context.Context, server string, changes []*RoomChange) (lost []string, err error) {
	var closed, codes, states []string
	var released []bool
	for _, c := range changes {
		if code := secret.Fingerprint(c.Code); c.State == nil {
			closed = append(closed, code)
		} else {
			codes, states, released = append(codes, code), append(states, string(c.State)), append(released, c.Release)
		}
	}
	written, err := Collect(ctx, s.writer, func(rows *sql.Rows, code *string) error { return rows.Scan(code) },
		`WITH closed AS (DELETE FROM parked_rooms WHERE server = $1 AND code = ANY($3::text[]))
		INSERT INTO parked_rooms AS room (code, parked_ms, state, server)
		SELECT code, $2::bigint, state, CASE WHEN NOT released THEN $1 END FROM unnest($4::text[], $5::text[], $6::boolean[]) AS change (code, state, released)
		ON CONFLICT (code) DO UPDATE SET parked_ms = excluded.parked_ms, state = excluded.state, server = excluded.server WHERE room.server = $1
		RETURNING code`, server, time.Now().UnixMilli(), closed, codes, states, released)
	if err != nil {
		return nil, err
	}
	slices.Sort(written)
	for _, c := range changes {
		if _, held := slices.BinarySearch(written, secret.Fingerprint(c.Code)); !held && c.State != nil && !c.Release {
			lost = append(lost, c.Code)
		}
	}
	return lost, nil
}

// ForgetParkedRooms deletes those that nobody came back to.
func (s *Store) ForgetParkedRooms(ctx context.Context) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM parked_rooms WHERE server IS NULL AND parked_ms < $1`, time.Now().Add(-parkingLimit).UnixMilli())
	return err
}

// ArenaHolders returns the IDs of the servers that hold an arena.
func (s *Store) ArenaHolders(ctx context.Context) (byNumber map[int]string, err error) {
	byNumber = map[int]string{}
	_, err = Collect(ctx, s.reader, func(rows *sql.Rows, number *int) error {
		var server string
		err := rows.Scan(number, &server)
		byNumber[*number] = server
		return err
	}, `SELECT number, server FROM arenas`)
	return byNumber, err
}

// ClaimArena gives an arena's number to a server, unless another holds it.
func (s *Store) ClaimArena(ctx context.Context, number int, server string) (claimed bool, err error) {
	err = s.writer.QueryRowContext(ctx, `INSERT INTO arenas (number, server) VALUES ($1, $2)
		ON CONFLICT (number) DO UPDATE SET server = arenas.server RETURNING server = $2`, number, server).Scan(&claimed)
	return claimed, err
}
