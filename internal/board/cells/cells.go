// Package cells is a set of a board's cells, for finding the free ones. It
// knows nothing of what may be put on them.
package cells

import (
	"math/bits"
	"slices"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Set is a bit for each cell of a board. Points off the board count as in the
// set, so that nothing is ever put there. Do not copy a Set that is in use.
type Set struct {
	width, height int
	small         [10]uint64 // up to 25×25 needs no allocation
	large         []uint64
}

// Of returns some cells of a board.
func Of(b *rules.Board, points []snake.Point) Set {
	set := Set{width: b.Width, height: b.Height}
	if words := (b.Width*b.Height + 63) / 64; words > len(set.small) {
		set.large = make([]uint64, words)
	}
	set.Add(points...)
	return set
}

// Reset is [Of] in the memory that the set has already.
func (s *Set) Reset(b *rules.Board, points []snake.Point) {
	large := s.large
	*s = Set{width: b.Width, height: b.Height}
	if words := (b.Width*b.Height + 63) / 64; words > len(s.small) {
		s.large = slices.Grow(large[:0], words)[:words]
		clear(s.large)
	}
	s.Add(points...)
}

// Taken returns the cells under living snakes and food.
func Taken(b *rules.Board) Set {
	set := Of(b, b.Food)
	set.AddLiving(b.Snakes)
	return set
}

// AddLiving puts in the cells under the snakes that are not out.
func (s *Set) AddLiving(snakes []snake.Snake) {
	for i := range snakes {
		if snakes[i].Alive() {
			s.Add(snakes[i].Body...)
		}
	}
}

func (s *Set) words() []uint64 {
	if s.large != nil {
		return s.large
	}
	return s.small[:]
}

// Add puts points in the set.
func (s *Set) Add(points ...snake.Point) {
	words, width, height := s.words(), uint(s.width), uint(s.height)
	for _, p := range points {
		if x, y := uint(p.X), uint(p.Y); x < width && y < height {
			i := y*width + x
			words[i/64] |= 1 << (i % 64)
		}
	}
}

// AddSquare puts in the cells that are at most margin from the centre on each axis. The margin must be under 32.
func (s *Set) AddSquare(centre snake.Point, margin int) {
	words, left, right := s.words(), max(centre.X-margin, 0), min(centre.X+margin+1, s.width)
	if left >= right {
		return
	}
	row := uint64(1)<<(right-left) - 1
	for y := max(centre.Y-margin, 0); y <= min(centre.Y+margin, s.height-1); y++ {
		i := uint(y*s.width + left)
		words[i/64] |= row << (i % 64)
		if over := row >> (64 - i%64); over != 0 {
			words[i/64+1] |= over
		}
	}
}

// Has reports whether p is in the set or off the board.
func (s *Set) Has(p snake.Point) bool {
	i := uint(p.Y*s.width + p.X)
	return uint(p.X) >= uint(s.width) || uint(p.Y) >= uint(s.height) || s.words()[i/64]&(1<<(i%64)) != 0
}

// CountFree returns how many cells are not in the set.
func (s *Set) CountFree() int {
	free := s.width * s.height
	for _, word := range s.words() {
		free -= bits.OnesCount64(word)
	}
	return free
}

// NthFree returns the free cell that n others come before, in reading order.
// n must be less than CountFree.
func (s *Set) NthFree(n int) snake.Point {
	words, w := s.words(), 0
	for ; n >= bits.OnesCount64(^words[w]); w++ {
		n -= bits.OnesCount64(^words[w])
	}
	free := ^words[w]
	for range n {
		free &= free - 1
	}
	i := w*64 + bits.TrailingZeros64(free)
	return snake.Point{X: i % s.width, Y: i / s.width}
}
