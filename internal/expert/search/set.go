package search

import "math/bits"

const (
	maxCells  = 1024
	maxSnakes = 16
)

// cell is the number of a bit in a set. The grid says where on the board that is.
type cell uint16

// nowhere stands for every place that is off the grid.
const nowhere cell = maxCells - 1

// set is a bitboard. Only its first grid.words words mean anything.
type set [maxCells / 64]uint64

// The masks spare the bounds checks.
func (s *set) has(c cell) bool { return s[c>>6&15]>>(c&63)&1 != 0 }
func (s *set) add(c cell)      { s[c>>6&15] |= 1 << (c & 63) }
func (s *set) remove(c cell)   { s[c>>6&15] &^= 1 << (c & 63) }

// crew is a set of snakes, by their index in a state.
type crew uint16

func only(i int) crew         { return 1 << (i & 15) }
func (c crew) has(i int) bool { return c&only(i) != 0 }
func (c crew) first() int     { return bits.TrailingZeros32(uint32(c)) & 15 }
func (c crew) rest() crew     { return c & (c - 1) }
func (c crew) size() int      { return bits.OnesCount16(uint16(c)) }

// direction counts clockwise from north, as snake.Directions does.
type direction uint8

// ways is a set of directions.
type ways uint8

const everyWay ways = 15

func (w ways) first() direction { return direction(bits.TrailingZeros32(uint32(w)) & 3) }
func (w ways) rest() ways       { return w & (w - 1) }
func (w ways) size() int        { return int(uint64(0x4332_3221_3221_2110) >> (w & 15 * 4) & 15) }

// moves holds a direction for every snake.
type moves uint32

func moveOf(i int, d direction) moves { return moves(d) << (i & 15 * 2) }
func (m moves) of(i int) direction    { return direction(m>>(i&15*2)) & 3 }
