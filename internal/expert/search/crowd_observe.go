package search

// survey is what is seen of each snake in one position of a crowd.
type survey struct {
	values [lanes]CrowdValues
	exits  [lanes]ways
	// nearest are a snake's two nearest rivals. With no second, it is the first again.
	nearest [lanes][2]uint8
	bodies  [lanes]pair // at the root
}

// prepareSurvey notes what stays the same throughout a tree.
func (s *searcher) prepareSurvey() {
	s.atlas.draw(&s.grid)
	s.survey = survey{}
	for i := range s.seats {
		b := &s.states[0].snakes[i]
		for _, c := range s.trails[i][min(b.rear, b.front):b.front] {
			s.survey.bodies[i&3].add(c)
		}
	}
}

// surveyCrowd needs at least two living snakes.
func (s *searcher) surveyCrowd(st *state) {
	c := s.floodEach(st)
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first() & 3
		v, b := &s.survey.values[i], &st.snakes[i]
		s.survey.exits[i] = s.exits(st, i)
		s.observeSide((*[sideInputs]uint8)(v[:]), i, b, s.survey.exits[i])
		v[ofFirstStep], v[ofSecondStep] = uint8(c.counts[1][i]-1), uint8(c.counts[2][i]-1)
		v[ofFoodDistance] = s.atlas.toNearest(b.head, &st.food)
		s.surveyRivals(st, i)
		if !s.plain && !s.constrictor {
			s.surveyTerrain(st, i)
		}
	}
	if s.constrictor {
		s.surveyConstrictor(st)
	}
}

func (s *searcher) surveyRivals(st *state, i int) {
	v, b, c := &s.survey.values[i&3], &st.snakes[i&3], &s.spread.claims
	// A key is a distance, then a lead, then an index, so keys sort nearest first, and longest among those.
	const nobody = noDistance<<16 | 2*evenLead<<8
	first, second, third := nobody, nobody, nobody
	leastLead, threat, mostArea, rivals := 2*evenLead, noDistance, 0, st.alive&^only(i)
	for left := rivals; left != 0; left = left.rest() {
		j := left.first() & 3
		distance := int(s.atlas.between(b.head, st.snakes[j].head))
		lead := min(max(int(b.length-st.snakes[j].length)+evenLead, 0), 2*evenLead)
		key := distance<<16 | lead<<8 | j
		first, second, third = min(first, key), min(second, max(first, key)), min(third, max(second, key))
		leastLead, mostArea = min(leastLead, lead), max(mostArea, c.area(j))
		threat = min(threat, distance+noDistance*int(oneIf(lead > evenLead)))
	}
	v[ofRivals], v[ofLeadOverAll], v[ofThreat] = uint8(rivals.size()), uint8(leastLead), uint8(threat)
	v[ofAreaLead] = clamp(c.area(i) - mostArea + evenAreaLead)
	v[ofLeads], v[ofLeads+1], v[ofLeads+2] = uint8(first>>8), uint8(second>>8), uint8(third>>8)
	v[ofDistances], v[ofDistances+1], v[ofDistances+2] = uint8(first>>16), uint8(second>>16), uint8(third>>16)
	if second == nobody {
		second = first
	}
	s.survey.nearest[i&3] = [2]uint8{uint8(first & 3), uint8(second & 3)}

	mine, theirs := &s.places[b.head&nowhere], &s.places[st.snakes[first&3].head&nowhere]
	v[ofRivalOffset] = uint8(min(abs(int(mine.x-theirs.x)), abs(int(mine.y-theirs.y))))
	v[ofRivalArea], v[ofRivalSlack], v[ofRivalFromWall] = clamp(c.area(first)), uint8(c.slack[first&3]), theirs.fromWall
}

func (s *searcher) surveyTerrain(st *state, i int) {
	v, b, healthiest := &s.survey.values[i&3], &st.snakes[i&3], int16(0)
	for left := st.alive &^ only(i); left != 0; left = left.rest() {
		healthiest = max(healthiest, st.snakes[left.first()].health)
	}
	v[ofSafe], v[ofCore], v[ofFooting] = s.tally(tallySafe, i), s.tally(tallyCore, i), s.footing(b)
	v[ofLifeline], v[ofRivalLifeline] = s.lifeline(b), s.lifeline(&st.snakes[s.survey.nearest[i&3][0]&3])
	v[ofHealthLead] = clamp(int(b.health-healthiest) + evenHealthLead)
	v[ofClosesIn], v[ofSafeCells] = clamp(s.closesIn-st.ply), s.area(s.safeCells)
	v[ofDamage], v[ofWrap] = clamp(s.damage), oneIf(s.wrapX)
}

// observeMove needs the survey of st, and a move that is one of the snake's exits.
func (s *searcher) observeMove(v *MoveValues, st *state, i int, d direction) {
	b, seen, a := &st.snakes[i&3], &s.survey.values[i&3], &s.atlas
	to := s.next[b.head&nowhere][d&3] % narrowCells
	light, dark := &s.spread.planes[0], &s.spread.planes[1]
	myLight, myDark := light.owned[i&3], dark.owned[i&3]
	ahead := &a.ahead[b.head%narrowCells][d&3]
	v[toExits], v[toRoom] = a.beside[to].countIn(light.free, dark.free), a.nearby[to].countIn(light.free, dark.free)
	v[toClaim], v[toClaimedFood] = ahead.countIn(myLight, myDark), ahead.countIn(myLight&st.food[0], myDark&st.food[1])

	v[toMeeting] = 0
	for left := st.alive &^ only(i); left != 0; left = left.rest() {
		if rival := &st.snakes[left.first()]; a.between(to, rival.head) == 1 {
			v[toMeeting] = max(v[toMeeting], 1+oneIf(rival.length >= b.length)+oneIf(rival.length > b.length))
		}
	}
	nearest, tail := s.survey.nearest[i&3], s.trails[i&3][min(b.rear, b.front)]
	v[toRival], v[toSecondRival] = a.between(to, st.snakes[nearest[0]&3].head), a.between(to, st.snakes[nearest[1]&3].head)
	v[toFoodDistance], v[toTail] = a.toNearest(to, &st.food), oneIf(a.between(to, tail) < a.between(b.head, tail))
	v[toFromWall], v[toOffCentre] = s.places[to].fromWall, s.places[to].offCentre
	v[toExposure] = clamp(int(s.costsOn(st.ply + 1)[to]) + int(s.exposure[to]))
	v[toLead], v[toLeadOverAll], v[toHealth], v[toArea] = seen[ofLeads], seen[ofLeadOverAll], seen[inHealth], seen[inArea]
	if s.constrictor {
		v[toRing] = a.ring(to, d, &pair{light.free, dark.free})
	}
}
