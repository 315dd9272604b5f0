package jsongame

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// A bot's own log has a request where the bot got round to it, and none where it did not.

// maxMissing bounds the turns that are filled in, which cost their file nothing.
const maxMissing = 1000

var errOutOfOrder = errors.New("but a game's turns must come one by one")

// inOrder yields a log's turns in order, then its result, and then any error.
func (r *reader) inOrder(values iter.Seq2[jsonscan.Value, error]) iter.Seq2[jsonscan.Value, error] {
	type entry struct {
		jsonscan.Value
		turn int
	}
	var entries []entry
	var broken error
	latest, otherGame := -1, false
	for v, err := range values {
		if broken = cmp.Or(r.stopped(), err); broken != nil {
			break
		}
		var doc document
		_ = r.hints.Decode(v.Raw, &doc) // reading it words any error
		request, turn := doc.request(), -1
		if request.Game != nil && r.hints.Game != "" {
			otherGame = string(request.Game.ID) != r.hints.Game
		}
		switch {
		case otherGame:
			continue
		case request.Board != nil || doc.Snakes != nil:
			if turn = request.Turn.or(0); turn < latest {
				r.Note("turn %d comes after turn %d; the turns were put in order", turn, latest)
			}
			latest = turn
		case doc.IsDraw != nil:
			turn = math.MaxInt
		case doc.Ruleset == nil:
			continue
		}
		entries = append(entries, entry{v, turn})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.turn, b.turn) })
	r.sorted = true
	return func(yield func(jsonscan.Value, error) bool) {
		for _, e := range entries {
			if !yield(e.Value, nil) {
				return
			}
		}
		if broken != nil {
			yield(jsonscan.Value{}, broken)
		}
	}
}

// repeats reports whether a board has its snakes where the latest turn does.
func (r *reader) repeats(b rules.Board) bool {
	return !slices.ContainsFunc(b.Snakes, func(s snake.Snake) bool {
		seat, known := r.seats[s.ID]
		return !known || s.Alive() && !slices.Equal(s.Body, r.Last().Board.Snakes[seat].Body)
	})
}

// fillGap adds any turns that are missing before a board, since a record has every turn.
func (r *reader) fillGap(turn int, after rules.Board) error {
	last := r.Last()
	gap := turn - last.Turn - 1
	if gap == 0 {
		return nil
	}
	if r.missing += gap; gap < 0 || r.missing > maxMissing {
		return fmt.Errorf("turn %d follows turn %d, and no more than %d turns may be missing", turn, last.Turn, maxMissing)
	}
	what := fmt.Sprintf("turn %d is", turn-1)
	if gap > 1 {
		what = fmt.Sprintf("turns %d to %d are", last.Turn+1, turn-1)
	}
	moves := r.retrace(gap, after)
	if moves == nil {
		r.Note("%s missing; the board stands still over the gap", what)
	} else {
		r.Note("%s missing; the moves in the gap were worked out from the snakes' bodies", what)
	}
	for i := range gap {
		b := r.Last().Board
		if moves != nil {
			b = r.Ruleset.Turn(b, moves[i])
		}
		if len(record.Frame{Board: b}.Living()) < len(last.Living()) { // it lived on food that no line shows
			b, moves = r.Last().Board, nil
		}
		if err := r.add(r.Last().Next(b, make([]record.Seat, len(last.Seats)))); err != nil {
			return err
		}
	}
	return nil
}

// retrace returns the moves of each missing turn, or nil unless the bodies after the gap show them all.
func (r *reader) retrace(gap int, after rules.Board) [][]snake.Move {
	before, bodies := r.Last().Board, map[string][]snake.Point{}
	for _, s := range after.Snakes {
		bodies[s.ID] = s.Body
	}
	moves := make([][]snake.Move, gap)
	for i := range moves {
		next := before
		next.Snakes = slices.Clone(before.Snakes)
		for _, seat := range r.Last().Living() {
			body := bodies[next.Snakes[seat].ID]
			if len(body) <= gap {
				return nil
			}
			next.Snakes[seat].Body = body[gap-i:]
		}
		moves[i] = record.MovesBetween(r.Ruleset, before, next)
		if slices.ContainsFunc(r.Last().Living(), func(seat int) bool { return moves[i][seat] == snake.Forward }) {
			return nil
		}
		before = next
	}
	return moves
}
