package league

import (
	"bytes"
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/gamefile"
	"github.com/coil-arena/coil/internal/store"
)

// A running game reaches its watchers through the database, which is all that a worker and a
// server share. A game that nobody watches costs nothing.
const relayInterval = 200 * time.Millisecond

type relayState struct {
	encoder        *gamefile.Encoder
	unsent         bytes.Buffer
	nextTurn, part int
}

// relay writes the new turns of this process's games that are being watched.
func (l *League) relay(ctx context.Context) error {
	held := l.held.now()
	if len(held) == 0 {
		return nil
	}
	watched, err := store.Collect(ctx, l.read, scanOne[int64], `SELECT job FROM fixtures WHERE status = 'running' AND watched`)
	for _, job := range watched {
		if h := held[job]; h != nil && h.feed.Load() != nil && err == nil {
			err = l.relayGame(ctx, h)
		}
	}
	return err
}

func (l *League) relayGame(ctx context.Context, h *holding) error {
	game, _ := h.feed.Load().Now()
	// A write that seemed to fail may have been made, so it is repeated just as it was.
	if h.relayed == nil || h.relayed.unsent.Len() == 0 {
		if h.relayed == nil {
			h.relayed = &relayState{}
			h.relayed.encoder = gamefile.NewEncoder(&h.relayed.unsent, gamefile.Of(game))
		}
		for frame := range game.From(h.relayed.nextTurn) {
			h.relayed.encoder.Add(frame)
		}
		h.relayed.nextTurn = game.Last().Turn + 1
	}
	state := h.relayed
	if state.unsent.Len() == 0 {
		return nil
	}
	err := l.store.Exclusively(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO fixture_lines (fixture, attempt, part, data)
			SELECT id, attempt, $2, $3 FROM fixtures WHERE job = $1 ON CONFLICT DO NOTHING`, h.job, state.part, state.unsent.Bytes())
		return err
	})
	if err == nil {
		state.part++
		state.unsent.Reset()
	}
	return err
}
