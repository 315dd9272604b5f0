package review

import "github.com/coil-arena/coil/snake"

// doom is how a snake is put out, whatever it does. Its line is the longest defence found.
type doom struct {
	line   line
	proven bool
	nodes  int // that the search took which found it
}

func (d *doom) after(moves []snake.Move) *doom {
	return &doom{append(line{moves}, d.line...), d.proven, d.nodes}
}

// milderThan keeps an estimate in a crowd, for which rivals must gang up, from excusing a
// move that loses for certain and sooner.
func (d *doom) milderThan(other *doom) bool {
	return other.proven && !d.proven && len(d.line) > len(other.line)
}

// searchDoom returns nil if a search finds none. In a duel it searches as the rival, whose
// win holds without seeing a move. In a crowd it can only estimate.
func (r *reviewer) searchDoom(p position, seat, nodes int) *doom {
	switch {
	case p.out(seat):
		return &doom{proven: true}
	case p.over():
		return nil
	}
	var found answer
	if rivals := p.rivals(seat); len(rivals) == 1 {
		if found = r.dig(p, rivals[0], nodes, mayWin); found.Score.WinsIn() == 0 {
			return nil
		}
	} else if found = r.dig(p, seat, nodes, mayLose); found.Score.LosesIn() == 0 {
		return nil
	}
	return &doom{found.Line, found.Proven && p.outAfter(seat, found.Line), found.Nodes}
}

// outAfter holds the fast simulator's line to the rules.
func (p position) outAfter(seat int, l line) bool {
	for _, moves := range l {
		p = p.after(moves)
	}
	return p.out(seat)
}

// traceDoom proves with hindsight, which sees much further than a search alone. The rivals
// play as they did. The snake's own move is answered by the rest of the game, so only its
// other moves need searching.
func (r *reviewer) traceDoom(p position, seat, nodes int) *doom {
	// In a crowd, the search would take a guess for a forced loss.
	if p.out(seat) || len(p.rivals(seat)) <= 1 {
		if d := r.searchDoom(p, seat, r.plan.glance); d != nil {
			return d
		}
	}
	longest := r.traceAsPlayed(p, seat, nodes)
	if longest == nil {
		return nil
	}
	played, proven := r.movesOn(p.turn), longest.proven
	for _, move := range snake.Directions() {
		if move == played[seat] {
			continue
		}
		moves := with(played, seat, move)
		d := r.searchDoom(p.after(moves), seat, nodes)
		if d == nil {
			return nil
		}
		if proven = proven && d.proven; len(d.line) >= len(longest.line) {
			longest = d.after(moves)
		}
	}
	return &doom{longest.line, proven, longest.nodes}
}

// traceAsPlayed returns the doom that follows from the moves that were played on p's turn.
func (r *reviewer) traceAsPlayed(p position, seat, nodes int) *doom {
	played := r.movesOn(p.turn)
	if played == nil || p.over() || r.at(p.turn+1, seat).doom == nil {
		return nil
	}
	next, d := p.after(played), r.at(p.turn+1, seat).doom
	// New food makes the game's next position another one, whose proof does not carry over.
	if next.hash() != r.positionOn(next.turn).hash() {
		if d = r.traceDoom(next, seat, nodes); d == nil {
			// Further from the game, a long search at each turn of a trace that fails would be wasted.
			if p.hash() != r.positionOn(p.turn).hash() {
				nodes = min(nodes, r.plan.careful())
			}
			d = r.searchDoom(next, seat, nodes)
		}
	}
	if d == nil {
		return nil
	}
	return d.after(played)
}

// traceToMove is traceAsPlayed for a move that a doom follows. New food is blamed only if a search
// longer than the one that found that doom finds none without it.
func (r *reviewer) traceToMove(p position, seat int) *doom {
	return r.traceAsPlayed(p, seat, max(r.plan.careful(), 2*r.at(p.turn+1, seat).doom.nodes))
}
