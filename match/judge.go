package match

import (
	"math"
	"slices"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// Judge returns the result of a game that ended with a frame, and each seat's place, from 1.
// Snakes that went out on the same turn share a place, as do those alive at a turn limit.
func Judge(r rules.Ruleset, last record.Frame) (record.Result, []int) {
	// The solo rules go on until none lives, so there the last to go out has won.
	lasted := make([]int, len(last.Seats))
	for seat, about := range last.Seats {
		if lasted[seat] = about.OutOn; last.Board.Snakes[seat].Alive() {
			lasted[seat] = math.MaxInt - 1
		}
	}
	if longest := last.Result().Winner; longest != record.Nobody && r.Over(last.Board) {
		lasted[longest] = math.MaxInt
	}
	places := make([]int, len(lasted))
	for seat := range places {
		places[seat] = 1
		for _, other := range lasted {
			if other > lasted[seat] {
				places[seat]++
			}
		}
	}
	switch first := slices.Index(places, 1); {
	case len(places) == 1:
		return record.Result{Winner: record.Nobody}, places
	case slices.Contains(places[first+1:], 1):
		return record.Result{Winner: record.Nobody, Draw: true}, places
	default:
		return record.Result{Winner: first}, places
	}
}
