package puzzles

import (
	"testing"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// forces shares nothing with the package's solver, and tries all four moves of both snakes.
func forces(b rules.Board, move snake.Move, turns int) bool {
replies:
	for _, reply := range snake.Directions() {
		next := rules.Standard().Turn(b, []snake.Move{move, reply})
		switch {
		case next.Snakes[0].Eliminated():
			return false
		case next.Snakes[1].Eliminated():
			continue
		}
		for _, then := range snake.Directions() {
			if turns > 1 && forces(next, then, turns-1) {
				continue replies
			}
		}
		return false
	}
	return true
}

func TestEachPuzzleHasOneWinningFirstMoveAndNoQuickerWin(t *testing.T) {
	ids, lengths := map[string]bool{}, map[int]int{}
	for _, p := range All() {
		solution := p.Finish(nil)
		for _, move := range snake.Directions() {
			_, status := p.Play([]snake.Move{move})
			if wins := forces(p.Board, move, p.Moves); wins != (move == solution[0]) || wins != (status == Playing) || forces(p.Board, move, p.Moves-1) {
				t.Errorf("in %s, %v is %s, but the solution is %v", p.ID, move, status, solution)
			}
		}
		if boards, status := p.Play(solution); status != Solved || len(boards) != p.Moves {
			t.Errorf("the solution of %s is %s after %d moves", p.ID, status, len(boards))
		}
		ids[p.ID] = true
		lengths[p.Moves]++
	}
	if len(ids) < 300 || len(ids) != len(All()) || min(lengths[2], lengths[3], lengths[4], lengths[5], lengths[6]) < 30 {
		t.Errorf("%d puzzles have %d IDs, and these lengths: %v", len(All()), len(ids), lengths)
	}
}

func TestAnyWinningMoveAfterTheFirstCounts(t *testing.T) {
	choices := 0
	for _, p := range All() {
		solution := p.Finish(nil)
		boards, _ := p.Play(solution[:1])
		for _, move := range snake.Directions() {
			_, status := p.Play([]snake.Move{solution[0], move})
			if wins := forces(boards[0], move, p.Moves-1); wins != (status != Wrong) {
				t.Errorf("in %s, a second move %v is %s", p.ID, move, status)
			} else if wins && move != solution[1] {
				choices++
			}
		}
	}
	if choices == 0 {
		t.Error("no puzzle has a choice")
	}
}

func TestARatingFindsItsPlayersLevelAndNoPuzzleComesTwice(t *testing.T) {
	for _, level := range []int{700, 1400} {
		rating, tried := FirstRating, map[string]bool{}
		for range 60 {
			p := Next(rating, tried)
			if _, was := tried[p.ID]; was {
				t.Fatalf("%s came twice", p.ID)
			}
			rating = p.Rate(rating, len(tried), p.Rating <= level)
			tried[p.ID] = true
		}
		if rating < level-150 || rating > level+400 {
			t.Errorf("one who solves all up to %d is rated %d", level, rating)
		}
	}
}
