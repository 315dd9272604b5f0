package maps

import (
	"math/bits"
	"math/rand/v2"

	"github.com/coil-arena/coil/snake"
)

// dice is a generator that is copied with the value that holds it. It uses PCG
// directly, because a rand.Rand would put it on the heap.
type dice struct{ pcg rand.PCG }

func newDice(seed uint64) dice {
	var d dice
	d.pcg.Seed(seed, seed)
	return d
}

// roll returns a number from 0 to n-1. Its bias is at most n in 2⁶⁴.
func (d *dice) roll(n int) int {
	high, _ := bits.Mul64(d.pcg.Uint64(), uint64(n))
	return int(high)
}

func (d *dice) shuffle(points []snake.Point) []snake.Point {
	for i := range points {
		j := d.roll(i + 1)
		points[i], points[j] = points[j], points[i]
	}
	return points
}
