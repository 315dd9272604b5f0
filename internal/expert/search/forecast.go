package search

import (
	"slices"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const forecastTurns = 12

// foreseeable are the maps whose hazards change, at least in part, by a timetable.
var foreseeable = func() map[string]maps.Map {
	found := map[string]maps.Map{}
	for _, m := range maps.All() {
		if slices.Contains([]string{"hz_spiral", "hz_expand_box", "hz_hazard_pits", "sinkholes", "snail_mode"}, m.Name()) {
			found[m.Name()] = m
		}
	}
	return found
}()

// Forecast returns the hazards of the next turns, by letting the map play on while the tails
// leave their cells. It returns nil for a map whose hazards stay still or come by chance.
func Forecast(b rules.Board, s Setting) (hazards [][]snake.Point) {
	m, known := foreseeable[s.Map]
	// A spiral or a box starts at a random cell.
	if !known || max(b.Width, b.Height) > maxSide || len(b.Hazards) == 0 && (s.Map == "hz_spiral" || s.Map == "hz_expand_box") {
		return nil
	}
	state, err := m.Begin(rules.Standard(), maps.Settings{ShrinkEveryNTurns: s.ShrinkEveryNTurns}, 0).Resume(b)
	if err != nil {
		return nil
	}
	for turn := range forecastTurns {
		b.Snakes = slices.Clone(b.Snakes)
		for i, was := range b.Snakes {
			if len(was.Body) > 0 {
				b.Snakes[i].Body = slices.Concat(was.Body[:1], was.Body[:len(was.Body)-1])
			}
		}
		state, b = state.Advance(b, max(s.Turn, 0)+turn+1)
		hazards = append(hazards, b.Hazards)
	}
	return hazards
}
