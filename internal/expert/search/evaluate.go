package search

// evaluate estimates a position that is not searched further.
func (s *searcher) evaluate(st *state, o *outlook) int {
	s.estimates++
	if s.alone {
		return s.evaluateAlone(st)
	}
	kind := s.kindOf(st)
	s.observe(st, o, kind)
	return min(max(s.networks[kind].Score(s.values[:]), -maxEstimate), maxEstimate)
}

// evaluateAlone is a rule and not a network, as there is no result to fit it to: keep
// room, and reach food in time. Unless growing is the aim, food is put off, for a short
// snake lives longer.
func (s *searcher) evaluateAlone(st *state) int {
	c := s.flood(st, s.me, s.me)
	if s.foodWins {
		return s.evaluateMaze(st, c)
	}
	me, area, foodAt := &st.snakes[s.me], c.area(0), c.stepsToFood(0)
	if foodAt == noFood {
		nearest := 2 * maxSide
		for c := range s.cells(&st.food) {
			nearest = min(nearest, s.distance(me.head, c))
		}
		foodAt += nearest
	}

	score := 300*min(int(c.slack[0])-maxSlack, 0) + 10*min(area-int(me.length)-1, 0)
	grown := int(me.length - s.states[0].snakes[s.me].length)
	switch {
	case s.constrictor:
		score += 10 * area
	case s.hungry || s.states[0].snakes[s.me].health < 40:
		// A meal counts for more the sooner it was eaten, or it would be put off for ever.
		score += 400*grown - 4*foodAt - 5*s.firstMeal(st)
		score += 20 * min(int(me.health)-int(s.states[0].snakes[s.me].health)+st.ply, 0)
	default:
		score += 2*int(me.health) - 300*grown
	}
	return min(max(score, -maxEstimate), maxEstimate)
}

// firstMeal returns the ply on which the line to st first had the snake grow, or 0.
func (s *searcher) firstMeal(st *state) int {
	for ply := 1; ply <= st.ply; ply++ {
		if s.states[ply].snakes[s.me].length > s.states[0].snakes[s.me].length {
			return ply
		}
	}
	return 0
}
