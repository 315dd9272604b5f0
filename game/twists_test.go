package game

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// twistedAt starts from a picture, with props of the test's own and no new food.
func twistedAt(t *testing.T, picture string, props Props, twists ...Twist) Game {
	g := New(WithBoard(parse(t, picture)), WithMapSettings(maps.Settings{}), WithTwists(twists...)).Start()
	g.twisted.props = &props
	return g
}

func checkBody(t *testing.T, g Game, want ...snake.Point) {
	t.Helper()
	if s := g.Board().Snakes[0]; !slices.Equal(s.Body, want) || s.Eliminated() {
		t.Errorf("on turn %d the snake is %v %v, want %v", g.Turn(), s.Body, s.State, want)
	}
}

const twistField = `
	. . . . . . . . . .
	> > > A . . . . . .
	. . . . . . . . . .
	. . . . . . . . . .
	. . . . . . . . . .
	. . . . . . . . . .
	. . . . . . . . . *`

func TestAPortalLetsASnakeOutOfItsTwin(t *testing.T) {
	g := twistedAt(t, twistField, Props{Portals: []snake.Point{at(3, 2), at(7, 4)}}, Portals).Update(snake.South)
	checkBody(t, g, at(7, 5), at(7, 4), at(3, 2), at(3, 1))
	checkBody(t, g.Update(snake.Left), at(8, 5), at(7, 5), at(7, 4), at(3, 2))
	if g.Update(snake.North).Board().Snakes[0].Alive() {
		t.Error("it went back through its own neck")
	}
}

func TestPoisonTakesSteeringAwayForFourTurns(t *testing.T) {
	g := twistedAt(t, twistField, Props{Poison: []snake.Point{at(4, 1)}}, Poison).Update()
	if slices.Contains(g.Props().Poison, at(4, 1)) || len(g.Props().Poison) != 1 {
		t.Errorf("the toadstools are %v", g.Props().Poison)
	}
	for range 5 {
		g = g.Update(snake.South)
	}
	checkBody(t, g, at(8, 2), at(8, 1), at(7, 1), at(6, 1))
}

const twoMeals = `
	. . . . . . . . . .
	. > > A * * . . . .
	. . . . . . . . . .
	. . . . . . . . . .
	. . . . . . . . . .
	. . . . . . . . . .
	. . . . . . . . . *`

func TestAFlipWaitsAndThenMakesTheLastTurnAskedFor(t *testing.T) {
	g := twistedAt(t, twoMeals, Props{}, Flip).Update()
	g = g.Update(snake.North).Update(snake.South).Update(snake.East).Update()
	checkBody(t, g, at(1, 1), at(2, 1), at(3, 1), at(4, 1))
	checkBody(t, g.Update(), at(1, 2), at(1, 1), at(2, 1), at(3, 1))
}

func TestEverySecondMealLeavesAWallThatKills(t *testing.T) {
	one := twistedAt(t, twoMeals, Props{}, Walls).Update()
	two := one.Update()
	if len(one.Board().Hazards) != 0 || len(two.Board().Hazards) != 1 {
		t.Fatalf("after two meals:\n%v", two.Board())
	}
	if s := twistedAt(t, "> > A # *", Props{}, Walls).Update().Board().Snakes[0]; s.State.Cause != snake.OutOfBounds {
		t.Errorf("at a wall it is %+v", s.State)
	}
}

func TestRestlessFoodWandersUnlessAHeadIsNear(t *testing.T) {
	g, places := twistedAt(t, `
		. . . . . . . . . .
		> v * . . . . . . .
		A < . . . . . . * .
		. . . . . . . . . .`, Props{}, Restless), map[snake.Point]bool{}
	for range 16 {
		before := g.Board().Food
		g = g.Update(snake.Right)
		near, far := g.Board().Food[0], g.Board().Food[1]
		if dx, dy := far.X-before[1].X, far.Y-before[1].Y; near != at(2, 1) || dx*dx+dy*dy > 1 {
			t.Fatalf("from %v to\n%v", before, g.Board())
		}
		places[far] = true
	}
	if len(places) < 2 {
		t.Error("the far food stood still")
	}
}

func TestTheLightFadesUntilTheNextMeal(t *testing.T) {
	g := twistedAt(t, "> v .\nA < .\n* . .", Props{}, Darkness)
	var sights []int
	for range 6 {
		for range 8 {
			g = g.Update(snake.Right)
		}
		sights = append(sights, g.Props().Sight)
	}
	if sights = append(sights, g.Update(snake.South).Props().Sight); !slices.Equal(sights, []int{5, 4, 3, 2, 2, 2, 6}) {
		t.Errorf("the sight was %v", sights)
	}
}

// towardsFood mostly heads for the first food, and avoids what would kill at once.
func towardsFood(g Game, seat, whim int) snake.Move {
	b := g.Board()
	best, least := snake.Forward, math.MaxInt
	for i, way := range snake.Directions() {
		p, cost := g.Ruleset().Step(b, b.Snakes[seat].Body[0], way), (i+whim)%4
		if len(b.Food) > 0 {
			cost += 2 * (max(p.X-b.Food[0].X, b.Food[0].X-p.X) + max(p.Y-b.Food[0].Y, b.Food[0].Y-p.Y))
		}
		if cost < least && b.Contains(p) && !slices.Contains(b.Hazards, p) && !slices.Contains(b.Snakes[seat].Body, p) {
			best, least = way, cost
		}
	}
	return best
}

func TestFoodComesInTheSameOrderHoweverItIsPlayed(t *testing.T) {
	foods := func(whims int) (order []snake.Point) {
		g := New(WithSize(40, 40), WithSeed(3), WithTwists()).Join("a").Start()
		for order = g.Board().Food; len(order) < 6 && !g.Over(); {
			if g = g.Update(towardsFood(g, 0, g.Turn()*whims)); g.Board().Food[0] != order[len(order)-1] {
				order = append(order, g.Board().Food[0])
			}
		}
		return order
	}
	if a, b := foods(0), foods(1); len(a) < 6 || !slices.Equal(a, b) {
		t.Errorf("one player got %v, and another %v", a, b)
	}
}

func TestEveryPairOfTwistsPlays(t *testing.T) {
	for i, first := range allTwists {
		for _, second := range allTwists[i+1:] {
			meals := 0
			for seed := range uint64(12) {
				r, side := rules.Classic(), []int{6, 10, 16}[seed%3]
				r.Wrap = seed%2 == 0
				options := []Option{WithSize(side, side), WithSeed(seed), WithRuleset(r), WithMapSettings(maps.Settings{MinimumFood: 3}), WithTwists(first, second)}
				g := New(options...).Join("a")
				if side == 16 {
					g = New(append(options, Party(20*time.Second))...).Join("a").Join("b").Join("c")
				}
				for g = g.Start(); g.Err() == nil && !g.Over() && g.Turn() < 200; {
					moves, before := make([]snake.Move, len(g.Board().Snakes)), fmt.Sprint(g.Board(), *g.Props())
					for seat := range moves {
						moves[seat] = towardsFood(g, seat, g.Turn())
					}
					next, again := g.Update(moves...), g.Update(moves...)
					if fmt.Sprint(g.Board(), *g.Props()) != before || !reflect.DeepEqual(next, again) {
						t.Fatalf("%s with %s, seed %d: turn %d is not pure", first, second, seed, next.Turn())
					}
					if g = next; twistProblem(g) != "" {
						t.Fatalf("%s with %s, seed %d: %s\n%v%+v", first, second, seed, twistProblem(g), g.Board(), g.Props())
					}
				}
				meals += g.Score("a")
			}
			if meals < 50 {
				t.Errorf("%s with %s: only %d meals", first, second, meals)
			}
		}
	}
}

func twistProblem(g Game) string {
	b, props := g.Board(), g.Props()
	things := slices.Concat(b.Food, b.Hazards, props.Portals, props.Poison)
	for i, p := range things {
		if !b.Contains(p) || slices.Contains(things[:i], p) {
			return fmt.Sprint("two things are on ", p)
		}
	}
	for _, s := range b.Snakes {
		heading, _ := s.Heading()
		switch {
		case s.Eliminated():
		case g.Ruleset().Step(b, s.Body[1], heading) != s.Body[0]:
			return "a head is not next to its neck"
		case len(b.Snakes) == 1 && len(s.Body) != 3+g.Score(s.ID):
			return "its length is not its score"
		}
	}
	return ""
}

func TestTwistsNeedTheClassicGame(t *testing.T) {
	for _, g := range []Game{New(WithTwists("ice")), New(WithTwists(Flip), WithRuleset(rules.Standard()))} {
		if g.Err() == nil {
			t.Errorf("%v was taken", g.Twists())
		}
	}
}
