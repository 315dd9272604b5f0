package search

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// scene is a position laid out for the simulator. The snake to move has index 0.
type scene struct {
	world
	window window
	seats  []int // by index, the seat on the board
	// exact means that nothing was left out, so a forced result holds on the real board.
	exact bool
	// alone means that no rival is in sight, and hungry that growing is still worthwhile.
	alone, hungry bool
	foodWins      bool
	toFood        [maxCells]uint8 // in a maze
	// roomy means that the race for food matters more than the fight for space.
	roomy bool
}

func (sc *scene) load(p *Position, root *state) { sc.loadAs(p, root, true) }

func (sc *scene) loadAs(p *Position, root *state, mayBeNarrow bool) {
	sc.window = windowOf(p)
	living := sc.chooseSnakes(p)
	sc.exact = sc.window.whole() && living == len(sc.seats)
	sc.alone, sc.hungry = len(sc.seats) == 1, living > 1 || p.Ruleset.Classic
	sc.foodWins = p.FoodWins && !p.Ruleset.Constrictor
	sc.classic, sc.constrictor = p.Ruleset.Classic, p.Ruleset.Constrictor

	s := sc.window.shape()
	s.narrow = mayBeNarrow && sc.exact && s.fitsNarrow()
	sc.oneColour = !s.wrapX && sc.headsShareAColour(p)
	sc.build(s)
	sc.loadTerrain(p)
	sc.prepareSpread()

	*root = state{}
	for seat := range p.Board.Snakes {
		if s := &p.Board.Snakes[seat]; s.Alive() {
			for _, part := range s.Body {
				root.blocked.add(sc.cellOf(part))
			}
		}
	}
	for i, seat := range sc.seats {
		sc.loadSnake(root, i, &p.Board.Snakes[seat])
	}
	sc.roomy = s.width*s.height > 13*13 && !slices.ContainsFunc(root.snakes[:], func(b body) bool { return b.length > 16 })
	sc.liftTails(root)
	sc.loadFood(p, root)
	if sc.foodWins {
		sc.measureMaze(&root.food)
	}
}

func (sc *scene) cellOf(p snake.Point) cell { return sc.cellAt(sc.window.local(p)) }

// chooseSnakes seats the nearest snakes, and returns how many live. The rest stand still.
func (sc *scene) chooseSnakes(p *Position) (living int) {
	sc.seats = append(sc.seats[:0], p.Seat)
	head := func(seat int) snake.Point { return p.Board.Snakes[seat].Body[0] }
	for seat := range p.Board.Snakes {
		if !p.playing(seat) {
			continue
		}
		living++
		if at := sc.window.local(head(seat)); seat != p.Seat && at == sc.window.clamp(at) {
			sc.seats = append(sc.seats, seat)
		}
	}
	slices.SortStableFunc(sc.seats[1:], func(a, b int) int {
		return sc.window.steps(head(p.Seat), head(a)) - sc.window.steps(head(p.Seat), head(b))
	})
	sc.seats = sc.seats[:min(len(sc.seats), maxSnakes)]
	return living
}

// headsShareAColour holds in every game that began on the standard map.
func (sc *scene) headsShareAColour(p *Position) bool {
	mine := p.Board.Snakes[p.Seat].Body[0]
	return !slices.ContainsFunc(sc.seats, func(seat int) bool {
		return sc.window.steps(mine, p.Board.Snakes[seat].Body[0])%2 == 1
	})
}

func (sc *scene) loadSnake(root *state, i int, s *snake.Snake) {
	length := len(s.Body)
	trail := slices.Grow(sc.trails[i][:0], length+maxPly)[:length+maxPly]
	for n, part := range s.Body {
		trail[length-1-n] = sc.cellOf(part)
	}
	stacked := 0
	for stacked+1 < length && s.Body[length-2-stacked] == s.Body[length-1] {
		stacked++
	}
	sc.trails[i] = trail
	root.alive |= only(i)
	root.snakes[i] = body{
		head: trail[length-1], health: int16(min(max(s.Health, 0), snake.MaxHealth)),
		length: int32(length), rear: int32(stacked), front: int32(length - 1),
	}
}

// loadFood stands in for food that is all out of sight with one at the window's edge,
// which draws the snake that way.
func (sc *scene) loadFood(p *Position, root *state) {
	for _, at := range p.Board.Food {
		root.food.add(sc.cellOf(at))
	}
	root.food.remove(nowhere)
	if root.food == (set{}) && len(p.Board.Food) > 0 && !sc.window.whole() {
		head := p.Board.Snakes[p.Seat].Body[0]
		nearest := slices.MinFunc(p.Board.Food, func(a, b snake.Point) int { return sc.window.steps(head, a) - sc.window.steps(head, b) })
		root.food.add(sc.cellAt(sc.window.clamp(sc.window.local(nearest))))
	}
}
