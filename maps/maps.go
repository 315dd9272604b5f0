// Package maps decides where snakes start, and where food and hazards appear.
//
// It moves no snake and judges no collision. All of a game's chance is here, in
// a [State] value, so the same seed gives the same game on every machine.
package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/rules"
)

// Map is a way to set out a board. The zero Map is not usable.
type Map struct {
	name, about string
	sizes       []Size // nil for any rectangle
	seats       int    // 0 for maxStarts
	damage      int    // 0 for the ruleset's
	layout      layout
	food        foodKind
	royale      bool
	// steps run in order on every turn, from turn 0, before the standard food is laid.
	steps []step
}

// Size is a board's width and height.
type Size struct{ Width, Height int }

// String returns the size as "19x21".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

const minSide = 3

// catalog spares each game the reading of every layout. Nothing changes a map.
var catalog = All()

// Named returns the map of that name.
func Named(name string) (Map, error) {
	var known []string
	for _, m := range catalog {
		if m.name == name {
			return m, nil
		}
		known = append(known, m.name)
	}
	return Map{}, spell.Unknown("map", name, known)
}

// Name returns the map's name.
func (m Map) Name() string { return m.name }

// Description says in a sentence what the map does.
func (m Map) Description() string { return m.about }

// Sizes returns the boards that the map takes, smallest first, or nil if it
// takes any rectangle from 3×3.
func (m Map) Sizes() []Size { return slices.Clone(m.sizes) }

// MaxSnakes returns how many snakes can start on the map.
func (m Map) MaxSnakes() int { return cmp.Or(m.seats, maxStarts) }

// HazardDamage returns the damage that the map is meant for. It plays with any.
func (m Map) HazardDamage() int { return cmp.Or(m.damage, rules.Standard().HazardDamage) }

func (m Map) checkSize(b rules.Board) error {
	size := Size{b.Width, b.Height}
	if m.sizes == nil || slices.Contains(m.sizes, size) {
		return nil
	}
	var known []string
	for _, s := range m.sizes {
		known = append(known, s.String())
	}
	return fmt.Errorf("the map %s cannot be played on %v; it takes %s", m.name, size, strings.Join(known, ", "))
}

func (m Map) checkStarts(b rules.Board, snakes int) error {
	switch most := m.MaxSnakes(); {
	case min(b.Width, b.Height) < minSide:
		return fmt.Errorf("the map %s cannot start snakes on %v; it takes any rectangle from %v to %v",
			m.name, Size{b.Width, b.Height}, Size{minSide, minSide}, Size{rules.MaxSide, rules.MaxSide})
	case snakes > most && most == 1:
		return fmt.Errorf("the map %s seats 1 snake, not %d", m.name, snakes)
	case snakes > most:
		return fmt.Errorf("the map %s seats at most %d snakes, not %d", m.name, most, snakes)
	}
	return nil
}

// Settings say how often a map acts.
type Settings struct {
	// MinimumFood is the amount that food is topped up to, each turn.
	MinimumFood int
	// FoodSpawnChance is the percentage of other turns that add one food.
	FoodSpawnChance int
	// ShrinkEveryNTurns paces the royale border, pits, pools and sinkholes. Unless
	// it is positive they stand still, except that sinkholes then take 10.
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
