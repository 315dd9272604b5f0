package maps

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

const (
	firstMazeSide = 7
	// The food starts to flee this many levels after the maze has stopped growing.
	levelsUntilFlight = 6
	flightDistance    = 4
)

// maze is the square that a level is played in.
type maze struct{ left, bottom, side int }

func soloMaze(s *scene) {
	if len(s.heads()) == 0 || s.Snakes[0].Eliminated() {
		return
	}
	level := s.shownLevel()
	flees := level >= max(s.largestMaze()-firstMazeSide, 0)+levelsUntilFlight
	switch {
	case s.turn == 0:
		s.enterLevel(0)
	case s.plan.ruleset.Constrictor: // with no food, there is no way on
	case len(s.Food) == 0:
		s.enterLevel(level + 1)
	case flees && stepsBetween(s.Snakes[0].Body[0], s.Food[0]) <= flightDistance:
		s.hideFood(s.mazeOf(level))
	}
}

func (s *scene) largestMaze() int { return min(s.Width, s.Height-2) }

func (s *scene) mazeOf(level int) maze {
	side := min(firstMazeSide+level, s.largestMaze())
	return maze{left: (s.Width - side) / 2, bottom: (s.Height - side) / 2, side: side}
}

// shownLevel reads the binary number in the bottom row.
func (s *scene) shownLevel() (level int) {
	const maxBits = 10 // a saved position may have anything there
	for _, p := range s.Hazards {
		if bit := s.Width - 1 - p.X; p.Y == s.Height-1 && bit < maxBits {
			level |= 1 << bit
		}
	}
	return level
}

func (s *scene) enterLevel(level int) {
	m := s.mazeOf(level)
	head := s.fromBottom(m.left, m.bottom)
	below := head.Step(snake.South)
	s.Snakes = slices.Clone(s.Snakes)
	s.Snakes[0].Health = snake.MaxHealth
	s.Snakes[0].Body = slices.Concat([]snake.Point{head}, slices.Repeat([]snake.Point{below}, level+2))

	s.Hazards = s.cellsWhere(func(p snake.Point) bool {
		if p.Y == s.Height-1 {
			return level>>(s.Width-1-p.X)&1 == 1
		}
		return !s.inMaze(m, p)
	})
	s.divide([2]int{m.left, m.bottom}, [2]int{m.side, m.side})
	s.hideFood(m)
}

func (s *scene) inMaze(m maze, p snake.Point) bool {
	x, y := p.X-m.left, s.Height-1-p.Y-m.bottom
	return 0 <= x && x < m.side && 0 <= y && y < m.side
}

// divide splits a chamber across its longer side by a wall with one door, and then
// both halves. Walls lie at odd distances from the corner and doors at even ones,
// so no wall can block a door, and every open cell can be reached.
func (s *scene) divide(corner, size [2]int) {
	across, along := 0, 1
	if size[1] > size[0] || size[1] == size[0] && s.dice.roll(2) == 0 {
		across, along = 1, 0
	}
	if size[across] < 4 || size[along] < 2 {
		return
	}
	wall := 1 + 2*s.dice.roll((size[across]-1)/2)
	door := 2 * s.dice.roll((size[along]+1)/2)
	for i := range size[along] {
		p := corner
		p[across] += wall
		p[along] += i
		if i != door {
			s.addHazards(s.fromBottom(p[0], p[1]))
		}
	}
	farCorner, farSize := corner, size
	farCorner[across] += wall + 1
	farSize[across] -= wall + 1
	size[across] = wall
	s.divide(corner, size)
	s.divide(farCorner, farSize)
}

func (s *scene) hideFood(m maze) {
	had, head := s.Food, s.Snakes[0].Body[0]
	s.Food = nil
	s.addFood(slices.DeleteFunc(s.safeCells(), func(p snake.Point) bool {
		return !s.inMaze(m, p) || stepsBetween(head, p) < min(5, m.side/2) || slices.Contains(had, p)
	}))
	// A board with no food would count as a finished level.
	if s.Food == nil {
		s.Food = had
	}
}
