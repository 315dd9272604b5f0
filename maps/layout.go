package maps

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// A drawing has one character a cell:
//
//	#  a hazard            S  a start
//	2  two layers          T  a start from the fifth snake on
//	f  a place for food    U  a start from the ninth snake on
//	o  a pit               B  both S and f
//
//go:embed layouts
var drawings embed.FS

// layout is the fixed part of a map.
type layout struct {
	rows  []string // nil if the map has no drawing
	dealt bool     // snakes are dealt round the quadrants
}

// drawn gives a map the size, starts and hazards of the drawing of its name.
func drawn(m Map) Map {
	drawing, err := drawings.ReadFile("layouts/" + m.name + ".txt")
	if err != nil {
		panic(err) // the drawings are part of the binary
	}
	return m.withRows(strings.Fields(string(drawing)))
}

// FromDrawing returns a map with fixed hazards and starts, on which food appears as usual but not
// on a hazard. Its drawing has a line for each row, in which "." is a free cell, "#" a hazard,
// "2" two layers of hazard and "S" a start. Spaces and empty lines do not matter.
func FromDrawing(name, drawing string) (Map, error) {
	var rows []string
	for line := range strings.Lines(drawing) {
		row := strings.Join(strings.Fields(line), "")
		if odd := strings.TrimLeft(row, ".#2S"); odd != "" {
			return Map{}, fmt.Errorf("row %d of the drawing has %.1q, but a cell must be one of . # 2 S", len(rows)+1, odd)
		}
		if row == "" {
			continue
		}
		if rows = append(rows, row); len(row) != len(rows[0]) {
			return Map{}, fmt.Errorf("row %d of the drawing has %d cells, but the first has %d", len(rows), len(row), len(rows[0]))
		}
	}
	starts := strings.Count(drawing, "S")
	switch {
	case name == "":
		return Map{}, errors.New("a map needs a name")
	case starts == 0:
		return Map{}, errors.New("the drawing has no start; mark one with S for each snake")
	case min(len(rows), len(rows[0])) < minSide || max(len(rows), len(rows[0])) > rules.MaxSide:
		return Map{}, fmt.Errorf("the drawing is %d×%d, but each side must be from %d to %d", len(rows[0]), len(rows), minSide, rules.MaxSide)
	}
	return Map{name: name, about: "Hazards and starts from a drawing.", seats: starts, food: foodOffHazards}.withRows(rows), nil
}

func (m Map) withRows(rows []string) Map {
	m.layout.rows = rows
	m.sizes = []Size{{len(m.layout.rows[0]), len(m.layout.rows)}}
	m.steps = slices.Insert(m.steps, 0, drawnHazards)
	return m
}

// marked returns the cells that are drawn as any of marks.
func (l layout) marked(marks string) []snake.Point {
	var found []snake.Point
	for y, row := range l.rows {
		for x, mark := range row {
			if strings.ContainsRune(marks, mark) {
				found = append(found, snake.Point{X: x, Y: y})
			}
		}
	}
	return found
}

func drawnHazards(s *scene) {
	if s.turn == 0 {
		s.addHazards(s.plan.layout.marked("#2")...)
		s.addHazards(s.plan.layout.marked("2")...)
	}
}

func arcadeFood(s *scene) {
	switch {
	case s.turn == 0 && s.plan.MinimumFood > 0:
		s.addFood([]snake.Point{s.fromBottom(9, 11)})
	case s.turn > 0 && s.dice.roll(100) < s.plan.FoodSpawnChance:
		s.addFood(s.plan.layout.marked("fB"))
	}
}

// gateFood keeps up to that much food in the gates of a castle wall.
func gateFood(most int) step {
	const firstTurn = 11
	return func(s *scene) {
		if s.turn < firstTurn || len(s.Food) >= most {
			return
		}
		shunned := slices.Concat(s.Food, s.heads())
		s.addFood(slices.DeleteFunc(s.plan.layout.marked("f"), func(gate snake.Point) bool {
			return slices.ContainsFunc(shunned, func(p snake.Point) bool { return stepsBetween(p, gate) == 1 })
		}))
	}
}

func pits(s *scene) {
	const cycle, deepest = 7, 4
	if every := s.plan.ShrinkEveryNTurns; s.every(every, 1) {
		s.Hazards = slices.Repeat(s.plan.layout.marked("o"), min((s.turn-1)/every%cycle, deepest))
	}
}
