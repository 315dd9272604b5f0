package game

import (
	"slices"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Buffer is memory for one game that [Game.UpdateInto] returns. A running game keeps two, and uses
// them in turn. The zero value is ready.
type Buffer struct {
	board   rules.Buffer
	terrain maps.Buffer
	tallies []tally
	twisted twisted
	moves   []snake.Move
	snakes  []snake.Snake
	bodies  []snake.Point // those that the rules do not move
}

// UpdateInto is [Game.Update] in the caller's memory. The result, and every game that is made from
// it, is valid until the buffer is used again, so g must not have come from this one.
//
// Once the buffer has held a board as large, snakes move and eat with no allocation. What allocates is a
// map that changes its hazards, a crash that leaves food, and a meal in a party or under a twist.
func (g Game) UpdateInto(buffer *Buffer, moves ...snake.Move) Game {
	g.update(moves, buffer)
	return g
}

// The methods below allocate if the buffer is nil.

func (m *Buffer) turn(r rules.Ruleset, b rules.Board, moves []snake.Move) rules.Board {
	if m == nil {
		return r.Turn(b, moves)
	}
	return r.TurnInto(&m.board, b, moves)
}

func (m *Buffer) forTerrain() *maps.Buffer {
	if m == nil {
		return nil
	}
	return &m.terrain
}

func (m *Buffer) copySnakes(snakes []snake.Snake) []snake.Snake {
	if m == nil {
		return slices.Clone(snakes)
	}
	m.snakes = append(m.snakes[:0], snakes...)
	return m.snakes
}

// copyTwisted also returns a move for each of so many seats.
func (m *Buffer) copyTwisted(t *twisted, given []snake.Move, seats int) (*twisted, []snake.Move) {
	if m == nil {
		moves := make([]snake.Move, seats)
		copy(moves, given)
		return new(*t), moves
	}
	m.twisted, m.moves = *t, slices.Grow(m.moves[:0], seats)[:seats]
	clear(m.moves[copy(m.moves, given):])
	return &m.twisted, m.moves
}

// join returns a body of two stretches.
func (m *Buffer) join(front, back []snake.Point) []snake.Point {
	if m == nil {
		return slices.Clip(slices.Concat(front, back))
	}
	start := len(m.bodies)
	m.bodies = append(append(m.bodies, front...), back...)
	return slices.Clip(m.bodies[start:])
}
