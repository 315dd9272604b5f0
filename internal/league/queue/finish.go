package queue

import (
	"context"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/ladder"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// failedKept is how long a failed game can still be looked up.
const failedKept = 7 * 24 * time.Hour

// When a bot's last move was a fault, the wall that it then hit is not what its author must mend.
const outByTimeout, outByFault snake.Cause = "timeout", "fault"

// seatResult is how one bot fared.
type seatResult struct {
	bots.Health
	barred          bool // Coil would not dial it
	away            bool // its socket has closed
	place, timeouts int
	cause           snake.Cause
	latencies       map[int64]int // how many moves took each number of milliseconds
}

// add counts a move, and what the snake went out of by it, if anything.
func (s *seatResult) add(answer record.Seat, cause snake.Cause) {
	ms := answer.Latency.Milliseconds()
	if ms >= 100 {
		ms -= ms % 5 // fewer to store
	}
	s.Moves++
	s.latencies[ms]++
	if s.cause = cause; answer.Fault == nil {
		return
	}
	s.Faults, s.LastFault = s.Faults+1, answer.Fault
	blame := outByFault
	if answer.Fault.Kind == battlesnake.Timeout {
		s.timeouts, blame = s.timeouts+1, outByTimeout
	}
	if cause != "" {
		s.cause = blame
	}
}

// finish takes a game out of the queue, stores it and rates it, all in one transaction. The
// first step succeeds once, and only for the latest attempt, so nothing is counted twice.
func (q *Queue) finish(ctx context.Context, tx leaguedb.Tables, f *leaguedb.Fixture, e *ending) error {
	if e.failure != "" {
		return q.fail(ctx, tx, f, e)
	}
	if latest, err := tx.Fixtures.Finish(ctx, f); !latest {
		return err
	}
	if err := store.Insert(ctx, tx.Tx, e.game, e.packed); err != nil || f.Bots() == nil {
		return err
	}
	for seat, bot := range f.Bots() {
		if err := q.bots.NoteHealth(ctx, tx, bot, e.seats[seat].Health); err != nil {
			return err
		}
	}
	return insertResult(ctx, tx, f, e.game.Summary, e.seats)
}

// fail leaves a ladder unchanged. A tournament must go on, so there the bots that came have won.
func (q *Queue) fail(ctx context.Context, tx leaguedb.Tables, f *leaguedb.Fixture, e *ending) error {
	walkover := make([]seatResult, len(e.seats))
	for i, s := range e.seats {
		if walkover[i].place = 1; s.Address == "" || s.barred || s.away {
			walkover[i].place = 2
		}
		var err error
		if s.barred {
			err = q.bots.Bar(ctx, tx, f.Plan.Seats[i].Bot, s.Address)
		} else if s.away {
			err = q.bots.NoteAway(ctx, tx, f.Plan.Seats[i].Bot, s.Address)
		}
		if err != nil {
			return err
		}
	}
	if latest, err := markFailed(ctx, tx, f, e.failure); !latest || f.Tournament == 0 {
		return err
	}
	return insertResult(ctx, tx, f, store.Summary{EndedAt: time.Now()}, walkover)
}

func markFailed(ctx context.Context, tx leaguedb.Tables, f *leaguedb.Fixture, failure string) (bool, error) {
	return tx.Fixtures.Fail(ctx, f, failure, time.Now().Add(failedKept))
}

func insertResult(ctx context.Context, tx leaguedb.Tables, f *leaguedb.Fixture, summary store.Summary, seats []seatResult) error {
	result, err := tx.Results.Insert(ctx, f, summary)
	placings := make([]leaguedb.Placing, len(seats))
	for seat, s := range seats {
		placings[seat] = leaguedb.Placing{
			Result: result, Bot: f.Plan.Seats[seat].Bot, Seat: seat, Place: s.place,
			Cause: s.cause, Timeouts: s.timeouts, Faults: s.Faults, Latencies: s.latencies,
		}
	}
	if err == nil && f.Ladder != 0 {
		err = ladder.Rate(ctx, tx, f.Ladder, placings)
	}
	if err != nil {
		return err
	}
	return tx.Results.InsertPlacings(ctx, f.Ladder, placings)
}
