package search

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

const (
	// depthStep is less than a turn, so that less is lost when the clock stops an iteration.
	depthStep = 6
	maxDepth  = maxPly * 2 * fullTurn
)

// verdict is what a search has found so far.
type verdict struct {
	move   direction
	score  int
	line   line
	depth  int
	proven bool
}

// deepen searches ever deeper from firstDepth, until the clock stops or the result is certain.
func (s *searcher) deepen(v *verdict, firstDepth int, limits *Limits) {
	root, o := &s.states[0], &s.outlooks[0]
	s.look(root, o)
	s.list(root, o)
	if len(limits.Among) > 0 {
		o.moves = o.moveSpace[:0]
		for _, move := range limits.Among {
			o.moves = append(o.moves, direction(move-snake.North))
		}
	}
	v.move = o.moves[0]
	replies := [4]reply{noReply, noReply, noReply, noReply}
	var lost ways
	for depth := firstDepth; depth <= maxDepth; depth += depthStep {
		estimates := s.estimates
		s.searchRoot(v, depth, &replies, &lost)
		if s.stopped {
			break
		}
		v.depth = depth
		s.start()
		if s.estimates == estimates || isLoss(v.score) || limits.Decisive && isWin(v.score) || limits.Hasty && len(o.moves) == 1 {
			break
		}
	}
	v.proven = isWin(v.score) && s.provable(v.score)
	if isLoss(v.score) && !s.stopped {
		s.resist(v, limits)
	}
}

// searchRoot keeps what it finds even if it is stopped: the best move so far goes first,
// so any that overtakes it is better. lost gathers the moves that are known to lose.
func (s *searcher) searchRoot(v *verdict, depth int, replies *[4]reply, lost *ways) {
	o := &s.outlooks[0]
	promote(o.moves, v.move)
	best := -infinity
	for i, d := range o.moves {
		score := s.tryMove(0, depth, best, infinity, d, &replies[d], i == 0)
		if s.stopped {
			break
		}
		if isLoss(score) {
			*lost |= 1 << d
		}
		// A shallower reply can hide a win that is already certain.
		if score > best && (!isWin(v.score) || score >= v.score) {
			v.move, v.score, v.line = d, score, s.answers[0]
		}
		best = max(best, score)
	}
	open := slices.IndexFunc(o.moves, func(d direction) bool { return *lost&(1<<d) == 0 })
	if isLoss(v.score) && open >= 0 {
		v.move, v.score, v.line.length = o.moves[open], draw, 0
	}
}

// provable reports whether a win or loss holds on the real board. In a crowd, the search
// guesses some snakes' moves.
func (s *searcher) provable(score int) bool {
	return s.exact && len(s.seats) <= 2 && win-abs(score) <= s.steadyFor
}
