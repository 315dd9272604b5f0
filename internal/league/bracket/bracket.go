// Package bracket works out how a tournament stands from its games' results.
//
// It is pure, and knows entrants only by their seeds, which count from 1.
package bracket

// Format says who meets whom.
type Format string

// The formats.
const (
	Elimination Format = "elimination"
	RoundRobin  Format = "round-robin"
)

// Terms are a tournament's rules.
type Terms struct {
	Format Format
	// BestOf is the most games that count in a match.
	BestOf int
	// Replays is how many of a match's drawn games are played again. Later ones count.
	Replays int
}

// Nobody is the seed of a side that is empty or not yet known, and the winner of a draw.
const Nobody = 0

// Match is the meeting of two entrants.
type Match struct {
	Number, Round int // from 1
	Sides         [2]int
	Wins          [2]int
	Draws         int
	Over          bool
	Winner        int
	// Bye is set for a match with one entrant, and BySeed for a level one that needed a winner.
	Bye, BySeed bool
}

// Games returns how many games the match has had.
func (m *Match) Games() int { return m.Wins[0] + m.Wins[1] + m.Draws }

// Ready reports whether the match has a game to play.
func (m *Match) Ready() bool { return !m.Over && m.Sides[0] != Nobody && m.Sides[1] != Nobody }

// Results has the winner of each game, in order, by the number of its match.
type Results map[int][]int

// Play returns every match, round by round, as it stands after some results.
func (t Terms) Play(entrants int, results Results) []Match {
	if t.Format == RoundRobin {
		return t.roundRobin(entrants, results)
	}
	return t.elimination(entrants, results)
}

// Reveal is [Terms.Play] for an audience that has seen some games, match after match. It also
// returns the number of the match whose game they see next, or 0 if they have seen all there will be.
func (t Terms) Reveal(entrants int, results Results, games int) (matches []Match, next int) {
	seen := Results{}
	for _, m := range t.Play(entrants, results) {
		shown := min(m.Games(), games)
		seen[m.Number], games = results[m.Number][:shown], games-shown
		if shown < m.Games() || !m.Over {
			next = m.Number
			break
		}
	}
	return t.Play(entrants, seen), next
}

// settle counts a match's games until one side is out of reach, or none is left to play.
func (t Terms) settle(m *Match, winners []int) {
	for _, winner := range winners {
		switch winner {
		case m.Sides[0]:
			m.Wins[0]++
		case m.Sides[1]:
			m.Wins[1]++
		default:
			m.Draws++
		}
		left := t.BestOf - m.Wins[0] - m.Wins[1] - max(m.Draws-t.Replays, 0)
		switch lead := m.Wins[0] - m.Wins[1]; {
		case lead > left:
			m.Winner = m.Sides[0]
		case -lead > left:
			m.Winner = m.Sides[1]
		}
		if m.Over = m.Winner != Nobody || left == 0; m.Over {
			return
		}
	}
}
