package room

import (
	"context"

	"github.com/coil-arena/coil/bot"
)

// pilot returns the bot that steers a seat, if any. A bot stands in for a person
// who is away, so that their snake is still alive after a reload.
func (s *seat) pilot() bot.Bot {
	if s.player.away() {
		return bot.Simple{}
	}
	return s.player.bot
}

// askBots sets each bot thinking about the coming turn, off the room's goroutine.
// One that has not answered by the tick goes straight on, and is not asked again
// until it returns.
func (r *Room) askBots() {
	if r.phase.name != countdown && r.phase.name != playing {
		return
	}
	rd := r.round
	for i := range rd.seats {
		s := &rd.seats[i]
		pilot := s.pilot()
		if pilot == nil || s.botAnswered || s.botCancel != nil || !rd.alive(i) {
			continue
		}
		position := bot.View(rd.game, i)
		ctx, cancel := context.WithCancel(r.ctx)
		s.botCancel = cancel
		r.tasks.Go(func() {
			defer cancel()
			move := pilot.Move(ctx, position)
			r.post(func() {
				s.botCancel = nil
				if rd.game.Turn() == position.Turn {
					s.botMove, s.botAnswered = move, true
				}
			})
		})
	}
}

// stopThinking tells the bots that their position has passed. rd may be nil.
func (rd *round) stopThinking() {
	if rd == nil {
		return
	}
	for _, s := range rd.seats {
		if s.botCancel != nil {
			s.botCancel()
		}
	}
}
