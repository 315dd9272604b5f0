package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/snake"
)

const (
	// costly is the loss of chance that makes a move a mistake.
	costly = 0.2
	// A snake with more chance than this has not given its lead away.
	stillWinning = 0.9
	// A move that takes the last rival along is no mistake for a snake with less hope.
	drawWorth = 0.3
	// leastHope is that of a snake that must guess, and is not yet lost.
	leastHope = 0.05
	// mostChecks bounds the searches for estimated mistakes. The largest swings get them.
	mostChecks = 16
)

// finding is a moment before it is put in words for others.
type finding struct {
	kind           Kind
	better         snake.Move
	played, ought  line
	playedIsForced bool
	oughtIsForced  bool
	why            string
}

// moments returns the moves that mattered, in the order of the game.
func (r *reviewer) moments() []Moment {
	var moments []Moment
	var swings []lead
	add := func(at lead, judge func(position, int) *finding) {
		p := r.positionOn(at.turn)
		if f := judge(p, at.seat); f != nil {
			moments = append(moments, r.moment(p, at.seat, f))
		}
	}
	for turn := r.first; turn < r.last && r.ctx.Err() == nil; turn++ {
		living := r.living(turn)
		for i, seat := range living {
			switch at := (lead{turn, seat}); {
			case r.movesOn(turn) == nil || r.at(turn, seat).doom != nil:
			case r.turnsOn(turn, seat):
				add(at, r.judgeFatal)
			case len(living) == 2 && r.at(turn, living[1-i]).doom != nil:
				add(at, r.judgeWin)
			case len(living) > 1 && r.swing(at) >= costly/2:
				swings = append(swings, at)
			}
		}
	}
	slices.SortStableFunc(swings, func(a, b lead) int { return cmp.Compare(r.swing(b), r.swing(a)) })
	for _, at := range swings[:min(len(swings), mostChecks)] {
		add(at, r.judgeSwing)
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return cmp.Or(a.Turn-b.Turn, a.Seat-b.Seat) })
	return moments
}

func (r *reviewer) swing(at lead) float64 {
	return r.chance(at.turn, at.seat) - r.chance(at.turn+1, at.seat)
}

// judgeFatal tells a blunder from a guess. It returns nil if new food was to blame.
func (r *reviewer) judgeFatal(p position, seat int) *finding {
	played := r.movesOn(p.turn)
	d := r.traceToMove(p, seat)
	if d == nil {
		return nil
	}
	f := &finding{played: d.line, playedIsForced: d.proven}
	if others := p.safeAlternatives(seat, played); len(others) > 0 {
		best, hopeful := r.bestOf(p, seat, others)
		if drew := len(r.living(p.turn+1)) == 0 && len(p.rivals(seat)) > 0; drew && best.Score.Chance() < drawWorth {
			return nil
		}
		if hopeful {
			f.kind, f.better, f.ought = Blunder, best.Move, best.Line
			if f.oughtIsForced = r.forcesWin(p, seat, best); !d.proven {
				f.kind = Mistake
			}
			f.why = r.tellDoom(p, seat, d) + " " + r.tellProspect(p, seat, best)
			return f
		}
	}
	// Every move has a reply that beats it.
	move, found := r.wayThrough(p, seat, d)
	if !found {
		return nil
	}
	f.better, f.ought = move, line{with(played, seat, move)}
	if r.dependsOnRivals(p, seat, played) {
		f.kind = Guess
		f.why = fmt.Sprintf("Every move lost to some reply, so this was a guess. %s %s would have got through this time.", r.tellDoom(p, seat, d), going(move))
		return f
	}
	if f.kind = Blunder; !d.proven {
		f.kind = Mistake
	}
	f.why = fmt.Sprintf("%s %s was a risk too, but would have got through.", r.tellDoom(p, seat, d), going(move))
	return f
}

// bestOf also reports whether the move has hope: rivals cannot force it out, or in a crowd would have to gang up.
func (r *reviewer) bestOf(p position, seat int, moves []snake.Move) (best answer, hopeful bool) {
	if best = r.weigh(p, seat, moves...); best.Score.Chance() >= leastHope {
		return best, true
	}
	safest := r.ask(p, seat, r.plan.careful(), moves...)
	if len(p.rivals(seat)) > 1 {
		best = r.weigh(p, seat, safest.Move)
	}
	return best, safest.Score.LosesIn() == 0
}

// wayThrough returns the safest move that the rivals' replies, as they were played, would have missed.
func (r *reviewer) wayThrough(p position, seat int, d *doom) (way snake.Move, found bool) {
	played, directions := r.movesOn(p.turn), snake.Directions()
	for _, move := range append(p.safeAlternatives(seat, played), directions[:]...) {
		if move == played[seat] {
			continue
		}
		moves := with(played, seat, move)
		other := r.searchDoom(p.after(moves), seat, r.plan.careful())
		if other == nil {
			return move, true
		}
		if !found && other.after(moves).milderThan(d) {
			way, found = move, true
		}
	}
	return way, found
}

// dependsOnRivals reports whether the move played would have got through against other moves
// of the nearest rivals, short of their killing themselves.
func (r *reviewer) dependsOnRivals(p position, seat int, played []snake.Move) bool {
	const mostRivals = 3
	var try func(moves []snake.Move, rivals []int) bool
	try = func(moves []snake.Move, rivals []int) bool {
		if len(rivals) == 0 {
			return !slices.Equal(moves, played) && r.searchDoom(p.after(moves), seat, r.plan.careful()) == nil
		}
		directions, rival := snake.Directions(), rivals[0]
		return slices.ContainsFunc(directions[:], func(reply snake.Move) bool {
			return (reply == played[rival] || p.ruleset.Fatal(p.board, rival, reply) == "") && try(with(moves, rival, reply), rivals[1:])
		})
	}
	rivals := p.nearestRivals(seat)
	return try(played, rivals[:min(len(rivals), mostRivals)])
}

// judgeWin looks at the move of a snake that has a forced win.
func (r *reviewer) judgeWin(p position, seat int) *finding {
	rival, played := p.rivals(seat)[0], r.movesOn(p.turn)
	win := r.at(p.turn, rival).doom
	if !win.proven || win.line[0][seat] == played[seat] || r.at(p.turn+1, rival).doom != nil || p.outAfter(seat, win.line) {
		return nil
	}
	// A win that is only put off is no mistake.
	wouldEnd := min(p.turn+len(win.line), r.last)
	if r.at(wouldEnd, rival).doom != nil && r.chance(p.turn+1, seat) > stillWinning || r.ask(p, seat, r.plan.careful(), played[seat]).Score.WinsIn() > 0 {
		return nil
	}
	better := win.line[0][seat]
	return &finding{
		kind: MissedWin, better: better, ought: win.line, oughtIsForced: true, played: line{played},
		why: fmt.Sprintf("%s wins by force, %s. After going %s, no forced win was found.", going(better), within(len(win.line)), name(played[seat])),
	}
}

// judgeSwing checks that a snake's own move, and not a rival's or new food, cost it its chances.
func (r *reviewer) judgeSwing(p position, seat int) *finding {
	played := r.movesOn(p.turn)
	others := p.safeAlternatives(seat, played)
	if len(others) == 0 {
		return nil
	}
	best, kept := r.weigh(p, seat, others...), r.weigh(p, seat, played[seat])
	if best.Score.Chance()-kept.Score.Chance() < costly {
		return nil
	}
	why := fmt.Sprintf("%s leaves an estimated %d%% chance.", going(played[seat]), percent(kept.Score.Chance()))
	if kept.Score.LosesIn() > 0 {
		why = going(played[seat]) + " loses if a rival guesses right."
	}
	return &finding{kind: Mistake, better: best.Move, ought: best.Line, played: kept.Line, why: why + " " + r.tellProspect(p, seat, best)}
}

func (r *reviewer) forcesWin(p position, seat int, a answer) bool {
	rivals := p.rivals(seat)
	return a.Proven && a.Score.WinsIn() > 0 && len(rivals) == 1 && p.outAfter(rivals[0], a.Line)
}

func (r *reviewer) moment(p position, seat int, f *finding) Moment {
	m := Moment{
		Turn: p.turn, Snake: r.game.Players[seat].Name, Seat: seat, Kind: f.kind, Why: f.why, Decisive: r.lostFrom(seat) == p.turn+1,
		Played: name(r.movesOn(p.turn)[seat]), Better: name(f.better), Proven: f.kind == Blunder || f.kind == MissedWin,
		Accept: r.acceptable(p, seat, f), PlayedLine: p.draw(f.played, f.playedIsForced), BetterLine: p.draw(f.ought, f.oughtIsForced),
	}
	if next, _ := r.game.At(p.turn + 1); next.Seats[seat].Fault != nil {
		m.Fault = next.Seats[seat].Fault.Message
		m.Why = fmt.Sprintf("%s did not choose this move: its last one was repeated after a fault (%s). %s", m.Snake, m.Fault, m.Why)
	}
	return m
}

func (r *reviewer) acceptable(p position, seat int, f *finding) []string {
	if f.kind == Guess {
		return []string{}
	}
	moves := []string{name(f.better)}
	best := r.weigh(p, seat, f.better).Score.Chance()
	for _, move := range p.safeAlternatives(seat, r.movesOn(p.turn)) {
		if a, hopeful := r.bestOf(p, seat, []snake.Move{move}); move != f.better && hopeful && a.Score.Chance() > best-costly {
			moves = append(moves, name(move))
		}
	}
	return moves
}
