package room

import (
	"slices"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// latestJoin is the last turn on which a snake can be added. It bounds the work of rewriting the record.
const latestJoin = 2000

// seatLatecomers gives a snake at once to those who take a seat during a round for points.
func (r *Room) seatLatecomers() {
	rd := r.round
	if !r.underway() || !rd.settings.Points || rd.game.Turn() > latestJoin {
		return
	}
	for _, p := range r.session.Players {
		hasSnake := slices.ContainsFunc(rd.seats, func(s seat) bool { return s.player == p })
		if !p.watching && !hasSnake && len(rd.seats) < rd.settings.Seats {
			rd.join(p)
		}
	}
}

// join does nothing if the board has no safe place.
func (rd *round) join(p *player) {
	joined := rd.game.Join(snakeID(p))
	if joined.Err() != nil {
		return
	}
	header := *rd.header
	header.Players = append(slices.Clip(header.Players), p.recorded(rd.settings.teamOf(len(rd.seats))))
	wider, err := rd.transcript.withSeat(header, snakeID(p))
	if err != nil {
		return
	}
	wider.latest = wider.frameOf(joined.Board())
	rd.game, rd.header, rd.transcript = joined, &header, wider
	rd.seats, rd.answers = append(rd.seats, seat{player: p}), append(rd.answers, record.Seat{})
}

// withSeat writes the record afresh, with one more snake that has been out all along.
func (t *transcript) withSeat(h record.Header, id string) (*transcript, error) {
	widen := func(f record.Frame) record.Frame {
		f.Board.Snakes = append(slices.Clip(f.Board.Snakes), snake.Snake{ID: id, State: snake.State{Cause: snake.Forfeit}})
		f.Seats = append(slices.Clip(f.Seats), record.Seat{})
		return f
	}
	written, err := new(coilfile.Decoder).Add(t.lines.Bytes())
	if err != nil || written == nil {
		return newTranscript(h, widen(t.latest)), err
	}
	wider := newTranscript(h, widen(written.First()))
	for f := range written.From(0) {
		wider.encoder.Add(widen(f))
	}
	wider.latest = widen(t.latest)
	return wider, nil
}
