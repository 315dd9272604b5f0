package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/board/drawing"
	"github.com/coil-arena/coil/snake"
)

var (
	// A cell is a dot, head or arrow, then food, then hazard layers.
	cellPattern = regexp.MustCompile(`^(?:\.|([A-Z]+)|([\^>v<]))?(\**)(#([1-9][0-9]{0,4})?)?$`)
	notePattern = regexp.MustCompile(`^([A-Z]+):(.*)$`)
)

// maxRepeats bounds the points that counts such as #9 and length=9 add to one
// board, so that a short text cannot ask for gigabytes.
const maxRepeats = 1 << 20

// ParseBoard reads a board drawn as [Board.String] draws it. Indentation and
// blank lines are ignored. Food and hazards come back in reading order.
func ParseBoard(text string) (Board, error) {
	d := parser{snakes: map[string]*sketch{}, arrows: map[snake.Point]snake.Move{}}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := d.readLine(number, strings.TrimSpace(line)); err != nil {
			return Board{}, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if d.board.Height == 0 {
		return Board{}, errors.New(`no board: draw rows of cells, such as ". > A *"`)
	}

	labels := slices.SortedFunc(maps.Keys(d.snakes), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	for _, label := range labels {
		s := d.snakes[label]
		if err := d.complete(s); err != nil {
			return Board{}, fmt.Errorf("line %d: snake %.20s %w", s.line, label, err)
		}
		d.board.Snakes = append(d.board.Snakes, s.Snake)
	}
	if err := d.checkNoStrayArrow(); err != nil {
		return Board{}, err
	}
	return d.board, nil
}

// drawing is a board that is being read.
type parser struct {
	board    Board
	snakes   map[string]*sketch         // by label
	arrows   map[snake.Point]snake.Move // parts not yet traced to a head
	rowLines []int                      // the line number of each row
	repeats  int
}

// sketch is what has been read about one snake.
type sketch struct {
	snake.Snake
	line   int // where it was last mentioned
	head   *snake.Point
	listed bool // its body was given as points
	length int
}

func (d *parser) sketch(label string, line int) *sketch {
	if d.snakes[label] == nil {
		d.snakes[label] = &sketch{Snake: snake.Snake{ID: strings.ToLower(label), Health: snake.MaxHealth}}
	}
	d.snakes[label].line = line
	return d.snakes[label]
}

func (d *parser) readLine(number int, line string) error {
	if line == "" {
		return nil
	}
	if note := notePattern.FindStringSubmatch(line); note != nil {
		return d.sketch(note[1], number).readFacts(note[2])
	}

	cells := strings.Fields(line)
	switch {
	case len(cells) > MaxSide || d.board.Height == MaxSide:
		return fmt.Errorf("a board is at most %d×%d", MaxSide, MaxSide)
	case d.board.Height > 0 && len(cells) != d.board.Width:
		return fmt.Errorf("the row has %d cells, but the first row has %d", len(cells), d.board.Width)
	}
	for x, cell := range cells {
		if err := d.readCell(number, snake.Point{X: x, Y: d.board.Height}, cell); err != nil {
			return err
		}
	}
	d.board.Width = len(cells)
	d.board.Height++
	d.rowLines = append(d.rowLines, number)
	return nil
}

func (d *parser) readCell(line int, p snake.Point, cell string) error {
	match := cellPattern.FindStringSubmatch(cell)
	if match == nil {
		return fmt.Errorf("%.20q is not a cell: use . * # ^ > v < or a capital letter, with spaces between cells", cell)
	}
	label, arrow, food, hazard, count := match[1], match[2], match[3], match[4], match[5]
	if label != "" {
		s := d.sketch(label, line)
		if s.head != nil {
			return fmt.Errorf("snake %.20s has two heads", label)
		}
		s.head = &p
	}
	if arrow != "" {
		d.arrows[p] = snake.Directions()[strings.Index(drawing.Arrows, arrow)]
	}
	for range food {
		d.board.Food = append(d.board.Food, p)
	}
	if hazard == "" {
		return nil
	}
	layers, err := strconv.Atoi(cmp.Or(count, "1"))
	if err == nil {
		d.board.Hazards, err = d.repeat(d.board.Hazards, p, layers)
	}
	return err
}

func (d *parser) repeat(points []snake.Point, p snake.Point, times int) ([]snake.Point, error) {
	if times > maxRepeats-d.repeats {
		return nil, fmt.Errorf("asks for more than %d stacked parts and hazards", maxRepeats)
	}
	d.repeats += times
	return append(points, slices.Repeat([]snake.Point{p}, times)...), nil
}

// complete gives a sketch its whole body.
func (d *parser) complete(s *sketch) (err error) {
	switch {
	case s.head != nil && s.listed:
		return errors.New("is both drawn and given as body=")
	case s.head == nil && !s.listed && s.Alive():
		return errors.New("has no head on the board")
	case s.head != nil:
		if s.Body, err = d.trace(*s.head); err != nil {
			return err
		}
	}
	if s.length == 0 {
		return nil
	}
	if len(s.Body) == 0 || s.length < len(s.Body) {
		return fmt.Errorf("has length=%d, but %d parts are shown", s.length, len(s.Body))
	}
	s.Body, err = d.repeat(s.Body, s.Body[len(s.Body)-1], s.length-len(s.Body))
	return err
}

// trace follows the arrows back from a head.
func (d *parser) trace(head snake.Point) ([]snake.Point, error) {
	body := []snake.Point{head}
	for i := 0; i < len(body); i++ {
		for _, direction := range snake.Directions() {
			behind := d.board.wrap(body[i].Step(snake.Backward.From(direction)))
			if d.arrows[behind] == direction {
				delete(d.arrows, behind)
				body = append(body, behind)
			}
		}
		if len(body) > i+2 {
			return nil, fmt.Errorf("forks: two arrows point to row %d, column %d", body[i].Y+1, body[i].X+1)
		}
	}
	return body, nil
}

func (d *parser) checkNoStrayArrow() error {
	if len(d.arrows) == 0 {
		return nil
	}
	first := slices.MinFunc(slices.Collect(maps.Keys(d.arrows)), func(a, b snake.Point) int {
		return cmp.Or(a.Y-b.Y, a.X-b.X)
	})
	return fmt.Errorf("line %d: the arrow in column %d leads to no head", d.rowLines[first.Y], first.X+1)
}
