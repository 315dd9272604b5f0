package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/snake"
)

// arrows are the body parts of a drawing, in the order of snake.Directions.
const arrows = "^>v<"

// String draws the board as text that [ParseBoard] reads back:
//
//	. > > A
//	# ^ . *
//	A: health=90 length=5
//
// A capital is a head, and each arrow is a part that points to the one before
// it. * is food and # a hazard. The lines below add what a drawing cannot
// show. docs/boards.md has the whole format.
func (b Board) String() string {
	cells := map[snake.Point]string{}
	var notes strings.Builder
	for i, s := range b.Snakes {
		label := seatLabel(i)
		drawn := b.drawSnake(cells, label, s)
		if facts := describe(label, s, drawn); len(facts) > 0 {
			fmt.Fprintf(&notes, "%s: %s\n", label, strings.Join(facts, " "))
		}
	}
	food, layers := map[snake.Point]int{}, map[snake.Point]int{}
	for _, p := range b.Food {
		food[p]++
	}
	for p, n := range food {
		cells[p] += strings.Repeat("*", n)
	}
	for _, p := range b.Hazards {
		layers[p]++
	}
	for p, n := range layers {
		cells[p] += "#"
		if n > 1 {
			cells[p] += strconv.Itoa(n)
		}
	}
	return b.layOut(cells) + notes.String()
}

func (b Board) layOut(cells map[snake.Point]string) string {
	const widest = 16 // or one heap of food would pad every cell to its width
	columnWidth := 1
	for _, cell := range cells {
		columnWidth = max(columnWidth, min(len(cell), widest))
	}
	var text strings.Builder
	for y := range b.Height {
		var row strings.Builder
		for x := range b.Width {
			cell, ok := cells[snake.Point{X: x, Y: y}]
			if !ok {
				cell = "."
			}
			fmt.Fprintf(&row, "%-*s ", columnWidth, cell)
		}
		text.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return text.String()
}

// drawSnake adds s to cells and returns how many cells it covers. It draws
// nothing, and returns 0, if a drawing would not give s back exactly.
func (b Board) drawSnake(cells map[snake.Point]string, label string, s snake.Snake) int {
	if !inPlay(&s) {
		return 0
	}
	body := s.Body
	for len(body) > 1 && body[len(body)-1] == body[len(body)-2] {
		body = body[:len(body)-1]
	}
	for i, part := range body {
		mark := label
		if i > 0 {
			mark = b.arrow(part, body[i-1])
		}
		if mark == "" || cells[part] != "" || !b.Contains(part) {
			for _, drawn := range body[:i] {
				delete(cells, drawn)
			}
			return 0
		}
		cells[part] = mark
	}
	return len(body)
}

// arrow returns the arrow from a cell to its neighbour, or "" if they are apart.
func (b Board) arrow(from, to snake.Point) string {
	directions := snake.Directions()
	i := slices.IndexFunc(directions[:], func(d snake.Move) bool { return from.Step(d) == to })
	if i < 0 {
		i = slices.IndexFunc(directions[:], func(d snake.Move) bool { return b.wrap(from.Step(d)) == to })
	}
	if i < 0 {
		return ""
	}
	return arrows[i : i+1]
}

// describe lists what the drawing of s, which covers drawn cells, leaves out.
func describe(label string, s snake.Snake, drawn int) []string {
	var facts []string
	if s.ID != strings.ToLower(label) {
		facts = append(facts, "id="+quoteIfNeeded(s.ID))
	}
	if s.Health != snake.MaxHealth {
		facts = append(facts, "health="+strconv.Itoa(s.Health))
	}
	if s.Eliminated() {
		facts = append(facts, "out="+quoteIfNeeded(string(s.State.Cause)))
	}
	if s.State.By != "" {
		facts = append(facts, "by="+quoteIfNeeded(s.State.By))
	}
	switch {
	case drawn > 0 && drawn < len(s.Body):
		facts = append(facts, "length="+strconv.Itoa(len(s.Body)))
	case drawn == 0 && (s.Alive() || len(s.Body) > 0):
		var body strings.Builder
		for _, part := range s.Body {
			body.WriteString(part.String())
		}
		facts = append(facts, "body="+body.String())
	}
	return facts
}

func quoteIfNeeded(text string) string {
	quoted := strconv.Quote(text)
	if text == "" || strings.Contains(text, " ") || quoted[1:len(quoted)-1] != text {
		return quoted
	}
	return text
}

// seatLabel counts seats as a spreadsheet counts columns: A to Z, then AA.
func seatLabel(seat int) string {
	letter := string(rune('A' + seat%26))
	if seat < 26 {
		return letter
	}
	return seatLabel(seat/26-1) + letter
}
