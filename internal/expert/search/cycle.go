package search

import "github.com/coil-arena/coil/snake"

// cycle is a round trip through every cell of a board. With two odd sides there is none,
// so the top left corner is spare: it can be taken in place of its twin, the cell diagonal to it.
type cycle struct {
	width, height int
	reversed      bool
}

func (c cycle) length() int { return c.width * c.height &^ 1 }

func (c cycle) hasSpare() bool { return c.width*c.height%2 == 1 }

// index runs down the first column, and back to and fro along the rows. With two odd sides,
// it takes the top two rows a column at a time.
func (c cycle) index(p snake.Point) int {
	x, y, width, height := p.X, p.Y, c.width, c.height
	if height%2 == 1 {
		x, y, width, height = y, x, height, width
	}
	rowsBelow := height - 1 - y
	switch {
	case x == 0:
		return y
	case height%2 == 1 && y < 2:
		return (height + (height-2)*(width-1) + 2*(width-1-x) + (x+y+1)%2) % c.length()
	case rowsBelow%2 == 0:
		return height + rowsBelow*(width-1) + x - 1
	}
	return height + rowsBelow*(width-1) + width - 1 - x
}

// ahead is the steps along the cycle from one cell to another.
func (c cycle) ahead(from, to snake.Point) int {
	if c.reversed {
		from, to = to, from
	}
	return (c.index(to) - c.index(from) + c.length()) % c.length()
}

// holds reports whether a body goes round less than once. Any body of three parts does, one way.
func (c cycle) holds(body []snake.Point) bool {
	span := 0
	for i := 1; i < len(body); i++ {
		span += c.ahead(body[i], body[i-1])
	}
	return span < c.length()
}
