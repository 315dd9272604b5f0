package tictactoe

import "math/bits"

// cells is a set of cells: cell n is bit n.
type cells uint16

const allCells cells = 1<<9 - 1

// line returns three in a row from the set, or the empty set.
func (c cells) line() cells {
	// In octal, each digit is a row.
	for _, line := range [...]cells{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
		if c&line == line {
			return line
		}
	}
	return 0
}

func (c cells) count() int { return bits.OnesCount16(uint16(c)) }

// each yields the cells in rising order.
func (c cells) each(yield func(cell uint8) bool) {
	for c != 0 && yield(uint8(bits.TrailingZeros16(uint16(c)))) {
		c &= c - 1
	}
}

// completing returns those of free that would give the set a line.
func (c cells) completing(free cells) (found cells) {
	for cell := range free.each {
		if (c | 1<<cell).line() != 0 {
			found |= 1 << cell
		}
	}
	return found
}
