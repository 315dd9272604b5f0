// Package drawing makes the text of a board, cell by cell, so that callers can mark or colour
// cells without reading the text again. Package rules parses it.
package drawing

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/coil-arena/coil/snake"
)

// Arrows are the body parts of a drawing, in the order of snake.Directions.
const Arrows = "^>v<"

// Board is rules.Board, which cannot be imported here.
type Board struct {
	Width, Height int
	Snakes        []snake.Snake
	Food          []snake.Point
	Hazards       []snake.Point
}

func (b Board) contains(p snake.Point) bool {
	return 0 <= p.X && p.X < b.Width && 0 <= p.Y && p.Y < b.Height
}

// Drawing is a board's text before it is laid out.
type Drawing struct {
	width, height int
	// Cells has what is drawn on those that are not empty. One that is added off the board is shown there.
	Cells map[snake.Point]string
	// Notes are the lines below the cells.
	Notes string
}

// Of draws a board.
func Of(b Board) Drawing {
	cells := map[snake.Point]string{}
	var notes strings.Builder
	for i, s := range b.Snakes {
		label := Label(i)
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
	maps.DeleteFunc(cells, func(p snake.Point, _ string) bool { return !b.contains(p) })
	return Drawing{b.Width, b.Height, cells, notes.String()}
}

// Text lays the drawing out. Unless style is nil, it may wrap each cell in codes that take no room.
func (d Drawing) Text(style func(p snake.Point, cell string) string) string {
	const widest = 16 // or one heap of food would pad every cell to its width
	board := image.Rect(0, 0, d.width, d.height)
	shown, columnWidth := board, 1
	for p, cell := range d.Cells {
		columnWidth = max(columnWidth, min(utf8.RuneCountInString(cell), widest))
		shown = shown.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	var text strings.Builder
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		var row strings.Builder
		for x := shown.Min.X; x < shown.Max.X; x++ {
			p := snake.Point{X: x, Y: y}
			cell := d.Cells[p]
			if cell == "" && image.Pt(x, y).In(board) {
				cell = "."
			}
			padding := strings.Repeat(" ", 1+max(columnWidth-utf8.RuneCountInString(cell), 0))
			if style != nil {
				cell = style(p, cell)
			}
			row.WriteString(cell + padding)
		}
		text.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return text.String() + d.Notes
}

// drawSnake adds s to cells and returns how many cells it covers. It draws
// nothing, and returns 0, if a drawing would not give s back exactly.
func (b Board) drawSnake(cells map[snake.Point]string, label string, s snake.Snake) int {
	if s.Eliminated() || len(s.Body) == 0 {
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
		if mark == "" || cells[part] != "" || !b.contains(part) {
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
		i = slices.IndexFunc(directions[:], func(d snake.Move) bool {
			p := from.Step(d)
			return snake.Point{X: (p.X + b.Width) % b.Width, Y: (p.Y + b.Height) % b.Height} == to
		})
	}
	if i < 0 {
		return ""
	}
	return Arrows[i : i+1]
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

// Label counts seats as a spreadsheet counts columns: A to Z, then AA.
func Label(seat int) string {
	letter := string(rune('A' + seat%26))
	if seat < 26 {
		return letter
	}
	return Label(seat/26-1) + letter
}
