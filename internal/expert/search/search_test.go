package search

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const openDuel = `
	. . . . . . . . . . .
	. > > A . . . . * . .
	. . . . . . . . . . .
	. . . . . . . . . . .
	. . . . . . . . . . .
	. . . . . * . . . . .
	. . . . . . . . . . .
	. . . . . . . . . . .
	. . . . . . . . . . .
	. . * . . . . B < < .
	. . . . . . . . . . .`

// winsWithin is the definition of a forced win, on the rules themselves.
func winsWithin(r rules.Ruleset, b rules.Board, seat, turns int) bool {
	if mine, theirs := b.Snakes[seat].Alive(), b.Snakes[1-seat].Alive(); !mine || !theirs || turns == 0 {
		return mine && !theirs
	}
	directions := snake.Directions()
	return slices.ContainsFunc(directions[:], func(move snake.Move) bool { return moveWins(r, b, seat, turns, move) })
}

func moveWins(r rules.Ruleset, b rules.Board, seat, turns int, move snake.Move) bool {
	for _, reply := range snake.Directions() {
		moves := []snake.Move{reply, reply}
		moves[seat] = move
		if !winsWithin(r, r.Turn(b, moves), seat, turns-1) {
			return false
		}
	}
	return true
}

func TestProofsHoldUnderTheRules(t *testing.T) {
	const checkedTurns = 3
	var wins, losses, guesses int
	seeded.Check(t, func(t *rapid.T) {
		for range 25 {
			p, _ := anyPosition(t, 5, 2)
			if len(p.Board.Snakes) != 2 || len(p.Board.Snakes[0].Body) == 1 || len(p.Board.Snakes[1].Body) == 1 {
				continue
			}
			result := Search(context.Background(), p, Limits{Nodes: 3000, Paranoid: true})
			r, b, won, lost := p.Ruleset, p.Board, result.Score.WinsIn(), result.Score.LosesIn()
			fail := func(what string) { t.Fatalf("%s: %+v under %+v from seat %d of\n%v", what, result, r, p.Seat, b) }

			for turns := 1; turns <= checkedTurns; turns++ {
				if winsWithin(r, b, p.Seat, turns) != (0 < won && won <= turns) {
					fail("the quickest win is another")
				}
				if winsWithin(r, b, 1-p.Seat, turns) != (result.Proven && 0 < lost && lost <= turns) {
					fail("the rival's quickest forced win is another")
				}
			}
			switch {
			case won > 0 && (!result.Proven || won <= checkedTurns && !moveWins(r, b, p.Seat, won, result.Move)):
				fail("the move does not prove the win")
			case lost > 0 && result.Proven && Search(context.Background(), Position{Board: b, Ruleset: r, Seat: 1 - p.Seat}, Limits{Nodes: 100_000, Paranoid: true}).Score.WinsIn() == 0:
				fail("the rival has no win")
			}
			if won+lost == 0 {
				continue
			}
			end := b
			for _, moves := range result.Line {
				end = r.Turn(end, moves)
			}
			if len(result.Line) != won+lost || result.Line[0][p.Seat] != result.Move || end.Snakes[p.Seat].Alive() != (won > 0) || end.Snakes[1-p.Seat].Alive() != (lost > 0) {
				fail("the line does not end as the score says")
			}
			wins += int(oneIf(won > 0))
			losses += int(oneIf(lost > 0 && result.Proven))
			guesses += int(oneIf(lost > 0 && !result.Proven))
		}
	})
	if min(wins, losses) < 50 || guesses == 0 {
		t.Errorf("only %d wins, %d losses and %d guesses came up", wins, losses, guesses)
	}
}

func TestChoices(t *testing.T) {
	royale := rules.Ruleset{Royale: true, HazardDamage: 100}
	for _, test := range []struct {
		name     string
		ruleset  rules.Ruleset
		closesIn int
		picture  string
		want     []snake.Move
		proven   bool
	}{
		{name: "cuts a rival off at the wall", ruleset: rules.Standard(), want: []snake.Move{snake.North}, proven: true, picture: `
			> > B . . . .
			> > > > A . .
			. . . . . . .`},
		{name: "risks a head-on before a sure death", ruleset: rules.Ruleset{HazardDamage: 100}, want: []snake.Move{snake.East, snake.South}, picture: `
			# . # . . .
			> A . . . .
			. . B < < <
			. . . . . .
			. . . . . .
			A: length=3`},
		{name: "leaves the cells that the border may take", ruleset: royale, closesIn: 1, want: []snake.Move{snake.South}, picture: `
			. . . . . . .
			> > > > > A .
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. B < . . . .
			. . . . . . .
			A: health=40`},
		{name: "eats before it starves", ruleset: rules.Standard(), want: []snake.Move{snake.West}, picture: `
			. . . . . .
			* . A < < .
			. . . . . .
			A: health=2`},
	} {
		p := drawn(t, test.ruleset, test.picture)
		p.ClosesIn = test.closesIn
		if got := Search(t.Context(), p, Limits{Nodes: 20_000}); !slices.Contains(test.want, got.Move) || got.Proven != test.proven {
			t.Errorf("%s: got %+v", test.name, got)
		}
	}
}

func TestHeadsForFoodThatIsOutOfSight(t *testing.T) {
	for _, wrap := range []bool{false, true} {
		r, b := rules.Ruleset{Wrap: wrap}, rules.Board{Width: 255, Height: 101, Food: []snake.Point{{X: 5, Y: 30}}}
		start := snake.Point{X: 50, Y: 60}
		if wrap {
			start.X = 220
		}
		b.Snakes = []snake.Snake{{Health: 90, Body: []snake.Point{start, start, start}}, snake.Spawn(snake.Point{X: 130, Y: 90})}
		for len(b.Food) > 0 && b.Snakes[0].Alive() {
			b.Snakes[1].Health = snake.MaxHealth
			b = r.Turn(b, []snake.Move{Search(t.Context(), Position{Board: b, Ruleset: r}, Limits{Nodes: 300}).Move, snake.Right})
		}
		if !b.Snakes[0].Alive() {
			t.Errorf("wrap %v: it went out by %s at %v", wrap, b.Snakes[0].State.Cause, b.Snakes[0].Body[0])
		}
	}
}

func TestAnyPositionGetsAMoveThatIsOpenIfOneIs(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		p, chance := anyPosition(t, rapid.SampledFrom([]int{3, 12, 70}).Draw(t, "side"), 40)
		p.ClosesIn = chance.IntN(3)
		s := newSearcher(&p)
		open := s.exits(&s.states[0], 0)
		s.free()
		move := Search(context.Background(), p, Limits{Nodes: 1 + chance.IntN(500)}).Move
		if move < snake.North || open != 0 && open&(1<<(move-snake.North)) == 0 {
			t.Fatalf("played %v under %+v from seat %d of\n%v", move, p.Ruleset, p.Seat, p.Board)
		}
	})
}

func TestANodeLimitRepeatsWhateverElseRuns(t *testing.T) {
	p, limits := drawn(t, rules.Standard(), openDuel), Limits{Nodes: 30_000}
	want := Search(t.Context(), p, limits)
	if want.Nodes != limits.Nodes || len(want.Line) < 3 || want.Line[0][0] != want.Move || want.Proven {
		t.Errorf("got %+v", want)
	}
	var searches sync.WaitGroup
	for range 3 * cap(tables) {
		searches.Go(func() {
			if diff := cmp.Diff(want, Search(t.Context(), p, limits)); diff != "" {
				t.Error(diff)
			}
		})
	}
	searches.Wait()
}

func TestPennedSnakesDoNotExtendTheSearchForEver(t *testing.T) {
	p := drawn(t, rules.Ruleset{HazardDamage: 100}, `
		> A # . . .
		^ . # . C .
		# # # . ^ .
		> B # . ^ .
		^ . # . . .`)
	if got := Search(t.Context(), p, Limits{Nodes: 1}); got.Nodes > 100 || got.Move != snake.South {
		t.Errorf("got %+v", got)
	}
}

func TestTheFirstIterationHasALimitToo(t *testing.T) {
	c := newClock(t.Context(), 1)
	for range 2 * graceNodes {
		c.tick()
	}
	if c.nodes != graceNodes {
		t.Errorf("it ran for %d nodes", c.nodes)
	}
}

// Neither of these searches would ever end by itself.
func TestStopsWithItsContextAndReturnsWhatItBorrowed(t *testing.T) {
	p := drawn(t, rules.Standard(), openDuel)
	cancelled, cancel := context.WithCancel(t.Context())
	timed, stop := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer stop()
	var searches sync.WaitGroup
	for i := range 4 * cap(tables) {
		searches.Go(func() {
			if got := Search([]context.Context{cancelled, timed}[i%2], p, Limits{Threads: 1 + i%3, TableBytes: 1 << 20}); got.Depth == 0 || got.Move == snake.West {
				t.Errorf("got %+v", got)
			}
		})
	}
	<-timed.Done()
	cancel()
	searches.Wait()
	if len(processors) != 0 || len(tables) != cap(tables) {
		t.Errorf("%d processors and %d tables were not returned", len(processors), cap(tables)-len(tables))
	}
}

func TestThreadsProveTheSameWins(t *testing.T) {
	for _, p := range readPuzzles(t)[:30] {
		if want := Search(t.Context(), p.Position, Limits{Nodes: 10_000}); want.Proven && want.Nodes < 10_000 && want.Score.WinsIn() > 0 {
			if got := Search(t.Context(), p.Position, Limits{Threads: 4, TableBytes: 1 << 20}); got.Score != want.Score || !got.Proven {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	}
}

func TestTheTableKeepsToItsBound(t *testing.T) {
	for _, test := range []struct{ nodes, bytes, want int }{{1e9, DefaultTableBytes, 32 << 20}, {1e9, 3 << 20, 2 << 20}, {1e9, 1, slotBytes}, {1000, DefaultTableBytes, 512 * slotBytes}} {
		if got := slotsFor(test.nodes, test.bytes) * slotBytes; got != test.want {
			t.Errorf("%+v: the table has %d bytes", test, got)
		}
	}
}

func TestSearchingAllocatesNothing(t *testing.T) {
	crowd := strings.Replace(openDuel, ". . . . . * . . . . .", "> > C . . * . . # . D", 1)
	for _, p := range []Position{drawn(t, rules.Standard(), openDuel), drawn(t, rules.Ruleset{Wrap: true, HazardDamage: 14}, crowd)} {
		s, limits := newSearcher(&p), Limits{Nodes: 5000, Networks: Trained()}
		if allocations := testing.AllocsPerRun(3, func() {
			s.outlooks[0].key = firstKey()
			s.think(t.Context(), 1, &limits)
		}); allocations != 0 || s.nodes != limits.Nodes {
			t.Errorf("%v allocations in %d nodes", allocations, s.nodes)
		}
	}
}
