package room

import (
	"context"
	"errors"
	"slices"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/match"
)

// SeatBot seats a bot that has connected by itself, and waits for the room's answer. It calls removed,
// on any goroutine, when the bot is no longer in the room. Call leave if the bot goes first.
func (r *Room) SeatBot(name string, b match.Player, removed func()) (leave func(), err error) {
	p := &player{bot: b, botKind: byURL}
	if p.Name, err = live.CleanName(name); err != nil {
		return nil, err
	}
	seated := make(chan error, 1)
	r.session.Post(func() {
		err := r.checkSeatFree()
		if r.mode.forOne() || r.mode == Stage {
			err = errors.New("a solo game or a stage takes no other bots")
		}
		if seated <- err; err == nil {
			stop := context.AfterFunc(r.session.Context(), removed)
			p.removed = func() { stop(); removed() }
			r.add(p)
		}
	})
	select {
	case err = <-seated:
	case <-r.session.Context().Done():
		err = errors.New("the room has closed")
	}
	return func() {
		r.session.PostAsync(func() {
			if slices.Contains(r.session.Players, p) {
				r.remove(p, byeLeft)
			}
		})
	}, err
}
