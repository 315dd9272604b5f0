package game

import (
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/snake"
)

// The twists that change what is there: flip, restless and darkness.

const (
	// flipRest is time to find the new head, and to turn it away from a wall.
	flipRest         = 450 * time.Millisecond
	turnsPerFoodStep = 4
	// Food that a head is this near to stands still, or the last step would be luck.
	frozenWithin                        = 2
	brightest, dimmest, turnsPerDimming = 6, 2, 8
)

func (g *Game) flip(seat int) {
	s := &g.board.Snakes[seat]
	if !g.config.has(Flip) || s.Eliminated() {
		return
	}
	// A tail that is half through a portal would have no heading.
	if rings := g.twisted.props.Portals; slices.Contains(rings, s.Body[len(s.Body)-1]) {
		return
	}
	s.Body = slices.Clone(s.Body)
	slices.Reverse(s.Body)
	if len(g.board.Snakes) == 1 {
		g.twisted.restUntil = g.turn + g.config.turnsIn(flipRest)
	}
}

// rests reports whether the game waits on this turn. The last turn that was asked for meanwhile is made after it.
func (g *Game) rests(moves []snake.Move) bool {
	t := g.twisted
	if t.restUntil == 0 || g.turn > t.restUntil+1 {
		return false
	}
	heading, _ := g.board.Snakes[0].Heading()
	if way := moves[0].From(heading); moves[0] != snake.Forward && way != snake.Backward.From(heading) {
		t.wakeMove = way
	}
	if g.turn <= t.restUntil {
		return true
	}
	moves[0], t.wakeMove = t.wakeMove, snake.Forward
	return false
}

func (g *Game) moveFood() {
	if !g.config.has(Restless) || g.turn%turnsPerFoodStep != 0 {
		return
	}
	taken, watched := g.occupied(), cells.Of(&g.board, nil)
	for _, s := range g.board.Snakes {
		if s.Alive() {
			watched.AddSquare(s.Body[0], frozenWithin)
		}
	}
	chance := g.chanceFor(stepChance, g.turn)
	g.board.Food = slices.Clip(slices.Clone(g.board.Food))
	for i, p := range g.board.Food {
		if next := p.Step(snake.Directions()[chance.IntN(4)]); !watched.Has(p) && !taken.Has(next) {
			g.board.Food[i] = next
			taken.Add(next)
		}
	}
}

func (g *Game) dim() {
	if sight := max(brightest-(g.turn-g.twisted.lastMeal)/turnsPerDimming, dimmest); g.config.has(Darkness) && sight != g.twisted.props.Sight {
		g.changeProps(func(p *Props) { p.Sight = sight })
	}
}
