package room

import (
	"fmt"

	"github.com/coil-arena/coil/snake"
)

// maxQueuedTurns is enough for the quickest hands, and few enough that a snake
// never acts on keys pressed long ago.
const maxQueuedTurns = 4

// steering is the turns that a person has asked for, to be made one a tick.
type steering []snake.Move

// push queues a move for a snake with that heading. It is judged against the
// turn queued before it, which is why two quick keys make a U-turn and never a
// reversal. Straight on is dropped too, unless it counts as a move.
func (q *steering) push(move, heading snake.Move, straightCounts bool) {
	if len(*q) > 0 {
		heading = (*q)[len(*q)-1]
	}
	move = move.From(heading)
	if len(*q) < maxQueuedTurns && move != snake.Backward.From(heading) && (move != heading || straightCounts) {
		*q = append(*q, move)
	}
}

// aim replaces the queue with one move, unless that is a reversal. Keys pressed
// while a snake stands still are changes of mind, not a route.
func (q *steering) aim(move, heading snake.Move, straightCounts bool) {
	if move.From(heading) != snake.Backward.From(heading) {
		*q = nil
		q.push(move, heading, straightCounts)
	}
}

func (q *steering) pop() snake.Move {
	if len(*q) == 0 {
		return snake.Forward
	}
	move := (*q)[0]
	*q = (*q)[1:]
	return move
}

var steerMoves = map[string]snake.Move{
	"n": snake.North, "e": snake.East, "s": snake.South, "w": snake.West,
	"left": snake.Left, "right": snake.Right, "forward": snake.Forward,
}

func (r *Room) onSteer(sender *player, cmd command) error {
	move, ok := steerMoves[cmd.Dir]
	if !ok {
		return fmt.Errorf("dir is %.20q, but must be n, e, s, w, left, right or forward", cmd.Dir)
	}
	p, err := r.ownPlayer(sender, cmd)
	if err != nil {
		return err
	}
	// A key that arrives just after a death or a round's end is no mistake.
	i := r.livingSeat(p)
	if i < 0 {
		return nil
	}
	heading, _ := r.round.game.Board().Snakes[i].Heading()
	turns, turnBased := &r.round.seats[i].turns, r.round.settings.turnBased()
	switch facing := r.round.seats[i].facing; {
	case r.phase.name == paused:
	case facing != snake.Forward && (r.phase.name == countdown || len(*turns) == 0):
		*turns = steering{move.From(facing)} // with no neck yet, no way is a reversal
	case r.phase.name == countdown:
		turns.aim(move, heading, turnBased)
	default:
		turns.push(move, heading, turnBased)
	}
	if r.phase.name == countdown && r.mode == Solo {
		r.play()
	}
	return nil
}
