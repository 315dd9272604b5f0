package search

import "math/bits"

const narrowCells = 128

// pair is a set of a narrow grid.
type pair [2]uint64

func (p *pair) add(c cell) { p[c>>6&1] |= 1 << (c & 63) }

func (p *pair) union(q pair) pair { return pair{p[0] | q[0], p[1] | q[1]} }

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
	// rings are the cells around one that is entered in a direction, clockwise, but for the one behind.
	rings [narrowCells][4][7]cell
	// onward is the direction from a cell to a neighbour.
	onward [narrowCells][narrowCells]direction
}

func (a *atlas) draw(g *grid) {
	if a.of == g.shape {
		return
	}
	*a = atlas{of: g.shape}
	for from := range g.cells(&g.all) {
		a.drawRings(g, from)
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

func (a *atlas) drawRings(g *grid, centre cell) {
	var around [8]cell // from north
	for d, next := range g.next[centre] {
		if around[2*d], around[2*d+1] = next, nowhere; next != nowhere {
			around[2*d+1], a.onward[centre][next] = g.next[next][(d+1)&3], direction(d)
		}
	}
	for d := range a.rings[centre] {
		for i := range a.rings[centre][d] {
			a.rings[centre][d][i] = around[(2*d+5+i)&7]
		}
	}
}

func (a *atlas) wayTo(from, neighbour cell) direction {
	return a.onward[from%narrowCells][neighbour%narrowCells]
}

// ring has a bit for each cell of a ring that is among some.
func (a *atlas) ring(centre cell, d direction, among *pair) (pattern uint8) {
	for i, c := range &a.rings[centre%narrowCells][d&3] {
		pattern |= uint8(among[c>>6&1]>>(c&63)) & oneIf(c != nowhere) << i
	}
	return pattern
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
