package search

import (
	"iter"
	"math"
	"math/bits"

	"github.com/coil-arena/coil/snake"
)

// deadly is a cost that no snake survives, and that still leaves room in an int16.
const deadly = 1000

// terrain is what hazards make of a grid.
type terrain struct {
	// costs is the health that entering a cell takes: now, on each turn that is forecast, and
	// last after the border closes. phases says which of them holds on a ply.
	costs  [forecastTurns + 2][maxCells]int16
	phases [maxPly + 2]uint8
	// steadyFor is the last ply that is played among today's hazards.
	steadyFor int
	// closesIn is the last ply that is played before the border closes.
	closesIn int
	damage   int
	// passable cells can be survived, and are no walls of a maze. safe ones do no harm, and core ones will do
	// none in the forecast, or whichever side of the border closes next.
	passable, safe, core set
	safeCells            int
	// exposure is the health that the way from a cell to a safe one takes.
	exposure [maxCells]uint8
	// harmless means no hazards now or soon, and plain that the board has walls too, as in a standard game.
	harmless, plain bool
}

func (t *terrain) costsOn(ply int) *[maxCells]int16 { return &t.costs[t.phases[ply]] }

func (sc *scene) loadTerrain(p *Position) {
	sc.damage = min(max(p.Ruleset.HazardDamage, -deadly), deadly)
	hunger, costs := int16(1), &sc.costs[0]
	if sc.classic {
		hunger = 0
	}
	sc.price(costs, hunger, p.Board.Hazards)

	sc.passable, sc.safe, sc.safeCells = set{}, set{}, 0
	for c := range sc.cells(&sc.all) {
		if costs[c] <= hunger || costs[c] < snake.MaxHealth && !sc.foodWins {
			sc.passable.add(c)
		}
		if costs[c] <= hunger {
			sc.safe.add(c)
			sc.safeCells++
		}
	}
	sc.core, sc.closesIn, sc.steadyFor = sc.safe, math.MaxInt, math.MaxInt
	clear(sc.phases[:])
	forecast := p.Forecast[:min(len(p.Forecast), forecastTurns)]
	if p.ClosesIn > 0 && sc.damage > 0 {
		forecast = forecast[:min(len(forecast), p.ClosesIn)]
	}
	for turn, hazards := range forecast {
		sc.foresee(turn+1, hunger, hazards)
	}
	if p.ClosesIn > 0 && sc.damage > 0 {
		sc.foreseeBorder(p.ClosesIn)
	}
	sc.harmless = sc.core == sc.all
	sc.plain = sc.harmless && !sc.wrapX && !sc.wrapY
	sc.measureExposure()
}

func (sc *scene) price(costs *[maxCells]int16, hunger int16, hazards []snake.Point) {
	for c := range sc.cells(&sc.all) {
		costs[c] = hunger
	}
	for _, at := range hazards {
		c := sc.cellOf(at)
		costs[c] = int16(min(max(int(costs[c])+sc.damage, -deadly), deadly))
	}
	costs[nowhere] = deadly
}

// foresee takes in the hazards that are on the board so many turns from now. They hurt on the turn after.
func (sc *scene) foresee(turns int, hunger int16, hazards []snake.Point) {
	costs := &sc.costs[turns]
	sc.price(costs, hunger, hazards)
	sc.beginPhase(turns, turns)
	for c := range sc.cells(&sc.all) {
		if costs[c] != sc.costs[0][c] {
			sc.steadyFor = min(sc.steadyFor, turns)
		}
		if costs[c] > hunger {
			sc.core.remove(c)
		}
	}
}

func (t *terrain) beginPhase(phase, afterPly int) {
	for ply := afterPly; ply < len(t.phases)-1; ply++ {
		t.phases[ply+1] = uint8(phase)
	}
}

// foreseeBorder cannot know which side will close, so it charges half the damage on all four.
func (sc *scene) foreseeBorder(closesIn int) {
	const closed = len(sc.costs) - 1
	sc.closesIn, sc.steadyFor, sc.costs[closed] = closesIn, min(sc.steadyFor, closesIn), *sc.costsOn(maxPly)
	sc.beginPhase(closed, closesIn)
	left, top, right, bottom := int8(maxSide), int8(maxSide), int8(0), int8(0)
	for c := range sc.cells(&sc.safe) {
		at := sc.places[c]
		left, top, right, bottom = min(left, at.x), min(top, at.y), max(right, at.x), max(bottom, at.y)
	}
	for c := range sc.cells(&sc.safe) {
		if at := sc.places[c]; at.x == left || at.x == right || at.y == top || at.y == bottom {
			sc.core.remove(c)
			sc.costs[closed][c] += int16(min(sc.damage, snake.MaxHealth) / 2)
		}
	}
}

func (sc *scene) measureExposure() {
	for c := range sc.cells(&sc.all) {
		if sc.exposure[c] = snake.MaxHealth; sc.safe.has(c) {
			sc.exposure[c] = 0
		}
	}
	for changed := sc.safe != sc.all; changed; {
		changed = false
		for c := range sc.cells(&sc.all) {
			for _, next := range sc.next[c] {
				if through := int(sc.exposure[next]) + max(int(sc.costs[0][next]), 1); through < int(sc.exposure[c]) {
					sc.exposure[c], changed = uint8(through), true
				}
			}
		}
	}
}

func (g *grid) cells(s *set) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i, word := range s[:g.words] {
			for ; word != 0; word &= word - 1 {
				if !yield(cell(i<<6 | bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
