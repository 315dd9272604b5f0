package search

import "math/bits"

const narrowCells = 128

// pair is a set of a narrow grid.
type pair [2]uint64

func (p *pair) add(c cell) { p[c>>6&1] |= 1 << (c & 63) }

func (p *pair) countIn(light, dark uint64) uint8 {
	return uint8(bits.OnesCount64(p[0]&light) + bits.OnesCount64(p[1]&dark))
}

// atlas has the distances of a narrow grid, worked out beforehand.
type atlas struct {
	of    shape
	steps [narrowCells][narrowCells]uint8
	// ahead are the cells that a move brings nearer.
	ahead [narrowCells][4]pair
	// beside and nearby are the cells that are one step away, and one or two.
	beside, nearby [narrowCells]pair
}

func (a *atlas) draw(g *grid) {
	if a.of == g.shape {
		return
	}
	*a = atlas{of: g.shape}
	for from := range g.cells(&g.all) {
		for to := range g.cells(&g.all) {
			steps := g.distance(from, to)
			a.steps[from][to] = uint8(min(steps, noDistance-1))
			if steps == 1 {
				a.beside[from].add(to)
			}
			if steps == 1 || steps == 2 {
				a.nearby[from].add(to)
			}
			for d, next := range g.next[from] {
				if next != nowhere && g.distance(next, to) < steps {
					a.ahead[from][d].add(to)
				}
			}
		}
	}
}

func (a *atlas) between(from, to cell) uint8 { return a.steps[from%narrowCells][to%narrowCells] }

// toNearest returns noDistance for an empty set.
func (a *atlas) toNearest(from cell, cells *set) uint8 {
	steps, nearest := &a.steps[from%narrowCells], uint8(noDistance)
	for colour, word := range cells[:2] {
		for ; word != 0; word &= word - 1 {
			nearest = min(nearest, steps[(colour<<6|bits.TrailingZeros64(word))%narrowCells])
		}
	}
	return nearest
}
