package review

import (
	"fmt"
	"math"
	"slices"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func name(move snake.Move) string { return battlesnake.MoveName(move) }

// going starts a sentence. A bare "Right" would read as "correct".
func going(move snake.Move) string { return "Going " + name(move) }

func percent(chance float64) int { return int(math.Round(100 * chance)) }

func within(turns int) string {
	if turns == 1 {
		return "at once"
	}
	return fmt.Sprintf("within %d turns", turns)
}

// tellDoom says what comes of the move that was played.
func (r *reviewer) tellDoom(p position, seat int, d *doom) string {
	move := name(d.line[0][seat])
	if next, _ := r.game.At(p.turn + 1); next.Seats[seat].Guessed {
		move += " (probably: the file lacks its last move)"
	}
	if len(d.line) == 1 {
		return fmt.Sprintf("Going %s %s.", move, r.tellCause(p.after(d.line[0]), seat))
	}
	switch rivals := p.rivals(seat); {
	case len(rivals) == 1:
		move += fmt.Sprintf(" while %s goes %s", r.game.Players[rivals[0]].Name, name(d.line[0][rivals[0]]))
	case len(rivals) > 1:
		move += " while the others move as they did"
	}
	return fmt.Sprintf("After going %s, %s.", move, r.tellFate(seat, d)) + r.tellEscape(p.turn, seat, d)
}

// tellEscape says why a snake outlived a proven doom, or returns "".
func (r *reviewer) tellEscape(from, seat int, d *doom) string {
	due := from + len(d.line)
	if !d.proven {
		return ""
	}
	rivals, name := "its rivals", r.game.Players[seat].Name
	if others := r.positionOn(from).rivals(seat); len(others) == 1 {
		rivals = r.game.Players[others[0]].Name
	}
	for turn := from + 1; turn <= due && r.movesOn(turn-1) != nil && r.at(turn, seat).living; turn++ {
		if r.at(turn, seat).doom != nil {
			continue
		}
		moved := r.positionOn(turn - 1).after(r.movesOn(turn - 1))
		if tellNews(moved.board, r.positionOn(turn).board) != "" && r.searchDoom(moved, seat, r.plan.careful()) != nil {
			return fmt.Sprintf(" In the game, new food or hazards let %s off.", name)
		}
		return fmt.Sprintf(" In the game, %s missed it on turn %d, and %s played on.", rivals, turn-1, name)
	}
	if due > r.last || !r.at(due, seat).living {
		return ""
	}
	if len(r.positionOn(from).rivals(seat)) == 0 {
		return " In the game, new food let it last longer."
	}
	return fmt.Sprintf(" In the game, %s missed the quickest way, and %s lasted longer.", rivals, name)
}

func (r *reviewer) tellFate(seat int, d *doom) string {
	if !d.proven {
		return r.game.Players[seat].Name + " seems to have no way out"
	}
	return fmt.Sprintf("%s is out %s, whatever it does", r.game.Players[seat].Name, within(len(d.line)))
}

// tellNews says what a turn's board has beyond what the moves led to, or returns "".
func tellNews(moved, now rules.Board) string {
	food := slices.DeleteFunc(slices.Clone(now.Food), func(cell snake.Point) bool { return slices.Contains(moved.Food, cell) })
	switch changed := !slices.Equal(moved.Hazards, now.Hazards); {
	case changed && len(food) > 0:
		return "New food appeared, and the hazards changed."
	case changed:
		return "The hazards changed."
	case len(food) == 1:
		cell := battlesnake.Points(food, now.Height)[0]
		return fmt.Sprintf("New food appeared at (%d, %d).", cell.X, cell.Y)
	case len(food) > 1:
		return "New food appeared."
	}
	return ""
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
		return fmt.Sprintf("%s wins by force, %s.", going(best.Move), within(len(best.Line)))
	case len(p.rivals(seat)) == 0:
		return going(best.Move) + " plays on."
	}
	return fmt.Sprintf("%s keeps an estimated %d%% chance.", going(best.Move), min(max(percent(best.Score.Chance()), 1), 99))
}
