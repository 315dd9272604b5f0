package live

import (
	"bytes"
	"fmt"

	"github.com/coil-arena/coil/snake"
)

// maxQueuedTurns is enough for the quickest hands, and few enough that a snake
// never acts on keys pressed long ago.
const maxQueuedTurns = 4

// Steering is the turns that a person has asked for, to be made one a tick.
// The zero value has none.
type Steering struct {
	turns  [maxQueuedTurns]snake.Move
	queued uint8
}

// Empty reports whether no turn is queued.
func (q *Steering) Empty() bool { return q.queued == 0 }

// Push queues a move for a snake with that heading. It is judged against the
// turn queued before it, which is why two quick keys make a U-turn and never a
// reversal. Straight on is dropped too, unless it counts as a move.
func (q *Steering) Push(move, heading snake.Move, straightCounts bool) {
	if q.queued > 0 {
		heading = q.turns[q.queued-1]
	}
	move = move.From(heading)
	if q.queued < maxQueuedTurns && move != snake.Backward.From(heading) && (move != heading || straightCounts) {
		q.turns[q.queued] = move
		q.queued++
	}
}

// Aim replaces the queue with one move, unless that is a reversal. Keys pressed
// while a snake stands still are changes of mind, not a route.
func (q *Steering) Aim(move, heading snake.Move, straightCounts bool) {
	if move.From(heading) != snake.Backward.From(heading) {
		q.queued = 0
		q.Push(move, heading, straightCounts)
	}
}

// Pop returns the next turn, or Forward.
func (q *Steering) Pop() snake.Move {
	if q.queued == 0 {
		return snake.Forward
	}
	move := q.turns[0]
	copy(q.turns[:], q.turns[1:])
	q.queued--
	return move
}

var steerMoves = map[string]snake.Move{
	"n": snake.North, "e": snake.East, "s": snake.South, "w": snake.West,
	"left": snake.Left, "right": snake.Right, "forward": snake.Forward,
}

// ParseMove reads the dir of a steer command.
func ParseMove(dir string) (snake.Move, error) {
	move, ok := steerMoves[dir]
	if !ok {
		return move, fmt.Errorf("dir is %.20q, but must be n, e, s, w, left, right or forward", dir)
	}
	return move, nil
}

// PlainSteer reads a steer command as browsers write it, which is nearly all that a server
// receives, without the cost of [Decode].
func PlainSteer(message []byte) (snake.Move, bool) {
	rest, begins := bytes.CutPrefix(message, []byte(`{"type":"steer","dir":"`))
	dir, ends := bytes.CutSuffix(rest, []byte(`"}`))
	move, known := steerMoves[string(dir)]
	return move, begins && ends && known
}
