package game

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/snake"
)

// Twist changes the classic rules. Any of them can be combined.
type Twist string

// The twists.
const (
	// Portals has pairs of rings. A snake that enters one leaves the other, on the same heading.
	Portals Twist = "portals"
	// Walls leaves a block of wall for every second food that is eaten.
	Walls Twist = "walls"
	// Poison has toadstools. A snake that bites one cannot steer for four turns.
	Poison Twist = "poison"
	// Flip swaps a snake's head and tail when it eats. The game then waits for a moment.
	Flip Twist = "flip"
	// Restless has food wander.
	Restless Twist = "restless"
	// Darkness lights only the cells near a head, and fewer the longer ago the last meal was.
	Darkness Twist = "darkness"
)

var allTwists = []Twist{Portals, Walls, Poison, Flip, Restless, Darkness}

// WithTwists needs the classic rules on the standard map. Even with no twist, the game then lays
// its map settings' minimum of food from the start, in an order that only the seed decides: each
// food has its own cell, and takes another only if that is not free.
func WithTwists(twists ...Twist) Option {
	twists = append([]Twist{}, twists...)
	return func(c *config) { c.twists = twists }
}

// Props are what twists put on a board, beyond its food and hazards.
type Props struct {
	// Portals come in pairs.
	Portals, Poison []snake.Point
	// Sight is how many cells are lit round a head, or 0 if all are.
	Sight int
}

// Twists returns the game's twists.
func (g Game) Twists() []Twist { return slices.Clone(g.config.twists) }

// Props returns nil for a game with no twist. It returns the same pointer for as long as nothing
// changes, so treat that as read-only.
func (g Game) Props() *Props {
	if len(g.config.twists) == 0 || g.twisted == nil {
		return nil
	}
	return g.twisted.props
}

// twisted is what the twists remember. Each turn has its own copy.
type twisted struct {
	props *Props
	// These count what has been laid, and so name the next of each.
	foods, toadstools, meals int
	lastMeal, restUntil      int // turns
	wakeMove                 snake.Move
}

func (c *config) has(twist Twist) bool { return slices.Contains(c.twists, twist) }

func (c *config) checkTwists() error {
	for _, twist := range c.twists {
		if !slices.Contains(allTwists, twist) {
			return fmt.Errorf("unknown twist %.40q; choose from %v", twist, allTwists)
		}
	}
	if c.twists != nil && (!c.ruleset.Classic || c.gameMap.Name() != "standard" || c.endless) {
		return errors.New("twists need the classic rules on the standard map, in a game that ends")
	}
	return nil
}

func (g *Game) changeProps(change func(*Props)) {
	props := *g.twisted.props
	change(&props)
	g.twisted.props = &props
}

func (g *Game) startTwists() {
	g.twisted = &twisted{props: new(Props), lastMeal: g.turn}
	g.layPortals()
	g.layFood()
	g.layPoison()
	g.dim()
}

// playTwisted takes the place of an ordinary turn.
func (g *Game) playTwisted(given []snake.Move, buffer *Buffer) {
	var moves []snake.Move
	if g.twisted, moves = buffer.copyTwisted(g.twisted, given, len(g.board.Snakes)); g.rests(moves) {
		// The board stands still, but must not stay in another buffer.
		g.board.Snakes, g.board.Food = slices.Clone(g.board.Snakes), buffer.join(g.board.Food, nil)
		for i, s := range g.board.Snakes {
			g.board.Snakes[i].Body = buffer.join(s.Body, nil)
		}
		return
	}
	g.numb(moves)
	g.enterPortals(moves)
	snakes, food := g.board.Snakes, g.board.Food
	g.board = buffer.turn(g.config.ruleset, g.board, moves)
	g.blameWalls()
	if g.keepScore(snakes, food, buffer != nil); g.config.party != nil {
		g.playParty()
	}
	g.bitePoison()
	for _, e := range g.Events() {
		if e.Ate {
			g.twisted.meals, g.twisted.lastMeal = g.twisted.meals+1, g.turn
			g.flip(e.Seat)
			g.growWall()
		}
	}
	g.moveFood()
	g.layFood()
	g.layPoison()
	g.dim()
}

// Each kind of thing has its own run of chance, so that none changes where another goes.
const (
	foodChance = iota
	portalChance
	wallChance
	poisonChance
	stepChance
)

func (g *Game) chanceFor(kind, nth int) *rand.Rand {
	return rand.New(rand.NewPCG(g.config.seed, uint64(kind)<<48|uint64(nth))) //nolint:gosec // neither is negative
}

// occupied returns the cells that have anything on them.
func (g *Game) occupied() cells.Set {
	taken := cells.Taken(&g.board)
	taken.Add(slices.Concat(g.board.Hazards, g.twisted.props.Portals, g.twisted.props.Poison)...)
	return taken
}

// outOfTheWay is [Game.occupied] with the cells near a head, and those within a margin of the edge.
func (g *Game) outOfTheWay(margin int) cells.Set {
	const nearHead = 3
	taken := g.occupied()
	for _, s := range g.board.Snakes {
		if s.Alive() {
			taken.AddSquare(s.Body[0], min(nearHead, g.board.Width/5))
		}
	}
	for y := range g.board.Height {
		for x := range g.board.Width {
			if min(x, y, g.board.Width-1-x, g.board.Height-1-y) < margin {
				taken.Add(snake.Point{X: x, Y: y})
			}
		}
	}
	return taken
}

// cellFor returns the nth thing's own cell, or its next choice that is not taken.
func (g *Game) cellFor(kind, nth int, taken *cells.Set) (snake.Point, bool) {
	const choices = 16
	chance := g.chanceFor(kind, nth)
	for range choices {
		if p := (snake.Point{X: chance.IntN(g.board.Width), Y: chance.IntN(g.board.Height)}); !taken.Has(p) {
			return p, true
		}
	}
	if free := taken.CountFree(); free > 0 {
		return taken.NthFree(chance.IntN(free)), true
	}
	return snake.Point{}, false
}

func (g *Game) layFood() {
	// In a party, a snake that crashes may leave food on anything.
	fixed := cells.Of(&g.board, slices.Concat(g.board.Hazards, g.twisted.props.Portals, g.twisted.props.Poison))
	if slices.ContainsFunc(g.board.Food, fixed.Has) {
		g.board.Food = slices.Clip(slices.DeleteFunc(slices.Clone(g.board.Food), fixed.Has))
	}
	for len(g.board.Food) < g.config.settings.MinimumFood {
		taken := g.occupied()
		p, ok := g.cellFor(foodChance, g.twisted.foods, &taken)
		if !ok {
			return
		}
		g.board.Food, g.twisted.foods = slices.Clip(append(slices.Clip(g.board.Food), p)), g.twisted.foods+1
	}
}
