package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

var errOver = errors.New("the game is over")

// PlaceSnake adds a snake heading west, on p and the two cells east of it. It
// belongs to the next player without a snake, or else takes its seat's number,
// counted from "1", as its ID.
func (g Game) PlaceSnake(p snake.Point) Game {
	if g.err != nil {
		return g
	}
	body := []snake.Point{p, {X: p.X + 1, Y: p.Y}, {X: p.X + 2, Y: p.Y}}
	if err := g.checkFree(body...); err != nil {
		return g.fail(fmt.Errorf("cannot place a snake at %v: %w", p, err))
	}
	return g.withSnake(snake.Snake{ID: g.nextID(), Health: snake.MaxHealth, Body: body})
}

// PlaceFood adds food at p.
func (g Game) PlaceFood(p snake.Point) Game {
	if g.err != nil {
		return g
	}
	if err := g.checkFree(p); err != nil {
		return g.fail(fmt.Errorf("cannot place food: %w", err))
	}
	g.board.Food = append(slices.Clip(g.board.Food), p)
	return g
}

// Join places a player's snake at random, with a heading and room ahead, before
// the start or in a running game. A player who was out gets their seat back,
// with score 0.
func (g Game) Join(id string) Game {
	switch seat := g.seat(id); {
	case g.err != nil:
		return g
	case g.over:
		return g.fail(fmt.Errorf("%q cannot join: %w", id, errOver))
	case seat >= 0 && g.board.Snakes[seat].Alive():
		return g.fail(fmt.Errorf("%q is already playing", id))
	}
	terrain, spawned, err := g.terrain.Spawn(g.board, id)
	if err != nil {
		return g.fail(err)
	}
	g.terrain = terrain
	return g.withSnake(spawned)
}

// Leave puts a player's snake out by [snake.Forfeit], which may end the game.
// An endless game drops the seat instead, and later seats move up by one.
func (g Game) Leave(id string) Game {
	seat := g.seat(id)
	switch {
	case g.err != nil:
		return g
	case seat < 0:
		return g.fail(fmt.Errorf("%q is not in the game", id))
	case g.over:
		return g
	}
	g.board.Snakes = slices.Clone(g.board.Snakes)
	wasAlive := g.board.Snakes[seat].Alive()
	if wasAlive {
		g.board.Snakes[seat].State.Cause = snake.Forfeit
	}
	if g.config.party != nil {
		g.tallies = slices.Clone(g.tallies)
		g.tallies[seat].left = true
	}
	if g.config.endless {
		g.dropRemains(func(i int) bool { return i == seat && wasAlive })
		g.board.Snakes = slices.Delete(g.board.Snakes, seat, seat+1)
		g.tallies = slices.Concat(g.tallies[:seat], g.tallies[seat+1:])
	}
	g.over = g.decided()
	return g
}

// withSnake puts s in its player's seat, or in a new one.
func (g Game) withSnake(s snake.Snake) Game {
	seat, fresh := g.seat(s.ID), tally{}
	if g.config.arena {
		fresh.safeUntil = g.turn + g.config.turnsIn(safeStart)
	}
	if seat < 0 {
		g.board.Snakes = append(slices.Clip(g.board.Snakes), s)
		g.tallies = append(slices.Clip(g.tallies), fresh)
		return g
	}
	g.board.Snakes, g.tallies = slices.Clone(g.board.Snakes), slices.Clone(g.tallies)
	g.board.Snakes[seat], g.tallies[seat] = s, fresh
	return g
}

// An endless game keeps one food for this many cells, and at least that many in all.
const cellsPerRemains, leastRemains = 32, 100

// dropRemains lays food on the free cells under the chosen seats' bodies.
func (g *Game) dropRemains(chosen func(seat int) bool) {
	var remains []snake.Point
	for seat := range g.board.Snakes {
		if chosen(seat) {
			remains = append(remains, g.board.Snakes[seat].Body...)
		}
	}
	if remains == nil {
		return
	}
	taken, food := cells.Taken(&g.board), slices.Clip(g.board.Food)
	for _, p := range remains {
		if !taken.Has(p) {
			taken.Add(p)
			food = append(food, p)
		}
	}
	// Every life adds to the food, so without this the board would fill.
	limit := max(g.board.Width*g.board.Height/cellsPerRemains, leastRemains, len(remains), g.config.settings.MinimumFood)
	g.board.Food = slices.Clip(food[max(len(food)-limit, 0):])
}

func (g *Game) unseated() []string {
	return slices.DeleteFunc(slices.Clone(g.config.players), func(id string) bool { return g.seat(id) >= 0 })
}

func (g *Game) nextID() string {
	if waiting := g.unseated(); len(waiting) > 0 {
		return waiting[0]
	}
	number := len(g.board.Snakes) + 1
	for g.seat(strconv.Itoa(number)) >= 0 {
		number++
	}
	return strconv.Itoa(number)
}

func (g *Game) checkFree(points ...snake.Point) error {
	if g.over {
		return errOver
	}
	taken := cells.Taken(&g.board)
	for _, p := range points {
		if !g.board.Contains(p) {
			return offBoard(g.board, p)
		}
		if taken.Has(p) {
			return fmt.Errorf("%v is taken", p)
		}
	}
	return nil
}

func offBoard(b rules.Board, p snake.Point) error {
	return fmt.Errorf("%v is off the %d×%d board", p, b.Width, b.Height)
}
