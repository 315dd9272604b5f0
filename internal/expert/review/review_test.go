package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// brief is a review with a small part of the usual effort.
func brief(t *testing.T, game *record.Record) *Review {
	review, err := run(t.Context(), game, plan{glance: 100, stride: 1, share: 5000}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return review
}

// scripted plays a picture with no new food. Each snake's moves are letters, as in "uur".
func scripted(t *testing.T, picture string, moves ...string) *record.Record {
	b, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	g := game.New(game.WithPosition(b, 0), game.WithRuleset(rules.Standard()), game.WithMapSettings(maps.Settings{})).Start()
	return recordOf(g, len(moves[0]), func(g game.Game, seat int) snake.Move {
		return snake.Directions()[strings.IndexByte("urdl", moves[seat][g.Turn()])]
	})
}

// decisive lists the moments that a snake never recovered from.
func decisive(r *Review) (list []string) {
	for _, m := range slices.Concat(r.Mistakes, r.Guesses) {
		if m.Decisive {
			list = append(list, fmt.Sprintf("%d %s %s %s>%s proven=%t", m.Turn, m.Snake, m.Kind, m.Played, m.Better, m.Proven))
		}
	}
	return list
}

// pocket has a dead end of three cells, behind A's own body, which is too long to open in time.
const pocket = `
	. . . . . . .
	. . . . B < <
	. . . . . . .
	. . . v < . .
	v < < < . . .
	> > > v . . .
	. . . A . . .
	A: length=14`

// coinToss gives A two ways on, both of which the longer snake can reach.
const coinToss = `
	. . . . . . .
	. . . . . . .
	. . . . . . .
	. . . . . . .
	. . . . . . .
	. . . B < < <
	> > A . . . .`

// needless gives A a third way, which B cannot reach.
const needless = `
	. . . . . . .
	. . . . . . .
	. . . B < < <
	> > A . . . .
	. . . . . . .
	. . . . . . .
	. . . . . . .`

func TestTheMoveThatLostIsFound(t *testing.T) {
	for name, c := range map[string]struct {
		game *record.Record
		want []string
	}{
		"the step into a dead end, and not the crash": {scripted(t, pocket, "llll", "llld"), []string{"0 a blunder left>right proven=true"}},
		"a wall":                     {scripted(t, pocket, "d", "l"), []string{"0 a blunder down>right proven=true"}},
		"a coin toss":                {scripted(t, coinToss, "u", "l"), []string{"0 a guess up>right proven=false"}},
		"a coin toss, the other way": {scripted(t, coinToss, "r", "d"), []string{"0 a guess right>up proven=false"}},
		"a coin toss that was won":   {scripted(t, coinToss, "u", "d"), nil},
		"a needless head-on":         {scripted(t, needless, "u", "l"), []string{"0 a blunder up>down proven=true"}},
		"alone":                      {scripted(t, "> > A\n. . .", "r"), []string{"0 a blunder right>down proven=true"}},
	} {
		if diff := cmp.Diff(c.want, decisive(brief(t, c.game))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestABlunderHasItsLineItsWordsAndItsGraph(t *testing.T) {
	r := brief(t, scripted(t, pocket, "llll", "llld"))
	m := r.Mistakes[0]
	mine := m.PlayedLine.Paths[0]
	got := []any{r.Turns, r.Winner, m.Accept, m.PlayedLine.Proven, mine.Cells[:4], mine.Out, r.Losses, r.Chances[0][1:], r.Chances[0][0] > 0}
	want := []any{
		4, "b",
		[]string{"right"},
		true,
		[]battlesnake.Point{{X: 3}, {X: 2}, {X: 1}, {X: 0}},
		true,
		[]Loss{{Snake: "a", From: 1, Out: 4, Proven: true}},
		[]int{0, 0, 0, 0},
		true,
	}
	if diff := cmp.Diff(want, got); diff != "" || !strings.HasPrefix(m.Why, "After going left while b goes left, a is out within 4 turns") {
		t.Error(m.Why, diff)
	}
}

func TestAWinThatWasLetGoIsShown(t *testing.T) {
	r := brief(t, scripted(t, `
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		> > > A . . .
		> > B . . . .`, "uu", "rr"))
	if len(r.Mistakes) != 1 || r.Mistakes[0].Kind != MissedWin || !r.Mistakes[0].BetterLine.Proven || r.Mistakes[0].PlayedLine.Proven {
		t.Errorf("got %+v", r.Mistakes)
	}
}

func TestAWinThatWasLetGoIsShownThoughItsSnakeStaysFarAhead(t *testing.T) {
	r := brief(t, play(t, rules.Standard(), 7, 4, "simple", "random"))
	var got []string
	for _, m := range r.Mistakes {
		got = append(got, fmt.Sprint(m.Turn, " ", m.Snake, " ", m.Kind))
	}
	if diff := cmp.Diff([]string{"21 b blunder", "22 a missedWin", "29 b blunder"}, got); diff != "" || r.Chances[0][23] <= 90 {
		t.Error(diff, r.Chances[0][23])
	}
}

func TestAMoveThatWasRepeatedAfterAFaultIsNotCalledTheBotsChoice(t *testing.T) {
	game := scripted(t, pocket, "", "")
	answers := []record.Seat{{Fault: &battlesnake.Fault{Kind: battlesnake.Timeout, Message: "timed out"}}, {}}
	game.Add(game.Last().Next(game.Ruleset.Turn(game.Last().Board, []snake.Move{snake.Forward, snake.Forward}), answers))
	m := brief(t, game).Mistakes[0]
	want := "a did not choose this move: its last one was repeated after a fault (timed out). Going down hits the wall."
	if m.Fault != "timed out" || !strings.HasPrefix(m.Why, want) {
		t.Errorf("got %+v", m)
	}
}

func TestALossToNewFoodIsBadLuckAndHasItsLine(t *testing.T) {
	// A follows B's tail round the board, until B eats.
	game := scripted(t, `
		> > A v
		. B < <`, "r", "l")
	fed := record.New(game.Header, game.First())
	b := game.Last().Board
	b.Food = []snake.Point{{}}
	p := position{&game.Ruleset, b, 1}
	eaten := p.after([]snake.Move{snake.South, snake.North})
	for _, next := range []position{p, eaten, eaten.after([]snake.Move{snake.West, snake.East})} {
		fed.Add(fed.Last().Next(next.board, make([]record.Seat, 2)))
	}
	r := brief(t, fed)
	luck := r.Losses[0].BadLuck
	if len(decisive(r)) > 0 || luck == nil || !luck.Line.Proven || !strings.HasPrefix(luck.Why, "New food appeared at (0, 1). With that, a is out within 2 turns") {
		t.Fatalf("got %+v in %+v", luck, r)
	}
	if !p.outAfter(0, replay(t, p, luck.Line)) {
		t.Errorf("a survives %+v", luck.Line)
	}
}

func TestProvenLinesReplayAndShortOnesAreForcedUnderTheRules(t *testing.T) {
	lines, forced := 0, 0
	for seed := range uint64(42) {
		ruleset := rules.All()[seed%7]
		bots := [][]string{{"expert:easy", "simple"}, {"simple", "expert:medium"}, {"random", "simple", "expert:easy"}}[seed/7%3]
		game := play(t, ruleset, 7, seed, bots...)
		review := brief(t, game)
		for _, m := range slices.Concat(review.Mistakes, review.Guesses) {
			frame, _ := game.At(m.Turn)
			next, _ := game.At(m.Turn + 1)
			p := position{&ruleset, frame.Board, m.Turn}
			if played := record.MovesBetween(ruleset, frame.Board, next.Board)[m.Seat]; name(played) != m.Played || m.Played == m.Better {
				t.Errorf("seed %d: it went %v, in %+v", seed, played, m)
			}
			if m.Proven && !m.PlayedLine.Proven && !m.BetterLine.Proven {
				t.Errorf("seed %d: no proof in %+v", seed, m)
			}
			for i, l := range []Line{m.PlayedLine, m.BetterLine} {
				if !l.Proven {
					continue
				}
				victim, turns := m.Seat, replay(t, p, l)
				if i == 1 {
					victim = p.rivals(m.Seat)[0]
				}
				if lines++; !p.outAfter(victim, turns) {
					t.Errorf("seed %d: seat %d survives %+v", seed, victim, l)
				}
				if len(p.rivals(m.Seat)) == 1 && len(turns) > 1 && len(turns) <= 5 {
					if forced++; !isForced(p.after(turns[0]), victim, p.rivals(victim)[0], len(turns)-1) {
						t.Errorf("seed %d: seat %d can escape %+v", seed, victim, l)
					}
				}
			}
		}
	}
	if lines < 40 || forced < 10 {
		t.Errorf("only %d lines were replayed, and %d searched", lines, forced)
	}
}

// replay checks a line's cells and deaths, and returns its moves.
func replay(t *testing.T, p position, l Line) (turns line) {
	for step := 0; slices.ContainsFunc(l.Paths, func(path Path) bool { return step < len(path.Moves) }); step++ {
		moves := make([]snake.Move, len(p.board.Snakes))
		for _, path := range l.Paths {
			if step < len(path.Moves) {
				moves[path.Seat], _ = battlesnake.ParseMove(path.Moves[step])
			}
		}
		p, turns = p.after(moves), append(turns, moves)
		for _, path := range l.Paths {
			head := battlesnake.NewSnake(p.board.Snakes[path.Seat], p.board.Height).Head
			if step < len(path.Moves) && (head != path.Cells[step+1] || p.out(path.Seat) != (path.Out && step == len(path.Moves)-1)) {
				t.Errorf("step %d of %+v is\n%v", step, path, p.board)
			}
		}
	}
	return turns
}

// isForced tries everything: is there a move of the rival's that beats every move of the victim's?
func isForced(p position, victim, rival, turns int) bool {
	if p.out(victim) || turns == 0 || p.out(rival) {
		return p.out(victim)
	}
	all := snake.Directions()
	return slices.ContainsFunc(all[:], func(attack snake.Move) bool {
		return !slices.ContainsFunc(all[:], func(defence snake.Move) bool {
			moves := make([]snake.Move, len(p.board.Snakes))
			moves[victim], moves[rival] = defence, attack
			return !isForced(p.after(moves), victim, rival, turns-1)
		})
	})
}

func TestAReviewRepeatsReportsProgressAndStops(t *testing.T) {
	game := play(t, rules.Standard(), 7, 3, "simple", "expert:medium")
	if diff := cmp.Diff(brief(t, game), brief(t, game)); diff != "" {
		t.Error(diff)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var told []float64
	_, err := Run(ctx, game, Options{Effort: 100, Progress: func(done float64) { cancel(); told = append(told, done) }})
	if !errors.Is(err, context.Canceled) || !slices.IsSorted(told) || slices.Contains(told, 1) {
		t.Errorf("got %v after %v", err, told)
	}
}

func TestGamesWithNothingToReview(t *testing.T) {
	position := scripted(t, pocket, "", "")
	left := scripted(t, pocket, "", "")
	b := left.Last().Board
	b.Snakes = slices.Clone(b.Snakes)
	b.Snakes[0].State.Cause = snake.Forfeit
	left.Add(left.Last().Next(b, make([]record.Seat, 2)))
	empty := record.New(record.Header{}, record.Frame{Board: rules.Board{Width: 1, Height: 1}})
	for _, game := range []*record.Record{position, left, empty} {
		if r := brief(t, game); len(r.Mistakes)+len(r.Guesses) > 0 || len(r.Chances) != len(game.Players) {
			t.Errorf("got %+v", r)
		}
	}
}
