package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/players/tunnel"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

const (
	// longestPause is how long a game waits after a turn while live ticks are late.
	longestPause = time.Second
	// A game that lasts this many turns is drawn among the living.
	maxTurns = 2000
)

// errStop ends a game early, and is no error of the attempt.
var errStop = errors.New("the game stops here")

// ending is how an attempt ended: with a game, or else with a failure that another would share.
type ending struct {
	game    *store.Game
	packed  []byte
	failure string
	seats   []seatResult
	cleanUp []func() // the last first
}

// play returns an error if the game was broken off, and should be played again.
func (q *Queue) play(ctx context.Context, held *holding) (e *ending, err error) {
	e = &ending{seats: make([]seatResult, len(held.Plan.Seats))}
	if panicked := panics.Run(func() { err = q.attempt(ctx, held, e) }); panicked != nil {
		q.config.Log.Error("a panic ended a queued game", "game", held.ID, "panic", panicked)
		e.failure, err = "Coil itself failed in this game", nil
	}
	return e, err
}

func (q *Queue) attempt(ctx context.Context, held *holding, e *ending) error {
	defer q.dialer.Meter.Start()()
	defer func() {
		for _, step := range slices.Backward(e.cleanUp) {
			step()
		}
	}()

	seated, err := q.seatPlayers(ctx, held.Fixture, e)
	if err != nil || e.failure != "" {
		return err
	}
	g, err := newGame(ctx, &held.Plan, seated)
	if err != nil {
		e.failure = err.Error()
		return ctx.Err()
	}
	g.Header.ID, g.MaxTurns = held.ID, g.Start.Turn()+maxTurns
	g.Header.Source = map[store.Kind]string{store.Match: "custom", store.Ladder: "arena", store.Tournament: "tournament"}[held.Kind()]
	g.Sequential = held.Plan.Thinkers > 1 // so that it has one processor at a time
	return q.playOut(ctx, g, held, e)
}

func (q *Queue) playOut(ctx context.Context, g *match.Game, held *holding, e *ending) error {
	first, began, rated := record.First(g.Start), time.Now(), held.Kind() != store.Match
	encoder := coilfile.NewEncoder(&held.transcript, gamefile.Of(record.New(g.Header, first)))
	encoder.Add(first)

	last, err := g.Play(ctx, func(frame record.Frame) error {
		// A game gives way only between turns, where that costs no bot its time to think.
		q.config.Gauge.GiveWay(ctx, longestPause)
		for seat := range e.seats {
			answer, mine := &frame.Seats[seat], &e.seats[seat]
			if mine.cause != "" {
				continue
			}
			// That is Coil's refusal and no move of the bot's, so the game does not count.
			if rated && answer.Fault != nil && errors.Is(answer.Fault, outbound.ErrPrivate) {
				mine.barred, e.failure = true, g.Header.Players[seat].Name+" is on a network that is not allowed"
			}
			if answer.Fault != nil && sandbox.IsServersFault(answer.Fault) {
				return answer.Fault
			}
			mine.add(*answer, frame.Board.Snakes[seat].State.Cause)
			if answer.Fault != nil && tunnel.IsAddress(mine.Address) && isAway(ctx, g.Players[seat], answer.Fault, mine.cause) {
				mine.away, e.failure = true, g.Header.Players[seat].Name+" lost its connection"
			}
			answer.Fault = fault.Public(answer.Fault)
		}
		if encoder.Add(frame); e.failure != "" || !rated && !held.Plan.ByHost && time.Since(began) > q.config.GuestGameLimit {
			return errStop
		}
		return nil
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case e.failure != "":
		return nil
	case err != nil && !errors.Is(err, errStop):
		return err
	}
	result, places := match.Judge(g.Header.Ruleset, last, match.SurvivorsDraw)
	for seat, place := range places {
		e.seats[seat].place = place
	}
	err = encoder.End(&result)
	e.game = &store.Game{Summary: store.Summarize(held.ID, held.Kind(), &g.Header, first.Turn, last, &result)}
	e.packed = coilfile.Pack(held.transcript.now())
	return err
}

// isAway tells a connected bot that has gone from one that is slow. A laptop whose lid is closed only
// falls silent, so one that goes out by a timeout is asked whether it is there.
func isAway(ctx context.Context, p match.Player, failed *battlesnake.Fault, out snake.Cause) bool {
	if out != outByTimeout {
		return failed.Kind == battlesnake.Unreachable
	}
	const patience = 5 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := p.Greet(ctx)
	return fault.IsDown(err) || fault.IsTimeout(err)
}
