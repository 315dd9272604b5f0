package store

import "context"

// SaveReview replaces a game's review, unless the game has been deleted.
func (s *Store) SaveReview(ctx context.Context, id string, version int, review []byte) error {
	_, err := s.writer.ExecContext(ctx, `INSERT INTO reviews (game, version, data) SELECT seq, $2, $3 FROM games WHERE id = $1
		ON CONFLICT (game) DO UPDATE SET version = excluded.version, data = excluded.data`, id, version, review)
	return err
}

// Review returns ErrNotFound unless the game has a review of that version.
func (s *Store) Review(ctx context.Context, id string, version int) (review []byte, err error) {
	err = s.find(ctx, &review, `SELECT data FROM reviews JOIN games ON seq = game WHERE id = $1 AND version = $2`, id, version)
	return review, err
}
