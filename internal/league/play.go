package league

import (
	"context"
	"errors"
	"time"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

// longestPause is how long a game waits after a turn while live ticks are late.
const longestPause = time.Second

// ending is how an attempt ended: with a game, or else with a failure that another would share.
type ending struct {
	game    *store.Game
	packed  []byte
	failure string
	seats   []showing
}

// play returns an error if the game was broken off, and should be played again.
func (l *League) play(ctx context.Context, held *holding) (e *ending, err error) {
	e = &ending{seats: make([]showing, len(held.plan.Seats))}
	if panicked := panics.Run(func() { err = l.attempt(ctx, held, e) }); panicked != nil {
		l.config.Log.Error("a panic ended a queued game", "game", held.id, "panic", panicked)
		e.failure, err = "Coil itself failed in this game", nil
	}
	return e, err
}

func (l *League) attempt(ctx context.Context, held *holding, e *ending) error {
	ctx, release := l.meter.Attach(ctx)
	defer release()

	bots, err := l.seatBots(ctx, held.fixture, e)
	if err != nil || e.failure != "" {
		return err
	}
	g, err := held.plan.newGame(ctx, bots)
	if err != nil {
		e.failure = err.Error()
		return ctx.Err()
	}
	g.Header.ID, g.MaxTurns = held.id, g.Start.Turn()+maxTurns
	g.Header.Source = map[store.Kind]string{store.Match: "custom", store.Ladder: "arena", store.Tournament: "tournament"}[held.kind()]
	g.Sequential, g.Processors = held.plan.Thinkers > 1, l.processors // the game has one at a time
	if held.kind() == store.Match && !held.plan.ByHost {
		g.Deadline = time.Now().Add(l.config.guestGameLimit)
	}
	return e.playOut(ctx, g, held, l.config.Gauge)
}

func (e *ending) playOut(ctx context.Context, g *match.Game, held *holding, gauge *overload.Gauge) error {
	first := record.First(g.Start)
	encoder := gamefile.NewEncoder(&held.transcript, gamefile.Of(record.New(g.Header, first)))
	encoder.Add(first)

	// A game gives way only between turns, where that costs no bot its time to think.
	betweenTurns := overload.Behind(ctx, gauge)
	last, err := g.Play(ctx, func(frame record.Frame) error {
		overload.GiveWay(betweenTurns, longestPause)
		for seat := range e.seats {
			answer, mine := &frame.Seats[seat], &e.seats[seat]
			if mine.cause != "" {
				continue
			}
			// That is Coil's refusal and no move of the bot's, so the game does not count.
			if held.kind() != store.Match && answer.Fault != nil && errors.Is(answer.Fault, outbound.ErrPrivate) {
				mine.barred, e.failure = true, g.Bots[seat].Name+" is on a network that is not allowed"
			}
			mine.add(*answer, frame.Board.Snakes[seat].State.Cause)
			answer.Fault = record.PublicFault(answer.Fault)
		}
		if encoder.Add(frame); e.failure != "" {
			return errors.New(e.failure)
		}
		return nil
	})
	if e.failure != "" {
		return nil
	}
	if err != nil {
		return err
	}
	result, places := match.Judge(g.Header.Ruleset, last)
	for seat, place := range places {
		e.seats[seat].place = place
	}
	err = encoder.End(&result)
	e.game = &store.Game{Summary: store.Summarize(held.id, held.kind(), &g.Header, first.Turn, last, &result)}
	e.packed = gamefile.Pack(held.transcript.now())
	return err
}
