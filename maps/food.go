package maps

import (
	"slices"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// foodKind says where the standard food of [Settings] goes.
type foodKind uint8

const (
	foodAnywhere foodKind = iota
	foodOffHazards
	ownFood // nowhere: the map's steps lay any that there is
)

// bar makes a set of the cells that can take no food.
func (s *State) bar(b *rules.Board, taken *cells.Set) {
	taken.Reset(b, b.Food)
	taken.AddLiving(b.Snakes)
	if s.plan.food == foodOffHazards {
		taken.Add(b.Hazards...)
	}
}

// firstFood lays one food by each head and one in the centre, where the starts
// are regular enough for that to be fair, and otherwise one random food a snake.
func (s *State) firstFood(b rules.Board, fresh bool) []snake.Point {
	if !fresh || !squareOfAtLeast(b, 7) {
		return s.withMoreFood(&b, len(b.Snakes), nil)
	}
	var food []snake.Point
	var taken cells.Set
	s.bar(&b, &taken)
	layFirstFree := func(choices ...snake.Point) {
		if i := slices.IndexFunc(choices, func(p snake.Point) bool { return !taken.Has(p) }); i >= 0 {
			food = append(food, choices[i])
			taken.Add(choices[i])
		}
	}
	layFirstFree(centre(b))
	if b.Width >= 11 || len(b.Snakes) <= 4 {
		for _, seated := range b.Snakes {
			layFirstFree(s.dice.shuffle(outwardDiagonals(b, seated.Body[0]))...)
		}
	}
	return food
}

// outwardDiagonals are the cells diagonally next to head that are further from
// the centre on at least one axis, and not in a corner.
func outwardDiagonals(b rules.Board, head snake.Point) []snake.Point {
	mid := centre(b)
	var found []snake.Point
	for _, dy := range []int{-1, 1} {
		for _, dx := range []int{-1, 1} {
			p := snake.Point{X: head.X + dx, Y: head.Y + dy}
			outward := (head.X-mid.X)*dx > 0 || (head.Y-mid.Y)*dy > 0
			corner := (p.X == 0 || p.X == b.Width-1) && (p.Y == 0 || p.Y == b.Height-1)
			if outward && !corner {
				found = append(found, p)
			}
		}
	}
	return found
}

func (s *State) foodDue(onBoard int) int {
	if onBoard < s.plan.MinimumFood {
		return s.plan.MinimumFood - onBoard
	}
	if s.dice.roll(100) < s.plan.FoodSpawnChance {
		return 1
	}
	return 0
}

// withMoreFood returns b's food and up to n more, each on any free cell with equal
// chance. It never retries without limit, so a full board cannot make it hang.
func (s *State) withMoreFood(b *rules.Board, n int, buffer *Buffer) []snake.Point {
	if n == 0 {
		return b.Food
	}
	// For one food, a guess or two is usually cheaper than listing the free cells.
	for guess := 0; n == 1 && guess < maxGuesses; guess++ {
		if p := (snake.Point{X: s.dice.roll(b.Width), Y: s.dice.roll(b.Height)}); s.isFree(b, p) {
			return append(buffer.copyOf(b.Food, 1), p)
		}
	}
	taken := new(cells.Set)
	if buffer != nil {
		taken = &buffer.taken
	}
	s.bar(b, taken)
	if s.foodAvoidsHeads() {
		for i := range b.Snakes {
			if head, ok := b.Snakes[i].Head(); ok && b.Snakes[i].Alive() {
				taken.Add(head.Step(snake.North), head.Step(snake.East), head.Step(snake.South), head.Step(snake.West))
			}
		}
	}
	free := taken.CountFree()
	n = min(n, free)
	food := buffer.copyOf(b.Food, n)
	for laid := range n {
		p := taken.NthFree(s.dice.roll(free - laid))
		taken.Add(p)
		food = append(food, p)
	}
	return food
}

const maxGuesses = 4

func (s *State) isFree(b *rules.Board, p snake.Point) bool {
	for i := range b.Snakes {
		body := b.Snakes[i].Body
		if b.Snakes[i].State.Cause != "" || len(body) == 0 {
			continue
		}
		dx, dy := p.X-body[0].X, p.Y-body[0].Y
		if dx*dx+dy*dy == 1 && s.foodAvoidsHeads() || slices.Contains(body, p) {
			return false
		}
	}
	return !slices.Contains(b.Food, p) && (s.plan.food != foodOffHazards || !slices.Contains(b.Hazards, p))
}

// foodAvoidsHeads is false in classic, whose board could otherwise not be filled.
func (s *State) foodAvoidsHeads() bool { return !s.plan.ruleset.Classic }
