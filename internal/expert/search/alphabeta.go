package search

// choose returns the score of the position at ply, by alpha-beta: the snake picks a move,
// and its rivals answer as if they had seen it. So a win holds whatever they do.
// After the clock stops, scores mean nothing.
func (s *searcher) choose(ply, depth, alpha, beta int) int {
	st, o := &s.states[ply], &s.outlooks[ply]
	s.lines[ply].length = 0

	// 1. The game is over, or cannot end sooner than it does in a line that is known.
	if score, over := s.outcome(st); over {
		return score
	}
	if soonest := win - ply - 1; alpha >= soonest || beta <= -soonest {
		return min(max(alpha, -soonest), soonest)
	}

	// 2. At the horizon, estimate.
	s.look(st, o)
	if depth <= 0 && !o.forced() || ply == maxPly {
		return s.evaluate(st, o)
	}

	// 3. The table may know the score. The main line is searched anyway, to have its moves.
	known := entry{replies: [4]reply{noReply, noReply, noReply, noReply}}
	found := s.table.find(o.key, &known)
	if found && beta-alpha == 1 && s.settles(&known, depth, alpha, beta) {
		return int(known.score)
	}

	// 4. Try the moves, the one that was best before first.
	s.list(st, o)
	if found {
		promote(o.moves, known.move)
	}
	best, estimates := -infinity, s.estimates
	for i, d := range o.moves {
		score := s.tryMove(ply, depth, max(alpha, best), beta, d, &known.replies[d&3], i == 0)
		if s.stopped {
			return 0
		}
		if score > best {
			if best = score; score > alpha {
				known.move = d
				s.keepLine(ply, beta-alpha)
			}
			if score >= beta {
				break
			}
		}
	}

	// 5. Remember the result.
	if best <= alpha {
		known.move = o.moves[0]
	} else {
		s.history[0][st.snakes[s.me&15].head&nowhere][known.move&3] += historyBonus(depth)
	}
	if best >= beta && isWin(best) {
		s.estimates = estimates
	}
	known.score, known.depth, known.bound = int16(best), uint8(min(max(depth, 0), everyDepth-1)), boundOf(best, alpha, beta)
	if s.estimates == estimates {
		known.depth = everyDepth
	}
	s.table.store(o.key, &known)
	return best
}

// reduction is how much less deep a move or reply is first searched, if it is not the likeliest.
func reduction(depth int) int { return 3 + depth/5 }

// tryMove expects every move but the first to be worse, which a shallower search with a
// null window shows cheaply. One that surprises is searched again in full.
func (s *searcher) tryMove(ply, depth, alpha, beta int, d direction, likeliest *reply, first bool) int {
	if !first && ply > 0 && depth > s.outlooks[ply].cost {
		if score := s.answer(ply, depth-reduction(depth), alpha, alpha+1, d, likeliest); score <= alpha {
			return score
		}
	}
	if !first && beta-alpha > 1 {
		if score := s.answer(ply, depth, alpha, alpha+1, d, likeliest); score <= alpha || score >= beta {
			return score
		}
	}
	return s.answer(ply, depth, alpha, beta, d, likeliest)
}

// answer returns the score of a move after the best reply, which it notes in likeliest.
func (s *searcher) answer(ply, depth, alpha, beta int, d direction, likeliest *reply) int {
	o := &s.outlooks[ply]
	promote(o.replies, *likeliest)
	*likeliest = o.replies[0]
	worst, estimates := infinity, s.estimates
	for i, r := range o.replies {
		m := s.combine(o, d, r)
		if !s.advance(ply, m) {
			return 0
		}
		score := s.tryReply(ply+1, depth-o.cost, alpha, min(beta, worst), i == 0)
		if score < worst {
			if worst = score; score < beta {
				*likeliest = r
				s.noteAnswer(ply, m, beta-alpha)
			}
			if score <= alpha {
				break
			}
		}
	}
	if worst < beta {
		promote(o.replies, *likeliest)
		s.history[1][s.states[ply].snakes[o.rival&15].head&nowhere][*likeliest&3] += historyBonus(depth)
	}
	if worst <= alpha && isLoss(worst) {
		s.estimates = estimates
	}
	return worst
}

// tryReply is tryMove for the rivals.
func (s *searcher) tryReply(ply, depth, alpha, beta int, first bool) int {
	if !first && depth > 0 {
		if score := s.choose(ply, depth-reduction(depth+fullTurn), beta-1, beta); score >= beta {
			return score
		}
	}
	if !first && beta-alpha > 1 && depth > 0 {
		if score := s.choose(ply, depth, beta-1, beta); score >= beta || score <= alpha {
			return score
		}
	}
	return s.choose(ply, depth, alpha, beta)
}

// advance plays a turn from ply, unless the clock has stopped.
func (s *searcher) advance(ply int, m moves) bool {
	if !s.tick() {
		return false
	}
	s.play(&s.states[ply+1], &s.states[ply], m)
	s.outlooks[ply+1].key = nextKey(s.outlooks[ply].key, m)
	return true
}

// settles reports whether an entry answers a null window.
func (s *searcher) settles(e *entry, depth, alpha, beta int) bool {
	score := int(e.score)
	high, low := e.bound&atLeast != 0 && score >= beta, e.bound&atMost != 0 && score <= alpha
	switch {
	case !high && !low:
		return false
	case e.depth == everyDepth || high && isWin(score) || low && isLoss(score):
		return true
	}
	if int(e.depth) >= depth {
		s.estimates++
	}
	return int(e.depth) >= depth
}

func boundOf(score, alpha, beta int) bound {
	switch {
	case score >= beta:
		return atLeast
	case score <= alpha:
		return atMost
	}
	return atLeast | atMost
}

func historyBonus(depth int) int32 { return int32(max(depth, 0)/4 + 1) }
