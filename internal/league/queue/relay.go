package queue

import (
	"context"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// RelayInterval is how often to call [Queue.Relay]. A running game reaches its watchers through the database, which is all that a worker and a
// server share. A game that nobody watches costs nothing.
const RelayInterval = 200 * time.Millisecond

// transcript is a running game's record, in Coil's format. Each write is a whole line. As bytes
// it costs the collector nothing, where the frames of hundreds of games would stall them all.
type transcript struct {
	mu    sync.Mutex
	lines []byte
}

func (t *transcript) Write(line []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lines = append(t.lines, line...)
	return len(line), nil
}

func (t *transcript) now() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lines
}

// relayed is how much of a transcript is in the database, in bytes, and how much is on its way.
type relayed struct{ parts, sent, sending int }

// Relay writes the new turns of this process's games that are being watched.
func (q *Queue) Relay(ctx context.Context) error {
	held := q.held.now()
	if len(held) == 0 {
		return nil
	}
	watched, err := q.db.Read.Fixtures.Watched(ctx)
	for _, job := range watched {
		if h := held[job]; h != nil && err == nil {
			err = q.relayGame(ctx, h)
		}
	}
	return err
}

func (q *Queue) relayGame(ctx context.Context, h *holding) error {
	lines, r := h.transcript.now(), &h.relayed
	// A write that seemed to fail may have been made, so it is repeated just as it was.
	if r.sending == r.sent {
		r.sending = len(lines)
	}
	if r.sending == r.sent {
		return nil
	}
	err := q.db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		return tx.Fixtures.AddLines(ctx, h.Job, r.parts, lines[r.sent:r.sending])
	})
	if err == nil {
		r.parts, r.sent = r.parts+1, r.sending
	}
	return err
}
