package puzzles

import (
	"slices"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Everything here is brute force under package rules. The player's snake is in seat 0, and its
// rival answers as if it had seen each move. No food appears.

var standard = rules.Standard()

// Turn plays one.
func Turn(b rules.Board, mine, theirs snake.Move) rules.Board {
	return standard.Turn(b, []snake.Move{mine, theirs})
}

// onwards returns a snake's moves but the one into its neck, straight on first.
func onwards(s snake.Snake) [3]snake.Move {
	heading, _ := s.Heading()
	return [3]snake.Move{heading, snake.Left.From(heading), snake.Right.From(heading)}
}

// won reports whether the player is sure to be the last one within so many more turns.
func won(b rules.Board, turns int) bool {
	if alive, rivalOut := b.Snakes[0].Alive(), b.Snakes[1].Eliminated(); !alive || rivalOut || turns == 0 {
		return alive && rivalOut
	}
	moves := onwards(b.Snakes[0])
	return slices.ContainsFunc(moves[:], func(move snake.Move) bool { return Wins(b, move, turns) })
}

// Wins reports whether a move wins within so many turns, whatever the rival does.
func Wins(b rules.Board, move snake.Move, turns int) bool {
	replies := onwards(b.Snakes[1])
	return !slices.ContainsFunc(replies[:], func(reply snake.Move) bool { return !won(Turn(b, move, reply), turns-1) })
}

// WinningMoves returns all that win within so many turns.
func WinningMoves(b rules.Board, turns int) (moves []snake.Move) {
	for _, move := range onwards(b.Snakes[0]) {
		if Wins(b, move, turns) {
			moves = append(moves, move)
		}
	}
	return moves
}

// Defend returns the board after a move and the reply that holds out longest. Of those it takes one
// that puts the player out, or else leaves them the fewest ways to win, or else goes down head-on.
func Defend(b rules.Board, move snake.Move, turns int) rules.Board {
	var best rules.Board
	bestMerit := []int{-1}
	for _, reply := range onwards(b.Snakes[1]) {
		next, lasts, tieBreak := Turn(b, move, reply), 0, 0
		for lasts < turns && !won(next, lasts) {
			lasts++
		}
		switch rival := next.Snakes[1]; {
		case next.Snakes[0].Eliminated() && rival.Alive():
			tieBreak = 2
		case rival.State.Cause == snake.HeadToHead:
			tieBreak = 1
		case rival.Alive() && lasts < turns:
			tieBreak = -len(WinningMoves(next, turns-1))
		}
		if merit := []int{lasts, tieBreak}; slices.Compare(merit, bestMerit) > 0 {
			best, bestMerit = next, merit
		}
	}
	return best
}

// Quickest returns the move that wins soonest. There must be one that wins within so many turns.
func Quickest(b rules.Board, turns int) snake.Move {
	for within := 1; within < turns; within++ {
		if moves := WinningMoves(b, within); len(moves) > 0 {
			return moves[0]
		}
	}
	return WinningMoves(b, turns)[0]
}
