package live

import (
	"bytes"
	"fmt"

	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/snake"
)

// maxQueuedTurns is enough for the quickest hands, and few enough that a snake
// never acts on keys pressed long ago.
const maxQueuedTurns = 4

// Steering is the turns that a person has asked for, to be made one a tick.
// The zero value has none.
type Steering struct {
	keys   [maxQueuedTurns]Key
	queued uint8
}

// Key is one steer command.
type Key struct {
	Move snake.Move
	// Turn is the first on which it may be made. A client that is far away sends keys ahead of time.
	Turn int
}

// maxTurnsAhead keeps a mistaken turn from blocking the queue for long.
const maxTurnsAhead = 8

// Bounded returns the key as it counts when the latest turn is that one.
func (k Key) Bounded(latest int) Key { return Key{k.Move, min(k.Turn, latest+maxTurnsAhead)} }

// Empty reports whether no turn is queued.
func (q *Steering) Empty() bool { return q.queued == 0 }

// Push queues a move for a snake with that heading. It is judged against the
// turn queued before it, which is why two quick keys make a U-turn and never a
// reversal. Straight on is dropped too, unless it counts as a move.
func (q *Steering) Push(key Key, heading snake.Move, straightCounts bool) {
	if q.queued > 0 {
		heading = q.keys[q.queued-1].Move
	}
	move := key.Move.From(heading)
	if q.queued < maxQueuedTurns && move != snake.Backward.From(heading) && (move != heading || straightCounts) {
		q.keys[q.queued] = Key{move, key.Turn}
		q.queued++
	}
}

// Aim replaces the queue with one move, unless that is a reversal. Keys pressed
// while a snake stands still are changes of mind, not a route.
func (q *Steering) Aim(move, heading snake.Move, straightCounts bool) {
	if move.From(heading) != snake.Backward.From(heading) {
		q.queued = 0
		q.Push(Key{Move: move}, heading, straightCounts)
	}
}

// Pop returns the move for a turn, or Forward.
func (q *Steering) Pop(turn int) snake.Move {
	if q.queued == 0 || q.keys[0].Turn > turn {
		return snake.Forward
	}
	move := q.keys[0].Move
	copy(q.keys[:], q.keys[1:])
	q.queued--
	return move
}

var turnWords = map[string]snake.Move{"left": snake.Left, "right": snake.Right, "forward": snake.Forward}

// ParseKey reads the fields of a steer command.
func ParseKey(dir string, turn int) (Key, error) {
	move, ok := turnWords[dir]
	if len(dir) == 1 && dir[0] >= 'a' {
		move, _, ok = letter.Parse(dir[0])
	}
	if !ok {
		return Key{}, fmt.Errorf("dir is %.20q, but must be n, e, s, w, left, right or forward", dir)
	}
	return Key{move, turn}, nil
}

// plainKey reads a steer command as Coil's own clients write it. Those are nearly all messages, and
// package json would leave a kilobyte of garbage for each.
func plainKey(message []byte) (key Key, ok bool) {
	const longestTurn = 9 // digits
	rest, ok := bytes.CutPrefix(message, []byte(`{"type":"steer","dir":"`))
	if !ok || len(rest) < len(`n"}`) || rest[0] < 'a' || rest[1] != '"' || rest[len(rest)-1] != '}' {
		return key, false
	}
	key.Move, _, ok = letter.Parse(rest[0])
	if rest = rest[2 : len(rest)-1]; len(rest) == 0 {
		return key, ok
	}
	digits, hasTurn := bytes.CutPrefix(rest, []byte(`,"turn":`))
	ok = ok && hasTurn && len(digits) > 0 && len(digits) <= longestTurn && digits[0] != '0'
	for _, digit := range digits {
		ok, key.Turn = ok && '0' <= digit && digit <= '9', key.Turn*10+int(digit-'0')
	}
	return key, ok
}
