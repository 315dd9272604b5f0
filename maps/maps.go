// Package maps decides where snakes start, and where food and hazards appear.
//
// It moves no snake and judges no collision. All of a game's chance is here, in
// a [State] value, so the same seed gives the same game on every machine.
package maps

import (
	"github.com/coil-arena/coil/internal/spell"
	"github.com/coil-arena/coil/rules"
)

// Map is a way to set out a board. The zero Map is not usable.
type Map struct {
	name         string
	food         bool
	royaleBorder bool
}

// Standard returns the map with food and no hazards.
func Standard() Map { return Map{name: "standard", food: true} }

// All returns every map.
func All() []Map {
	return []Map{
		Standard(),
		{name: "empty"},
		{name: "royale", food: true, royaleBorder: true},
	}
}

// Named returns the map of that name.
func Named(name string) (Map, error) {
	var known []string
	for _, m := range All() {
		if m.name == name {
			return m, nil
		}
		known = append(known, m.name)
	}
	return Map{}, spell.Unknown("map", name, known)
}

// Name returns the map's name.
func (m Map) Name() string { return m.name }

// Settings say how often a map acts.
type Settings struct {
	// MinimumFood is the amount that food is topped up to, each turn.
	MinimumFood int
	// FoodSpawnChance is the percentage of other turns that add one food.
	FoodSpawnChance int
	// ShrinkEveryNTurns paces the royale border, which stands still unless it is positive.
	ShrinkEveryNTurns int
}

// DefaultSettings returns Battlesnake's defaults, except that a classic board
// has one food at a time.
func DefaultSettings(r rules.Ruleset) Settings {
	s := Settings{MinimumFood: 1, FoodSpawnChance: 15, ShrinkEveryNTurns: 25}
	if r.Classic {
		s.FoodSpawnChance = 0
	}
	return s
}
