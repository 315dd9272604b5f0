package review

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestACrashIntoTheWallIsItsSnakesOwnError(t *testing.T) {
	stored, _ := os.ReadFile("../../formats/testdata/wall-crash.coil")
	file, err := formats.Read(t.Context(), "", bytes.NewReader(stored), gamefile.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	if got := decisive(mustReview(t, file.Record, 1)); !slices.Contains(got, "12 Willow blunder up>left proven=true") {
		t.Errorf("got %q", got)
	}
}

func TestAMoveThatLosesWhateverTheRivalsDoIsNeverAGuess(t *testing.T) {
	sure, guesses := 0, 0
	for seed := range uint64(60) {
		ruleset, bots := rules.All()[seed%7], []string{"random", "simple", "expert:easy", "random"}
		played := play(t, ruleset, 7, seed, bots...)
		// As a child does, the first snake stops steering at some point.
		stops, g := int(seed%9), record.New(played.Header, played.First())
		for next := range played.From(1) {
			last := g.Last()
			moves := record.MovesBetween(ruleset, last.Board, next.Board)
			if last.Turn >= stops {
				moves[0] = snake.Forward
			}
			after := ruleset.Turn(last.Board, moves)
			after.Food, after.Hazards = next.Board.Food, next.Board.Hazards
			if g.Add(last.Next(after, make([]record.Seat, len(bots)))); after.Snakes[0].Eliminated() {
				break
			}
		}
		for _, game := range []*record.Record{played, g} {
			review := brief(t, game)
			for _, m := range slices.Concat(review.Mistakes, review.Guesses) {
				frame, _ := game.At(m.Turn)
				move := snake.Directions()[strings.IndexByte("urdl", m.Played[0])]
				fatal := ruleset.Fatal(frame.Board, m.Seat, move) != ""
				if fatal && m.Kind == Guess {
					t.Errorf("seed %d: %+v in\n%v", seed, m, frame.Board)
				}
				sure, guesses = sure+int(oneIf(fatal)), guesses+int(oneIf(m.Kind == Guess))
			}
		}
	}
	if sure < 20 || guesses < 5 {
		t.Errorf("there were only %d fatal moves, and %d guesses", sure, guesses)
	}
}

func TestADeadEndIsNoGuessWhileTheOtherWayIsOnlyARisk(t *testing.T) {
	// Going right is into the open, but may meet the longer B head-on.
	game := scripted(t, `
		. . . . . . . . .
		. . . . . . . . .
		> > > v . . . . .
		^ . . A . B < . .
		^ < < < . . . . .
		. . . . . . . . .
		> C . . . . . . .
		A: length=16
		B: length=17`, "lll", "urr", "rrr")
	if got := decisive(brief(t, game)); !slices.Equal(got, []string{"0 a blunder left>right proven=true"}) {
		t.Errorf("got %q", got)
	}
}

func TestALossThatTheRivalMissedSaysSo(t *testing.T) {
	missed := 0
	for seed := range uint64(20) {
		game := play(t, rules.Standard(), 7, seed, "simple", "random")
		for _, m := range brief(t, game).Mistakes {
			if m.Kind != Blunder {
				continue
			}
			turns := len(m.PlayedLine.Paths[m.Seat].Moves)
			later, exists := game.At(m.Turn + turns)
			if livesOn := exists && later.Board.Snakes[m.Seat].Alive(); (livesOn || !m.Decisive) != strings.Contains(m.Why, "In the game, ") {
				t.Errorf("seed %d, turn %d: %s", seed, m.Turn, m.Why)
			}
			missed += strings.Count(m.Why, "missed it on turn")
		}
	}
	if missed == 0 {
		t.Error("no rival missed anything")
	}
}

func TestAWinThatWasThrownAwayIsToldEvenIfTheGameEndsSooner(t *testing.T) {
	stored, _ := os.ReadFile("../../formats/testdata/arena-details.json")
	file, err := formats.Read(t.Context(), "", bytes.NewReader(stored), gamefile.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	mistakes := mustReview(t, file.Record, 1).Mistakes
	i := slices.IndexFunc(mistakes, func(m Moment) bool { return m.Turn == 20 && m.Snake == "B" })
	if i < 0 || !strings.Contains(mistakes[i].Why, "A missed it on turn 21") {
		t.Errorf("got %+v", mistakes)
	}
}

func TestACrowdsHeadToHeadWithAFreeMoveBesideItIsABlunder(t *testing.T) {
	b, err := rules.ParseBoard(`
		. . . . . . . . . . .
		. . . . . . . . v . .
		. . . . . . . . v . .
		v . . . . . . . > B *
		> > D . . . . . . . C
		. . . . . * . . . . ^
		> > A . . . . . * . ^
		^ . . . . . . . . . ^
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .`)
	if err != nil {
		t.Fatal(err)
	}
	players := []record.Player{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}}
	g := record.New(record.Header{Ruleset: rules.Standard(), Map: "standard", Players: players}, record.Frame{Board: b, Seats: make([]record.Seat, 4)})
	g.Add(g.Last().Next(g.Ruleset.Turn(b, []snake.Move{snake.East, snake.East, snake.North, snake.North}), make([]record.Seat, 4)))
	if got := decisive(mustReview(t, g, 1)); !slices.Contains(got, "0 b blunder right>up proven=true") {
		t.Errorf("got %q", got)
	}
}
