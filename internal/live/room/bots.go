package room

import (
	"context"
	"fmt"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

var (
	standIn = match.Local("simple", bot.Simple{})
	// idleStandIn seeks no points, or dropping out would pay better than playing.
	idleStandIn = match.Local("random", bot.Random{})
)

// thought is a bot's work on the coming turn.
type thought struct {
	move     snake.Move
	answer   record.Seat
	answered bool
	cancel   context.CancelFunc // set while it is thinking
}

// pilot returns the bot that steers a seat, if any. A bot stands in for a person
// who is away, so that their snake is still alive after a reload.
func (s *seat) pilot() match.Player {
	if s.player.away() {
		return standIn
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
	var frame record.Frame
	for i := range rd.seats {
		s := &rd.seats[i]
		pilot := s.pilot()
		if pilot == nil || s.thought.answered || s.thought.cancel != nil || !rd.alive(i) {
			continue
		}
		if pilot == standIn && rd.settings.Points {
			pilot = idleStandIn
		}
		if frame.Seats == nil {
			frame = rd.copyFrame()
		}
		r.ask(s, pilot, match.Turn{Header: rd.header, Frame: frame, Seat: i})
	}
}

// ask is apart from askBots so that a room with no bot leaves no garbage on this account.
func (r *Room) ask(s *seat, pilot match.Player, turn match.Turn) {
	rd, begins := r.round, !s.toldOfStart
	ctx, cancel := context.WithCancel(r.session.Context())
	s.thought.cancel, s.toldOfStart = cancel, true
	r.spawn(func() {
		defer cancel()
		if begins {
			pilot.Start(ctx, turn)
		}
		move, answer := pilot.Move(ctx, turn)
		r.session.Post(func() {
			if s.thought = (thought{}); rd.game.Turn() == turn.Frame.Turn {
				s.thought = thought{move: move, answer: answer, answered: true}
			}
		})
	})
}

// takeAnswer returns what a seat's bot has said by now, and tells whoever seated it
// about each kind of fault once. Only they hear the bot's own words.
func (r *Room) takeAnswer(s *seat) (snake.Move, record.Seat) {
	t, p, timeout := s.thought, s.player, r.round.header.Timeout
	s.thought = thought{cancel: t.cancel}
	if p.bot == nil {
		return t.move, record.Seat{}
	}
	if !t.answered {
		t.answer = record.Seat{Latency: timeout, Fault: &battlesnake.Fault{
			Kind: battlesnake.Timeout, Message: fmt.Sprintf("timed out; expected a whole answer within %d ms", timeout.Milliseconds()),
		}}
	}
	s.faults.Add(t.answer.Fault)
	if failed := t.answer.Fault; p.seatedBy != nil && p.faults.Add(failed) {
		advice := ""
		if failed.Kind == battlesnake.Timeout && !r.round.settings.turnBased() {
			advice = " A turn-based round gives it longer."
		}
		r.tellAuthor(p, "%s %s. It repeats its last move.%s", p.Name, failed.Message, advice)
	}
	t.answer.Fault = fault.Public(t.answer.Fault)
	if t.answer.Fault != nil {
		t.move = snake.Forward
	}
	return t.move, t.answer
}

func (r *Room) tellAuthor(p *player, format string, args ...any) {
	p.seatedBy.Send(live.Encode("fault", map[string]any{"player": p.ID, "message": fmt.Sprintf(format, args...)}))
}

// stopThinking tells the bots that their position has passed.
func (rd *round) stopThinking() {
	for i := range rd.seats {
		if cancel := rd.seats[i].thought.cancel; cancel != nil {
			cancel()
		}
	}
}

// releaseBots tells the bots that the round is over, if there is one and they have
// not been told.
func (r *Room) releaseBots() {
	rd := r.round
	if rd == nil {
		return
	}
	rd.stopThinking()
	frame := rd.copyFrame()
	for i := range rd.seats {
		s := &rd.seats[i]
		if s.player.botKind != byURL || !s.toldOfStart {
			continue
		}
		s.toldOfStart = false
		remote := s.player.bot
		r.spawn(func() {
			remote.End(context.WithoutCancel(r.session.Context()), match.Turn{Header: rd.header, Frame: frame, Seat: i})
		})
		if len(s.faults) > 0 && s.player.seatedBy != nil {
			r.tellAuthor(s.player, "%s had %v in round %d.", s.player.Name, s.faults, r.phase.round)
		}
	}
}
