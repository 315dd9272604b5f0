package game

import (
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/snake"
)

// The rules of a party.
const (
	returnAfter = 2 * time.Second
	finalSpurt  = 15 * time.Second // in which points count double
	applePoints = 1
	killPoints  = 5
	// leaderPoints are added for a kill of the one who has the most.
	leaderPoints = 5
	// A snake comes back at the best of this many places.
	returnChoices = 8
)

type party struct {
	length time.Duration
	teams  [][]string
}

// Party makes a game of that length, in which a snake that crashes turns into food and is back
// 2 seconds later. Food is worth 1 point, a kill 5 and a kill of the leader 10, and the last 15
// seconds count double. Times are game time: see [WithTick]. If there are teams, their points add
// up, and a kill within one is worth nothing. A player whom no team lists gets one by their seat.
func Party(length time.Duration, teams ...[]string) Option {
	p := &party{length: length}
	for _, team := range teams {
		p.teams = append(p.teams, slices.Clone(team))
	}
	return func(c *config) { c.party = p }
}

// Points returns what a player has earned in a [Party].
func (g Game) Points(id string) int {
	if seat := g.seat(id); seat >= 0 {
		return g.tallies[seat].points
	}
	return 0
}

// teamOf returns a seat's team, or -1 if there are none.
func (g *Game) teamOf(seat int) int {
	teams, id := g.config.party.teams, g.board.Snakes[seat].ID
	team := slices.IndexFunc(teams, func(team []string) bool { return slices.Contains(team, id) })
	if team < 0 && len(teams) > 0 {
		return seat % len(teams)
	}
	return team
}

func (c *config) turnsIn(d time.Duration) int { return max(int(d/c.tick), 1) }

func (g *Game) turnsLeft() int {
	return g.config.firstTurn + g.config.turnsIn(g.config.party.length) - g.turn
}

// playParty follows the moves of a turn.
func (g *Game) playParty() {
	if events := g.Events(); events != nil {
		g.awardPoints(events)
		g.dropRemains(func(seat int) bool { return g.tallies[seat].diedOn == g.turn })
	}
	for seat, t := range g.tallies {
		if g.board.Snakes[seat].Eliminated() && !t.left && g.turn-t.diedOn >= g.config.turnsIn(returnAfter) {
			g.bringBack(seat)
		}
	}
}

func (g *Game) awardPoints(events []Event) {
	factor, leader := 1, g.mostPoints()
	if g.turnsLeft() < g.config.turnsIn(finalSpurt) {
		factor = 2
	}
	g.tallies = slices.Clone(g.tallies)
	for _, e := range events {
		if e.Ate {
			g.tallies[e.Seat].points += factor * applePoints
		}
		// A crash that takes both is nobody's kill.
		killer, team := g.seat(e.State.By), g.teamOf(e.Seat)
		if killer < 0 || g.board.Snakes[killer].Eliminated() || team >= 0 && team == g.teamOf(killer) {
			continue
		}
		if g.tallies[killer].points += factor * killPoints; e.Seat == leader {
			g.tallies[killer].points += factor * leaderPoints
		}
	}
}

// bringBack leaves a snake out, for another try on the next turn, if there is no safe place.
func (g *Game) bringBack(seat int) {
	var best snake.Snake
	blocked, longest := cells.Of(&g.board, g.board.Hazards), -1
	for _, s := range g.board.Snakes {
		if s.Alive() {
			blocked.Add(s.Body...)
		}
	}
	for range returnChoices {
		terrain, s, err := g.terrain.Spawn(g.board, g.board.Snakes[seat].ID)
		if err != nil {
			return
		}
		heading, _ := s.Heading()
		run := 0
		for p := s.Body[0].Step(heading); !blocked.Has(p); p = p.Step(heading) {
			run++
		}
		if g.terrain = terrain; run > longest {
			best, longest = s, run
		}
	}
	g.board.Snakes[seat] = best
}

// mostPoints returns the seat that leads, or -1 for a tie.
func (g *Game) mostPoints() int {
	leader, most := -1, -1
	for seat, t := range g.tallies {
		switch {
		case t.left || t.points < most:
		case t.points == most:
			leader = -1
		default:
			leader, most = seat, t.points
		}
	}
	return leader
}

func (g *Game) partyLeader() (string, bool) {
	p := g.config.party
	if len(p.teams) == 0 {
		if seat := g.mostPoints(); seat >= 0 {
			return g.board.Snakes[seat].ID, true
		}
		return "", false
	}
	totals := make([]int, len(p.teams))
	for seat, t := range g.tallies {
		totals[g.teamOf(seat)] += t.points
	}
	team, best := slices.Index(totals, slices.Max(totals)), -1
	for seat, t := range g.tallies {
		if g.teamOf(seat) == team && !t.left && (best < 0 || t.points > g.tallies[best].points) {
			best = seat
		}
	}
	if best < 0 || slices.Contains(totals[team+1:], totals[team]) {
		return "", false
	}
	return g.board.Snakes[best].ID, true
}

// partyOver is true once the time is up, or too few are left to play.
func (g *Game) partyOver() bool {
	playing := 0
	for _, t := range g.tallies {
		if !t.left {
			playing++
		}
	}
	return g.turnsLeft() <= 0 || playing < min(len(g.tallies), 2)
}
