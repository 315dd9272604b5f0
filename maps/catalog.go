package maps

import (
	"slices"
	"strings"

	"github.com/coil-arena/coil/snake"
)

// Standard returns the map with food and no hazards.
func Standard() Map { return Map{name: "standard", about: "Food, and no hazards."} }

// All returns the 25 maps of Battlesnake, in the order of their names.
func All() []Map {
	odd, three := squares(7, 9, 11, 13, 15, 17, 19, 21, 23, 25), squares(7, 11, 19)
	overStandard := func(name string, hazards step, about string) Map {
		return Map{name: name, about: about, sizes: odd, steps: []step{hazards}}
	}
	castle := func(name string, seats, food int) Map {
		return drawn(Map{
			name: name, about: "A wall of hazards, with food only in its gates.",
			seats: seats, food: ownFood, steps: []step{gateFood(food)},
		})
	}
	quartered := func(name string, seats int, about string) Map {
		m := drawn(Map{name: name, about: about, seats: seats, food: foodOffHazards})
		m.layout.dealt = true
		return m
	}
	const rivers, islands = "Two rivers of hazards, crossed by bridges.", "Four islands among hazards, joined by bridges."

	all := []Map{
		Standard(),
		{name: "empty", about: "No food and no hazards.", food: ownFood},
		{name: "royale", about: "A border of hazards closes in, one side at a time.", royale: true},

		overStandard("hz_inner_wall", fixed(onInnerWall), "A ring of hazards, one cell in from the edge."),
		overStandard("hz_rings", fixed(onRing), "Rings of hazards, one inside the other."),
		overStandard("hz_columns", fixed(onColumn), "A hazard on every second cell of every second row."),
		overStandard("hz_spiral", spiral, "Hazards wind outward from the middle, a cell every 3 turns."),
		overStandard("hz_scatter", scatter, "A random cell becomes a hazard every 2 turns."),
		overStandard("hz_grow_box", growBox, "A box of hazards grows on one side every 12 turns."),
		overStandard("hz_expand_box", expandBox, "A box of hazards grows on all sides every 20 turns."),
		overStandard("hz_expand_scatter", expandScatter, "A patch of hazards spreads by a cell every 2 turns."),
		overStandard("snail_mode", snailTrails, "Every tail leaves a trail of hazards, as deep as its snake is long, which fades."),
		{
			name: "sinkholes", about: "A hole of hazards in the middle gets wider and deeper.",
			sizes: three, seats: 8, steps: []step{sinkhole},
		},
		{
			name: "healing_pools", about: "A few pools that dry up one by one. Meant for a negative hazard damage.",
			sizes: three, seats: 8, damage: -14, steps: []step{healingPools},
		},
		{
			name: "solo_maze", about: "One snake in a maze of hazards. Each food leads to the next level.",
			sizes: []Size{{7, 7}, {11, 11}, {19, 19}, {19, 21}, {25, 25}},
			seats: 1, damage: snake.MaxHealth, food: ownFood, steps: []step{soloMaze},
		},

		drawn(Map{name: "hz_hazard_pits", about: "A grid of pits that fill with hazards, and drain.", seats: 4, steps: []step{pits}}),
		drawn(Map{
			name: "arcade_maze", about: "A maze with tunnels off its edges. Meant for the wrapped rules with hazard damage 100.",
			seats: 6, damage: snake.MaxHealth, food: ownFood, steps: []step{arcadeFood},
		}),
		castle("hz_castle_wall", 8, 2),
		castle("hz_castle_wall_lg", 8, 2),
		castle("hz_castle_wall_xl", 12, 4),
		quartered("hz_rivers_bridges", 8, rivers),
		quartered("hz_rivers_bridges_lg", 12, rivers),
		quartered("hz_rivers_bridges_xl", 12, rivers),
		quartered("hz_islands_bridges", 4, islands),
		quartered("hz_islands_bridges_lg", 16, islands),
	}
	slices.SortFunc(all, func(a, b Map) int { return strings.Compare(a.name, b.name) })
	return all
}

func squares(sides ...int) []Size {
	sizes := make([]Size, len(sides))
	for i, side := range sides {
		sizes[i] = Size{side, side}
	}
	return sizes
}
