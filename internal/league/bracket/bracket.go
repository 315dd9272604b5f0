// Package bracket works out how a tournament stands from its games' results.
//
// It is pure, and knows entrants only by their seeds, which count from 1.
package bracket

import "slices"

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
	// Seats, if it is more than two, makes an elimination one of heats.
	Seats int
}

// Nobody is the seed of a side that is empty or not yet known, and the winner of a draw.
const Nobody = 0

// Match is the meeting of two entrants, or a heat of more.
type Match struct {
	Number, Round int // from 1
	Sides         []int
	Wins          []int
	Draws         int
	Over          bool
	Winner        int
	// Through has those who have qualified from a heat so far, in that order.
	Through []int
	// Bye is set for a match that needs no game, and BySeed for a level one that needed a winner.
	Bye, BySeed bool

	satOut map[int]int // by seed, the games that others won after it had gone through
}

func newMatch(number, round int, sides ...int) Match {
	return Match{Number: number, Round: round, Sides: sides, Wins: make([]int, len(sides))}
}

// Games returns how many games the match has had.
func (m *Match) Games() int {
	games := m.Draws
	for _, wins := range m.Wins {
		games += wins
	}
	return games
}

// Ready reports whether the match has a game to play.
func (m *Match) Ready() bool { return !m.Over && !slices.Contains(m.Sides, Nobody) }

// Seats returns who sits where in the match's next game. That changes with each game.
func (m *Match) Seats() []int {
	left := slices.DeleteFunc(slices.Clone(m.Sides), func(seed int) bool { return slices.Contains(m.Through, seed) })
	turn := m.Games() % len(left)
	return slices.Concat(left[turn:], left[:turn])
}

// Results has the winner of each game, in order, by the number of its match.
type Results map[int][]int

// Play returns every match, round by round, as it stands after some results.
func (t Terms) Play(entrants int, results Results) []Match {
	if t.Format == RoundRobin {
		return t.roundRobin(entrants, results)
	}
	if t.Seats > 2 {
		return t.heats(entrants, results)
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
