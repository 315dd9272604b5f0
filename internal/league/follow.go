package league

import (
	"context"
	"errors"
	"time"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/record"
)

const followInterval = relayInterval / 2

// Follow returns a running game, whichever process plays it. The feed grows until ctx ends, and
// closes with no result if the attempt is broken off. For a game that has not begun it waits
// as long as patience allows. If the game is not in the queue, the error is [ErrNotPending].
func (l *League) Follow(ctx context.Context, id string, patience time.Duration) (*record.Feed, error) {
	for began, marked := time.Now(), false; ; marked = true {
		f, err := l.findFixture(ctx, id)
		switch {
		case err != nil:
			return nil, err
		case f.status == Failed:
			return nil, refuse(Conflict, "the game could not be played: %s", f.failure)
		case !marked:
			if _, err := l.store.Writer().ExecContext(ctx, `UPDATE fixtures SET watched = TRUE WHERE id = $1 AND NOT watched`, id); err != nil {
				return nil, err
			}
		}
		w := &watcher{League: l, id: id, attempt: f.attempt}
		if err := w.readOn(ctx); err != nil {
			return nil, err
		}
		if w.feed != nil {
			go w.follow(ctx)
			return w.feed, nil
		}
		if time.Since(began) > patience {
			return nil, refuse(Conflict, "the game has not begun yet")
		}
		if !sleep(ctx, followInterval) {
			return nil, ctx.Err()
		}
	}
}

// watcher turns the relayed lines of one attempt back into a feed.
type watcher struct {
	*League
	id             string
	attempt, parts int
	decoder        gamefile.Decoder
	feed           *record.Feed
}

func (w *watcher) readOn(ctx context.Context) error {
	parts, err := store.Collect(ctx, w.read, scanOne[[]byte],
		`SELECT data FROM fixture_lines WHERE fixture = $1 AND attempt = $2 AND part >= $3 ORDER BY part`, w.id, w.attempt, w.parts)
	for _, part := range parts {
		game, err := w.decoder.Add(part)
		if err != nil {
			return err
		}
		if w.parts++; game == nil {
			continue
		}
		if w.feed == nil {
			w.feed = record.NewFeed(record.New(game.Header, game.First()))
		}
		w.catchUpWith(game)
	}
	return err
}

func (w *watcher) catchUpWith(game *record.Record) {
	shown, _ := w.feed.Now()
	for frame := range game.From(shown.Last().Turn + 1) {
		w.feed.Add(frame)
	}
}

// follow sits out errors of the database.
func (w *watcher) follow(ctx context.Context) {
	for sleep(ctx, followInterval) {
		switch f, err := w.findFixture(ctx, w.id); {
		case errors.Is(err, ErrNotPending):
			if w.finishFromStore(ctx) {
				return
			}
		case err != nil:
		case f.attempt != w.attempt || f.status == Failed:
			w.feed.Close(nil)
			return
		default:
			_ = w.readOn(ctx)
		}
	}
}

// finishFromStore reports whether it closed the feed.
func (w *watcher) finishFromStore(ctx context.Context) bool {
	stored, err := w.store.Load(ctx, w.id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return false
	}
	var result *record.Result
	if shown, _ := w.feed.Now(); err == nil {
		// A later attempt may have been stored, and gone another way.
		if same, _ := stored.At(shown.Last().Turn); same.Board.String() == shown.Last().Board.String() {
			w.catchUpWith(stored.Record)
			result = stored.Result
		}
	}
	w.feed.Close(result)
	return true
}
