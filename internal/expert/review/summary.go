package review

import (
	"fmt"

	"github.com/coil-arena/coil/record"
)

func (r *reviewer) sumUp() *Review {
	review := &Review{FirstTurn: r.first, Turns: r.last, Snakes: []string{}, Mistakes: []Moment{}, Guesses: []Moment{}, Losses: []Loss{}, Chances: [][]int{}}
	if result := r.game.Result; result != nil && result.Winner != record.Nobody {
		review.Winner = r.game.Players[result.Winner].Name
	}
	for seat, p := range r.game.Players {
		chances := make([]int, len(r.outlook))
		for i := range chances {
			chances[i] = percent(r.chance(r.first+i, seat))
		}
		review.Snakes, review.Chances = append(review.Snakes, p.Name), append(review.Chances, chances)
		if r.at(r.first, seat).living && !r.at(r.last, seat).living {
			review.Losses = append(review.Losses, r.loss(seat))
		}
	}
	for _, m := range r.moments() {
		if m.Kind == Guess {
			review.Guesses = append(review.Guesses, m)
		} else {
			review.Mistakes = append(review.Mistakes, m)
		}
	}
	return review
}

// lostFrom returns the first turn of the stretch of doom that a snake's game ends with, or
// the turn after the last.
func (r *reviewer) lostFrom(seat int) int {
	turn := r.last + 1
	for turn > r.first && r.at(turn-1, seat).doom != nil {
		turn--
	}
	return turn
}

func (r *reviewer) loss(seat int) Loss {
	loss := Loss{Snake: r.game.Players[seat].Name, Seat: seat, From: r.lostFrom(seat)}
	loss.Proven = r.at(loss.From, seat).doom.proven
	for loss.Out = loss.From; r.at(loss.Out, seat).living; {
		loss.Out++
	}
	loss.BadLuck = r.badLuck(loss.From, seat)
	return loss
}

// badLuck returns nil unless the snake's doom on a turn needs what has just appeared on the board.
func (r *reviewer) badLuck(turn, seat int) *BadLuck {
	if turn == r.first || r.movesOn(turn-1) == nil {
		return nil
	}
	before, now := r.positionOn(turn-1), r.positionOn(turn)
	news := tellNews(before.after(r.movesOn(turn-1)).board, now.board)
	if news == "" || r.traceToMove(before, seat) != nil {
		return nil
	}
	d := r.at(turn, seat).doom
	why := fmt.Sprintf("%s With that, %s. Without it, no forced loss was found.", news, r.tellFate(seat, d)) + r.tellEscape(turn, seat, d)
	return &BadLuck{Why: why, Line: now.draw(d.line, d.proven)}
}

// chance shares a turn out among the snakes, as each one's own hope is too gloomy.
func (r *reviewer) chance(turn, seat int) float64 {
	weight := func(o outlook) float64 {
		if o.doom != nil {
			return 0
		}
		if o.fair {
			return o.hope
		}
		return max(o.hope, leastHope)
	}
	total := 0.0
	for _, o := range r.outlook[turn-r.first] {
		total += weight(o)
	}
	if total == 0 {
		return 0
	}
	return weight(*r.at(turn, seat)) / total
}
