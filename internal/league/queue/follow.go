package queue

import (
	"context"
	"errors"
	"time"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/record"
)

const followInterval = RelayInterval / 2

// Follow returns a running game, whichever process plays it. The feed grows until ctx ends, and
// closes with no result if the attempt is broken off. For a game that has not begun it waits
// as long as patience allows. If the game is not in the queue, the error is [ErrNotPending].
func (q *Queue) Follow(ctx context.Context, id string, patience time.Duration) (*feed.Feed, error) {
	for began, marked := time.Now(), false; ; marked = true {
		f, err := q.find(ctx, id)
		switch {
		case err != nil:
			return nil, err
		case f.Status == model.Failed:
			return nil, model.Refuse(model.Conflict, "the game could not be played: %s", f.Failure)
		case !marked:
			if err := q.db.Write.Fixtures.Watch(ctx, id); err != nil {
				return nil, err
			}
		}
		w := &watcher{Queue: q, id: id, attempt: f.Attempt}
		if err := w.readOn(ctx); err != nil {
			return nil, err
		}
		if w.feed != nil {
			go w.follow(ctx)
			return w.feed, nil
		}
		if time.Since(began) > patience {
			return nil, model.Refuse(model.Conflict, "the game has not begun yet")
		}
		if !overload.Sleep(ctx, followInterval) {
			return nil, ctx.Err()
		}
	}
}

// watcher turns the relayed lines of one attempt back into a feed.
type watcher struct {
	*Queue
	id             string
	attempt, parts int
	decoder        coilfile.Decoder
	feed           *feed.Feed
}

func (w *watcher) readOn(ctx context.Context) error {
	parts, err := w.db.Read.Fixtures.Lines(ctx, w.id, w.attempt, w.parts)
	for _, part := range parts {
		game, err := w.decoder.Add(part)
		if err != nil {
			return err
		}
		if w.parts++; game == nil {
			continue
		}
		if w.feed == nil {
			w.feed = feed.New(record.New(game.Header, game.First()))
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
	for overload.Sleep(ctx, followInterval) {
		switch f, err := w.find(ctx, w.id); {
		case errors.Is(err, ErrNotPending):
			if w.finishFromStore(ctx) {
				return
			}
		case err != nil:
		case f.Attempt != w.attempt || f.Status == model.Failed:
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
