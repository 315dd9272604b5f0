package review

import (
	"cmp"
	"slices"

	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// The shares of a review's time, for its progress.
const (
	sweepShare  = 0.15
	roundsShare = 0.7
)

// nearlyWon is the least hope at which a lead gets one of the last long searches.
const nearlyWon = 0.95

// sweep glances at the whole game.
func (r *reviewer) sweep() {
	var before position
	out := &doom{proven: true}
	for frame := range r.game.From(r.first) {
		p := position{&r.game.Ruleset, frame.Board, frame.Turn}
		if p.turn > r.first {
			r.moves = append(r.moves, movesBetween(before, p))
		}
		r.outlook, before = append(r.outlook, make([]outlook, len(p.board.Snakes))), p
		due := (p.turn-r.first)%r.plan.stride == 0
		var crowd []search.Finding
		if living := frame.Living(); due && len(living) > 2 {
			crowd = r.study(p, living[0], r.plan.glance*len(living)/2)
		}
		for seat := range p.board.Snakes {
			switch o := r.at(p.turn, seat); {
			case p.out(seat):
				o.doom = out
			case crowd != nil:
				*o = outlook{living: true, hope: crowd[seat].Chance, fair: true}
			case due:
				r.look(p, seat, r.plan.glance)
			default:
				was := r.at(max(p.turn-1, r.first), seat)
				*o = outlook{living: true, hope: was.hope, fair: was.fair}
			}
		}
		r.progress(sweepShare * float64(p.turn-r.first) / float64(r.last-r.first+1))
		if r.ctx.Err() != nil {
			return
		}
	}
}

// movesBetween returns nil if a snake did not move, as when its player left.
func movesBetween(before, after position) []snake.Move {
	moves := record.MovesBetween(*before.ruleset, before.board, after.board)
	for seat, move := range moves {
		if move == snake.Forward && !before.out(seat) {
			return nil
		}
	}
	return moves
}

// look searches for one snake, and notes whom it finds to be doomed.
func (r *reviewer) look(p position, seat, nodes int) {
	o := r.at(p.turn, seat)
	if o.living, o.hope = true, 1; p.over() {
		return
	}
	o.hope = r.ask(p, seat, nodes).Score.Chance()
	if rivals := p.rivals(seat); len(rivals) <= 1 {
		victim := append(rivals, seat)[0]
		if v := r.at(p.turn, victim); v.doom == nil {
			v.doom = r.searchDoom(p, victim, nodes)
		}
	}
}

// deepen looks further where a snake may have a forced win, and then follows each doom
// back to the move that caused it.
func (r *reviewer) deepen(round int) {
	nodes := r.plan.nodesIn(round)
	limit := r.spent + r.plan.share/(round+1)
	for _, lead := range r.leads() {
		if r.spent+nodes > limit || r.ctx.Err() != nil {
			break
		}
		r.look(r.positionOn(lead.turn), lead.seat, nodes)
	}
	r.progress(sweepShare + roundsShare*(float64(round)+0.5)/rounds)

	r.stepAllBack(nodes, r.spent+r.plan.share, round == 0)
	r.progress(sweepShare + roundsShare*float64(round+1)/rounds)
}

// spendTheRest gives what the rounds have left to the two kinds of mistake that they miss most: one
// just before a known doom, where the estimate gives no hint, and a long win that nobody took.
func (r *reviewer) spendTheRest() {
	nodes, all := r.plan.nodesIn(3), mostShares*r.plan.share
	r.unguided = true
	r.stepAllBack(nodes, all, false)
	r.unguided = false
	for _, lead := range r.leads() {
		if r.spent+2*nodes > all || r.at(lead.turn, lead.seat).hope < nearlyWon || r.ctx.Err() != nil {
			break
		}
		r.look(r.positionOn(lead.turn), lead.seat, nodes)
	}
	r.stepAllBack(nodes, all, false)
}

// stepAllBack follows each doom back until so much has been spent, but with everyDeath at least one step from each death.
func (r *reviewer) stepAllBack(nodes, limit int, everyDeath bool) {
	for turn := r.last - 1; turn >= r.first && r.ctx.Err() == nil; turn-- {
		for seat := range r.outlook[0] {
			if r.turnsOn(turn, seat) && (r.spent < limit || everyDeath && !r.at(turn+1, seat).living) {
				r.at(turn, seat).doom = r.stepBack(r.positionOn(turn), seat, nodes)
			}
		}
	}
}

type lead struct{ turn, seat int }

// leads returns where a snake is ahead in a duel that is still open, the furthest first.
func (r *reviewer) leads() []lead {
	var leads []lead
	for turn := r.first; turn < r.last; turn += r.plan.stride {
		living := r.living(turn)
		for i, seat := range living {
			if len(living) == 2 && mayWin(r.at(turn, seat).hope) && r.at(turn, living[1-i]).doom == nil {
				leads = append(leads, lead{turn, seat})
			}
		}
	}
	slices.SortStableFunc(leads, func(a, b lead) int { return cmp.Compare(r.at(b.turn, b.seat).hope, r.at(a.turn, a.seat).hope) })
	return leads
}

func (r *reviewer) living(turn int) (seats []int) {
	for seat, o := range r.outlook[turn-r.first] {
		if o.living {
			seats = append(seats, seat)
		}
	}
	return seats
}

// turnsOn reports whether a snake's fate seems to have been sealed by its move on a turn.
func (r *reviewer) turnsOn(turn, seat int) bool {
	return r.at(turn, seat).doom == nil && r.at(turn+1, seat).doom != nil && r.movesOn(turn) != nil
}

// stepBack returns the doom of a snake that was lost already before its move.
func (r *reviewer) stepBack(p position, seat, nodes int) *doom {
	others := p.safeAlternatives(seat, r.movesOn(p.turn))
	if len(others) > 0 && r.dig(p, seat, nodes, mayLose, others...).Score.LosesIn() == 0 {
		return nil
	}
	d := r.traceDoom(p, seat, nodes)
	if d != nil && d.milderThan(r.at(p.turn+1, seat).doom.after(r.movesOn(p.turn))) {
		return nil
	}
	if d != nil || len(p.rivals(seat)) > 1 {
		return d
	}
	return r.searchDoom(p, seat, nodes)
}
