package main

import (
	"math/rand/v2"
	"slices"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
)

// setting is a game that a network learns from.
type setting struct {
	ruleset, mapName     string
	side, snakes, damage int
}

// settings repeats a setting to have it played more often.
var settings = [search.Kinds][]setting{
	search.Duel:  {{"standard", "standard", 11, 2, 0}},
	search.Melee: append(slices.Repeat([]setting{{"standard", "standard", 11, 4, 0}}, 4), setting{"standard", "standard", 11, 6, 0}),
	search.Terrain: {
		{"royale", "standard", 11, 2, 14},
		{"royale", "standard", 11, 2, 14},
		{"royale", "standard", 11, 2, 14},
		{"royale", "standard", 11, 4, 14},
		{"royale", "standard", 11, 4, 14},
		{"wrapped", "hz_spiral", 11, 3, 14},
		{"wrapped", "hz_islands_bridges", 11, 4, 100},
		{"standard", "hz_inner_wall", 11, 2, 100},
		{"standard", "hz_scatter", 11, 2, 14},
	},
	search.Wrapped: {{"wrapped", "standard", 11, 2, 0}},
	search.Large: {
		{"classic", "standard", 15, 2, 0},
		{"classic", "standard", 18, 2, 0},
		{"classic", "standard", 18, 4, 0},
		{"standard", "standard", 19, 2, 0},
		{"standard", "standard", 21, 3, 0},
		{"wrapped", "standard", 17, 2, 0},
		{"royale", "standard", 19, 2, 14},
		{"standard", "hz_spiral", 19, 2, 14},
	},
	search.Constrictor: {
		{"constrictor", "standard", 11, 2, 0},
		{"constrictor", "standard", 11, 4, 0},
		{"wrapped_constrictor", "standard", 11, 2, 0},
		{"wrapped_constrictor", "standard", 11, 4, 0},
	},
	search.Crowd: append(slices.Repeat([]setting{{"standard", "standard", 11, 4, 0}}, 15), setting{"standard", "standard", 7, 4, 0}),
	search.CrowdTerrain: append(slices.Repeat([]setting{{"royale", "standard", 11, 4, 14}}, 16),
		setting{"wrapped", "standard", 11, 4, 14},
		setting{"wrapped", "hz_spiral", 11, 4, 14},
		setting{"wrapped", "hz_islands_bridges", 11, 4, 100},
		setting{"standard", "hz_inner_wall", 11, 4, 100},
		setting{"standard", "hz_scatter", 11, 4, 14},
	),
	search.CrowdConstrictor: append(slices.Repeat([]setting{{"constrictor", "standard", 11, 4, 0}}, 6),
		setting{"constrictor", "standard", 11, 2, 0},
		setting{"constrictor", "standard", 11, 2, 0},
		setting{"wrapped_constrictor", "standard", 11, 4, 0},
	),
}

func newGame(kind search.Kind, chance *rand.Rand) game.Game {
	s := settings[kind][chance.IntN(len(settings[kind]))]
	ruleset := must(rules.Named(s.ruleset))
	ruleset.HazardDamage = s.damage
	g := game.New(
		game.WithSize(s.side, s.side), game.WithRuleset(ruleset), game.WithMap(must(maps.Named(s.mapName))), game.WithSeed(chance.Uint64()),
		game.WithPlayers([]string{"a", "b", "c", "d", "e", "f"}[:s.snakes]...),
	).Start()
	return must(g, g.Err())
}

// must is for errors that only a wrong entry in settings can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
