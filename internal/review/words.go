package review

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/snake"
)

func name(move snake.Move) string { return battlesnake.MoveName(move) }

func title(move snake.Move) string { return strings.ToUpper(name(move)[:1]) + name(move)[1:] }

func percent(chance float64) int { return int(math.Round(100 * chance)) }

func within(turns int) string {
	if turns == 1 {
		return "at once"
	}
	return fmt.Sprintf("within %d turns", turns)
}

// tellDoom says what comes of the move that was played.
func (r *reviewer) tellDoom(p position, seat int, d *doom) string {
	move := title(d.line[0][seat])
	if next, _ := r.game.At(p.turn + 1); next.Seats[seat].Guessed {
		move += " (probably: the file lacks its last move)"
	}
	switch {
	case len(d.line) == 1:
		return fmt.Sprintf("%s %s.", move, r.tellCause(p.after(d.line[0]), seat))
	case !d.proven:
		return fmt.Sprintf("%s seems to leave no way out.", move)
	case len(p.rivals(seat)) > 0:
		move += ", with the reply that it met,"
	}
	return fmt.Sprintf("%s puts it out %s, whatever it does next.", move, within(len(d.line)))
}

func (r *reviewer) tellCause(p position, seat int) string {
	state, other := p.board.Snakes[seat].State, "another snake"
	if by := slices.IndexFunc(p.board.Snakes, func(s snake.Snake) bool { return s.ID == state.By }); by >= 0 {
		other = r.game.Players[by].Name
	}
	switch state.Cause {
	case snake.Starvation:
		return "lets it starve"
	case snake.Hazard:
		return "spends its last health in a hazard"
	case snake.OutOfBounds:
		return "hits the wall"
	case snake.SelfCollision:
		return "runs into its own body"
	case snake.HeadToHead:
		return "meets " + other + " head-on"
	}
	return "runs into " + other
}

// tellProspect says what a better move was worth.
func (r *reviewer) tellProspect(p position, seat int, best answer) string {
	switch {
	case r.forcesWin(p, seat, best):
		return fmt.Sprintf("%s wins by force, %s.", title(best.Move), within(len(best.Line)))
	case len(p.rivals(seat)) == 0:
		return title(best.Move) + " plays on."
	}
	return fmt.Sprintf("%s keeps an estimated %d%% chance.", title(best.Move), min(max(percent(best.Score.Chance()), 1), 99))
}
