package jsongame

import (
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// maxUnknownMoves bounds the search. Further snakes try the same moves as these.
const maxUnknownMoves = 4

// Explain puts out the snakes that vanished between two boards of a log, which
// holds neither moves nor causes. It tries every move that they could have made,
// and keeps the likeliest under which they, and only they, go out.
func Explain(r rules.Ruleset, before, after rules.Board, vanished []int, seats []record.Seat, stopped func() error) {
	if len(vanished) == 0 {
		return
	}
	shown, moves := record.MovesBetween(r, before, after), make([]snake.Move, len(before.Snakes))
	isVanished := make([]bool, len(moves))
	for _, seat := range vanished {
		isVanished[seat] = true
	}

	var best []snake.Snake
	bestMerit := -1
	for trial := range 1 << (2 * min(len(vanished), maxUnknownMoves)) {
		if stopped() != nil {
			break
		}
		copy(moves, shown)
		for i, seat := range vanished {
			if shown[seat] == snake.Forward {
				moves[seat] = snake.Directions()[trial>>(2*(i%maxUnknownMoves))&3]
			}
		}
		outcome := r.Turn(before, moves).Snakes
		merit, fits := 0, true
		for seat, s := range outcome {
			fits = fits && s.Eliminated() == (isVanished[seat] || after.Snakes[seat].Eliminated())
		}
		if !fits {
			continue
		}
		for _, seat := range vanished {
			merit += likelihood(before.Snakes[seat], moves[seat], outcome[seat].State.Cause)
			seats[seat].Guessed = seats[seat].Guessed || best != nil && best[seat].State != outcome[seat].State
		}
		if merit > bestMerit {
			best, bestMerit = outcome, merit
		}
	}
	for _, seat := range vanished {
		if best != nil {
			after.Snakes[seat] = best[seat]
		} else {
			after.Snakes[seat].State.Cause = unknownCause
		}
	}
}

// likelihood ranks a fatal move. A bot takes a risk before a sure death, goes
// straight on when it times out, and seldom turns back on its neck.
func likelihood(s snake.Snake, move snake.Move, cause snake.Cause) int {
	switch heading, _ := s.Heading(); {
	case cause == snake.HeadToHead:
		return 3
	case move == snake.Forward.From(heading):
		return 2
	case move != snake.Backward.From(heading):
		return 1
	}
	return 0
}

// unknownCause is that of a snake that left a game for no reason that the file shows.
const unknownCause snake.Cause = "unknown"
