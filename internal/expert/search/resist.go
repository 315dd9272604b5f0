package search

import (
	"math"

	"github.com/coil-arena/coil/internal/expert/neural"
)

// resist plays a position in which every move loses to some replies. But the rivals cannot
// see the moves coming, and may not see the win. So it weighs every pair of move and reply,
// and takes the move that leaves them the most ways to go wrong.
func (s *searcher) resist(v *verdict, limits *Limits) {
	if s.alone {
		v.proven = s.provable(v.score)
		return
	}
	if limits.Decisive || limits.Hasty && len(s.outlooks[0].moves) == 1 {
		return
	}
	for depth := v.depth; depth <= maxDepth; depth += depthStep {
		estimates := s.estimates
		if !limits.Hasty && len(s.seats) == 2 {
			s.proveLoss(v, depth)
		}
		if !v.proven {
			s.gamble(v, depth)
		}
		if s.stopped || s.estimates == estimates {
			return
		}
	}
}

// proveLoss takes the rival's quickest forced win, if it has one, with the longest defence.
func (s *searcher) proveLoss(v *verdict, depth int) {
	theirs := s.asRival(0, depth, maxEstimate, infinity)
	if !s.stopped && isWin(theirs) && s.provable(theirs) && (!v.proven || -theirs <= v.score) {
		*v = verdict{move: s.lines[0].turns[0].of(0), score: -theirs, line: s.lines[0], depth: depth, proven: true}
	}
}

// asRival searches a duel from the other side. Only if that finds a win is a loss forced,
// and no matter of guessing.
func (s *searcher) asRival(ply, depth, alpha, beta int) int {
	mine := s.outlooks[ply]
	s.me, s.outlooks[ply].key = 1, ^mine.key
	score := s.choose(ply, depth, alpha, beta)
	s.me, s.outlooks[ply] = 0, mine
	return score
}

// gamble changes nothing if the clock stops it.
func (s *searcher) gamble(v *verdict, depth int) {
	o := &s.outlooks[0]
	var hopes [4][16]float64 // by move and reply
	var risks [16]float64    // the most that a reply can give away
	var worst [4]verdict
	for i, d := range o.moves {
		worst[i].score = infinity
		for j, r := range o.replies {
			m := s.combine(o, d, r)
			if !s.advance(0, m) {
				return
			}
			score := s.choose(1, depth-o.cost, -infinity, infinity)
			if score < worst[i].score {
				worst[i].score = score
				worst[i].line.set(m, &s.lines[1])
			}
			hopes[i][j] = s.hope(score, depth-o.cost)
			risks[j] = max(risks[j], hopes[i][j])
		}
	}
	if s.stopped {
		return
	}

	most := -1.0
	for i, d := range o.moves {
		merit, doomed := 0.0, false
		for j, hope := range hopes[i][:len(o.replies)] {
			// Rivals prefer a safe reply, but any may come.
			merit += hope * (0.03 + math.Exp(-5*risks[j]))
			doomed = doomed || hope < forcedHope
		}
		// With no reply that wins by force, the rival must guess right more than once.
		if !doomed {
			merit += float64(len(o.replies))
		}
		if merit > most && isLoss(worst[i].score) {
			most, v.move, v.score, v.line = merit, d, worst[i].score, worst[i].line
		}
	}
	v.depth = depth
}

// forcedHope is the most that a forced loss is worth. A distant one comes close to it, for
// food may appear, or the rival go astray.
const forcedHope = 0.2

// hope is the worth, from 0 to 1, of the position at ply 1, which has that score.
func (s *searcher) hope(score, depth int) float64 {
	if !isLoss(score) {
		return forcedHope + (1-forcedHope)*neural.Chance(score)
	}
	if len(s.seats) == 2 {
		theirs := s.asRival(1, depth, -infinity, infinity)
		if !isWin(theirs) {
			return forcedHope + (1-forcedHope)*neural.Chance(-theirs)/2
		}
		score = -theirs
	}
	return forcedHope * (1 - math.Exp(-float64(win+score-1)/12))
}
