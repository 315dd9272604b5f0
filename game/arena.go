package game

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// The rules of an arena.
const (
	safeStart = 2 * time.Second
	// A boost costs one part for this many cells, down to the length that a snake starts with.
	cellsPerPart, leanLength = 3, 3
)

// Arena makes an [Endless] game of the classic rules, in which a snake that joins is safe for 2
// seconds of game time. Until then it passes through other snakes and they through it, and it
// turns away from a wall or its own body.
func Arena() Option {
	return func(c *config) { c.endless, c.arena, c.ruleset = true, true, rules.Classic() }
}

// SafeTurns returns on how many more turns the snake in a seat is safe. See [Arena].
func (g Game) SafeTurns(seat int) int { return max(g.tallies[seat].safeUntil-g.turn, 0) }

// PlaceBounty makes a snake of an [Arena] grow by so many parts, one a turn. The snake that it
// runs into grows by as many.
func (g Game) PlaceBounty(id string, parts int) Game {
	switch seat := g.seat(id); {
	case g.err != nil:
	case !g.config.arena:
		return g.fail(errors.New("only an arena has bounties"))
	case seat < 0:
		return g.fail(fmt.Errorf("%q is not in the game", id))
	default:
		g.tallies = slices.Clone(g.tallies)
		g.tallies[seat].bounty, g.tallies[seat].owed = parts, g.tallies[seat].owed+parts
	}
	return g
}

// Boost moves the snakes in some seats of an [Arena] one more cell, straight on, as a part of the
// turn that was just played. They eat and crash as in any move. Every third such cell costs a part,
// which drops as food. A snake that is safe, out, or has no part to spare does not move.
func (g Game) Boost(seats ...int) Game {
	if g.err != nil || len(seats) == 0 {
		return g
	}
	if !g.config.arena {
		return g.fail(errors.New("only an arena has a boost"))
	}
	before := g.board.Snakes
	g.board.Snakes, g.board.Food, g.tallies = slices.Clone(before), slices.Clone(g.board.Food), slices.Clone(g.tallies)
	var moved []int
	for _, seat := range seats {
		if seat < 0 || seat >= len(before) || before[seat].Eliminated() || len(before[seat].Body) <= leanLength || g.isSafe(seat) || slices.Contains(moved, seat) {
			continue
		}
		g.step(seat, snake.Forward, nil)
		moved = append(moved, seat)
	}
	g.judgeBoosts(moved)
	g.keepScore(before, nil, true)
	crashed := func(seat int) bool { return before[seat].Alive() && g.board.Snakes[seat].Eliminated() }
	g.payBounties(crashed)
	g.chargeBoosts(moved)
	g.dropRemains(crashed)
	return g
}

// isSafe reports whether a snake is safe on the turn that is being played.
func (g *Game) isSafe(seat int) bool {
	until := g.tallies[seat].safeUntil
	return until > 0 && g.turn <= until
}

// turnInArena plays the snakes that are safe apart from the others.
func (g *Game) turnInArena(moves []snake.Move, buffer *Buffer) {
	before := g.board.Snakes
	g.board.Snakes = buffer.copySnakes(before)
	for seat := range before {
		if g.isSafe(seat) {
			g.board.Snakes[seat].State.Cause = snake.Forfeit // so that the rules pass it over
		}
	}
	g.board = buffer.turn(g.config.ruleset, g.board, moves)
	for seat, s := range before {
		if !g.isSafe(seat) {
			continue
		}
		if g.board.Snakes[seat] = s; s.Alive() {
			move := snake.Forward
			if seat < len(moves) {
				move = moves[seat]
			}
			g.step(seat, g.wayOut(s, move), buffer)
		} else {
			g.board.Snakes[seat].Body = buffer.join(s.Body, nil)
		}
	}
}

// wayOut returns a move, or another if that one would hit a wall or the snake itself.
func (g *Game) wayOut(s snake.Snake, move snake.Move) snake.Move {
	for _, way := range []snake.Move{move, snake.Forward, snake.Left, snake.Right} {
		if p, ok := s.Step(way); ok && g.board.Contains(p) && !slices.Contains(s.Body[:len(s.Body)-1], p) {
			return way
		}
	}
	return move
}

// step moves and feeds one snake, and judges nothing. The game must own its snakes and food.
func (g *Game) step(seat int, move snake.Move, buffer *Buffer) {
	s := &g.board.Snakes[seat]
	heading, _ := s.Heading()
	head, rest := s.Body[0].Step(move.From(heading)), s.Body[:len(s.Body)-1]
	if i := slices.Index(g.board.Food, head); i >= 0 {
		rest, g.board.Food = s.Body, slices.Clip(slices.Delete(g.board.Food, i, i+1))
	}
	s.Body = buffer.join([]snake.Point{head}, rest)
}

// judgeBoosts finds all crashes before it puts any snake out, as a turn does.
func (g *Game) judgeBoosts(moved []int) {
	snakes, fates := g.board.Snakes, map[int]snake.State{}
	heads := cells.Of(&g.board, nil)
	for _, seat := range moved {
		if heads.Add(snakes[seat].Body[0]); !g.board.Contains(snakes[seat].Body[0]) {
			fates[seat] = snake.State{Cause: snake.OutOfBounds}
		}
	}
	for other := range snakes {
		if snakes[other].Eliminated() || g.isSafe(other) {
			continue
		}
		for part, p := range snakes[other].Body {
			if !heads.Has(p) || !g.board.Contains(p) {
				continue
			}
			for _, seat := range moved {
				hit := snake.State{Cause: snake.Collision, By: snakes[other].ID}
				switch {
				case snakes[seat].Body[0] != p || seat == other && part == 0:
					continue
				case seat == other:
					hit.Cause = snake.SelfCollision
				case part == 0 && slices.Contains(moved, other):
					if hit.Cause = snake.HeadToHead; len(snakes[seat].Body) > len(snakes[other].Body) {
						continue
					}
				}
				fates[seat] = hit
			}
		}
	}
	for seat, fate := range fates {
		snakes[seat].State = fate
	}
}

func (g *Game) chargeBoosts(moved []int) {
	for _, seat := range moved {
		s, t := &g.board.Snakes[seat], &g.tallies[seat]
		if t.boosts++; s.Eliminated() || t.boosts%cellsPerPart != 1 {
			continue
		}
		last := len(s.Body) - 1
		if !slices.Contains(g.board.Food, s.Body[last]) {
			g.board.Food = slices.Clip(append(g.board.Food, s.Body[last]))
		}
		s.Body = s.Body[:last:last]
	}
}

// payBounties needs tallies that the game owns, as it has after any crash.
func (g *Game) payBounties(crashed func(seat int) bool) {
	for seat := range g.tallies {
		if bounty := g.tallies[seat].bounty; bounty > 0 && crashed(seat) {
			if killer := g.seat(g.board.Snakes[seat].State.By); killer >= 0 {
				g.tallies[killer].owed += bounty
			}
		}
	}
}

// grow gives each snake that is owed a part its old tail back, unless something has taken that cell.
func (g *Game) grow(before []snake.Snake, buffer *Buffer) {
	copied := buffer != nil
	for seat := range g.tallies {
		s, was := &g.board.Snakes[seat], before[seat].Body
		if g.tallies[seat].owed <= 0 || s.Eliminated() || len(s.Body) > len(was) {
			continue
		}
		tail := was[len(was)-1]
		if slices.ContainsFunc(g.board.Snakes, func(other snake.Snake) bool { return other.Body[0] == tail }) {
			continue
		}
		if !copied {
			g.tallies, copied = slices.Clone(g.tallies), true
		}
		s.Body = buffer.join(s.Body, was[len(was)-1:])
		g.tallies[seat].owed--
	}
}
