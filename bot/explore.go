package bot

import (
	"math"
	"math/bits"

	"github.com/coil-arena/coil/snake"
)

const noFood = math.MaxInt

// prospect is what lies beyond one move.
type prospect struct {
	direction    snake.Move
	target       snake.Point
	room         int // cells that can be reached, counted until there is enough
	foodDistance int
}

// explore searches outward from each target, a whole ring of cells at a time, through
// cells that will be open by the time they are reached. A search stops once it has
// found both food and room for the whole snake.
func (f *field) explore(prospects []prospect) {
	words, width, area := f.words(), f.Board.Width, f.Board.Width*f.Board.Height
	set := func(i int) bitset { return f.spare[i*words:][:words] }
	blocked, barred, next, edges := set(0), set(1), set(2), [2]bitset{set(3), set(4)}
	copy(blocked, f.blocked)
	barred[words-1] = ^uint64(1) << ((area - 1) & 63) // past the last cell
	for _, p := range f.Board.Hazards {
		if f.contains(p) && f.damage(p) >= snake.MaxHealth {
			barred.add(f.cell(p))
		}
	}
	for cell := 0; cell < area; cell += width {
		edges[0].add(cell)
		edges[1].add(cell + width - 1)
	}
	searching := 0 // a bit for each prospect
	for i := range prospects {
		p := &prospects[i]
		cell := f.cell(p.target)
		set(5 + i).add(cell) // seen
		set(9 + i).add(cell) // the outermost ring
		if p.room, p.foodDistance = 1, noFood; f.food.has(cell) {
			p.foodDistance = 1
		}
		searching |= 1 << i
	}

	needed := len(f.Board.Snakes[f.Seat].Body)
	for distance := 2; searching != 0; distance++ {
		f.release(blocked, distance)
		for left := uint(searching); left != 0; left &= left - 1 {
			i := bits.TrailingZeros(left)
			p, seen, ring := &prospects[i], set(5+i), set(9+i)
			f.neighbours(next, ring, edges[0], edges[1])
			found, food := 0, uint64(0)
			for w := range ring {
				cells := next[w] &^ (blocked[w] | barred[w] | seen[w])
				ring[w], seen[w] = cells, seen[w]|cells
				found, food = found+bits.OnesCount64(cells), food|cells&f.food[w]
			}
			if p.room += found; food != 0 {
				p.foodDistance = min(p.foodDistance, distance)
			}
			if found == 0 || p.room >= needed && (p.foodDistance != noFood || len(f.Board.Food) == 0) {
				searching &^= 1 << i
			}
		}
	}
}

// neighbours sets next to the cells that are one step from any in ring, and perhaps
// to some past the last cell.
func (f *field) neighbours(next, ring, firstColumn, lastColumn bitset) {
	width, lastRow := f.Board.Width, f.Board.Width*(f.Board.Height-1)
	for w := range next {
		at := w << 6
		first, last := firstColumn[w], lastColumn[w]
		cells := ring.window(at-1)&^first | ring.window(at+1)&^last | ring.window(at-width) | ring.window(at+width)
		if f.Ruleset.Wrap {
			cells |= ring.window(at+width-1)&first | ring.window(at+1-width)&last | ring.window(at+lastRow) | ring.window(at-lastRow)
		}
		next[w] = cells
	}
}
