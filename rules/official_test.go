package rules

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coil-arena/coil/snake"
)

// recordedTurn is a line of testdata/turns.jsonl.gz: a turn generated for Coil,
// in Battlesnake's coordinates, with what the official engine made of it.
type recordedTurn struct {
	Game struct {
		Ruleset struct {
			Name     string
			Settings struct{ HazardDamagePerTurn int }
		}
	}
	Board  Board
	Moves  map[string]string
	Expect turnResult
}

type turnResult struct {
	Snakes     []snake.Snake
	Food       []snake.Point
	Eliminated []elimination
}

type elimination struct {
	ID, By string
	Cause  snake.Cause
}

func readRecordedTurns(t *testing.T) []recordedTurn {
	t.Helper()
	file, err := os.Open("testdata/turns.jsonl.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var turns []recordedTurn
	for lines := json.NewDecoder(unpacked); lines.More(); {
		var turn recordedTurn
		if err := lines.Decode(&turn); err != nil {
			t.Fatal(err)
		}
		turn.flipY()
		turns = append(turns, turn)
	}
	return turns
}

func (turn *recordedTurn) flipY() {
	lists := [][]snake.Point{turn.Board.Food, turn.Board.Hazards, turn.Expect.Food}
	for _, s := range append(turn.Board.Snakes, turn.Expect.Snakes...) {
		lists = append(lists, s.Body)
	}
	for _, points := range lists {
		for i := range points {
			points[i].Y = turn.Board.Height - 1 - points[i].Y
		}
	}
}

func TestAgreesWithTheOfficialEngine(t *testing.T) {
	directions := map[string]snake.Move{"up": snake.North, "right": snake.East, "down": snake.South, "left": snake.West}
	turns := readRecordedTurns(t)
	if len(turns) != 2020 {
		t.Fatalf("read %d turns, want 2020", len(turns))
	}
	for line, turn := range turns {
		r := mustName(t, turn.Game.Ruleset.Name)
		r.HazardDamage = turn.Game.Ruleset.Settings.HazardDamagePerTurn
		var moves []snake.Move
		for _, s := range turn.Board.Snakes {
			moves = append(moves, directions[turn.Moves[s.ID]])
		}

		after := r.Turn(turn.Board, moves)

		got := turnResult{Food: after.Food}
		for _, s := range after.Snakes {
			if s.Alive() {
				got.Snakes = append(got.Snakes, s)
			} else {
				got.Eliminated = append(got.Eliminated, elimination{ID: s.ID, By: s.State.By, Cause: s.State.Cause})
			}
		}
		if diff := cmp.Diff(turn.Expect, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("line %d, %s, moves %v from\n%v(-official +coil)\n%s", line+1, r.Name, moves, turn.Board, diff)
		}
	}
}
