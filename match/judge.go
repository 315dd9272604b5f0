package match

import (
	"slices"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// Limit says how snakes rank that are still alive when a game is stopped at a limit of time or turns.
type Limit int

// The limits. Where the rules end a game with several alive, as on a full board, the longest wins under either.
const (
	SurvivorsDraw Limit = iota
	LongestWins
)

// Judge returns the result of a game that ended with a frame, and each seat's place, from 1. Snakes
// rank by how long they lasted, and those that went out on the same turn share a place.
func Judge(r rules.Ruleset, last record.Frame, limit Limit) (record.Result, []int) {
	byLength := limit == LongestWins || r.Over(last.Board)
	merits := make([]int, len(last.Seats))
	for seat, s := range last.Board.Snakes {
		switch {
		case s.Eliminated():
			merits[seat] = min(last.Seats[seat].OutOn, last.Turn) - last.Turn
		case byLength:
			merits[seat] = 1 + len(s.Body)
		default:
			merits[seat] = 1
		}
	}
	ascending, places := slices.Sorted(slices.Values(merits)), make([]int, len(merits))
	for seat, merit := range merits {
		noBetter, _ := slices.BinarySearch(ascending, merit+1)
		places[seat] = 1 + len(merits) - noBetter
	}
	switch first := slices.Index(places, 1); {
	case len(places) <= 1:
		return record.Result{Winner: record.Nobody}, places
	case slices.Contains(places[first+1:], 1):
		return record.Result{Winner: record.Nobody, Draw: true}, places
	default:
		return record.Result{Winner: first}, places
	}
}
