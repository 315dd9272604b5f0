// Package snake is one snake as a value: its body, its health and its moves.
//
// It knows nothing of boards, food or other snakes. Every method returns a new
// snake and leaves its receiver as it was.
package snake

import "slices"

// MaxHealth is the health of a snake that has just spawned or eaten.
const MaxHealth = 100

// Snake is one snake. Copies share Body, so treat it as read-only.
type Snake struct {
	ID     string
	Health int
	Body   []Point // head first; parts may be stacked on one cell
	State  State
}

// Spawn returns a living snake of one cell, at full health.
func Spawn(p Point) Snake {
	return Snake{Health: MaxHealth, Body: []Point{p}}
}

// Head returns the first part, and false for an empty body.
func (s Snake) Head() (Point, bool) {
	if len(s.Body) == 0 {
		return Point{}, false
	}
	return s.Body[0], true
}

// Alive reports the state as it stands. It does not judge health or position.
func (s Snake) Alive() bool { return s.State.Cause == "" }

// Eliminated is the opposite of Alive.
func (s Snake) Eliminated() bool { return !s.Alive() }

// Heading returns the last move, read from head and neck. A snake with no
// neck, or with its head on its neck, has none.
func (s Snake) Heading() (Move, bool) {
	if len(s.Body) < 2 || s.Body[0] == s.Body[1] {
		return Forward, false
	}
	// A gap of more than one cell means that the head crossed a wrapped edge.
	dx, dy := s.Body[0].X-s.Body[1].X, s.Body[0].Y-s.Body[1].Y
	switch {
	case dx == 1 || dx < -1:
		return East, true
	case dx != 0:
		return West, true
	case dy == 1 || dy < -1:
		return South, true
	}
	return North, true
}

// Step returns the point that m leads to. It returns false for an empty body,
// and for a relative move with no last move.
func (s Snake) Step(m Move) (Point, bool) {
	heading, hasHeading := s.Heading()
	if len(s.Body) == 0 || !hasHeading && !m.absolute() {
		return Point{}, false
	}
	return s.Body[0].Step(m.From(heading)), true
}

// Move adds a new head and drops the last part. See [Move.From] for how m is
// read. An eliminated or empty snake is unchanged.
func (s Snake) Move(m Move) Snake { return s.advance(m, len(s.Body)-1) }

// Extend is Move, but the tail stays.
func (s Snake) Extend(m Move) Snake { return s.advance(m, len(s.Body)) }

func (s Snake) advance(m Move, keep int) Snake {
	if s.Eliminated() || len(s.Body) == 0 {
		return s
	}
	heading, _ := s.Heading()
	s.Body = slices.Concat([]Point{s.Body[0].Step(m.From(heading))}, s.Body[:keep])
	return s
}

// Grow doubles the last part in place. An empty snake is unchanged.
func (s Snake) Grow() Snake {
	if len(s.Body) > 0 {
		s.Body = slices.Concat(s.Body, s.Body[len(s.Body)-1:])
	}
	return s
}

// Feed grows the snake and sets its health.
func (s Snake) Feed(health int) Snake {
	s.Health = health
	return s.Grow()
}

// Hurt takes one from the snake's health, down to 0.
func (s Snake) Hurt() Snake {
	s.Health = max(s.Health-1, 0)
	return s
}
