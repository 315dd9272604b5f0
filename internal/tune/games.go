package main

import (
	"math/rand/v2"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/search"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
)

// setting is a game on 11×11 that a network learns from.
type setting struct {
	ruleset, mapName string
	snakes, damage   int
}

// settings repeats a setting to have it played more often.
var settings = [search.Kinds][]setting{
	search.Duel:  {{"standard", "standard", 2, 0}},
	search.Melee: {{"standard", "standard", 4, 0}, {"standard", "standard", 4, 0}, {"standard", "standard", 4, 0}, {"standard", "standard", 4, 0}, {"standard", "standard", 6, 0}},
	search.Terrain: {
		{"royale", "standard", 2, 14},
		{"royale", "standard", 2, 14},
		{"royale", "standard", 2, 14},
		{"royale", "standard", 4, 14},
		{"royale", "standard", 4, 14},
		{"wrapped", "standard", 2, 14},
		{"wrapped", "hz_spiral", 3, 14},
		{"wrapped", "hz_islands_bridges", 4, 100},
		{"standard", "hz_inner_wall", 2, 100},
		{"standard", "hz_scatter", 2, 14},
	},
	search.Constrictor: {{"constrictor", "standard", 2, 0}, {"constrictor", "standard", 4, 0}, {"wrapped_constrictor", "standard", 2, 0}, {"wrapped_constrictor", "standard", 4, 0}},
}

func newGame(kind search.Kind, chance *rand.Rand) game.Game {
	s := settings[kind][chance.IntN(len(settings[kind]))]
	ruleset := must(rules.Named(s.ruleset))
	ruleset.HazardDamage = s.damage
	g := game.New(
		game.WithSize(11, 11), game.WithRuleset(ruleset), game.WithMap(must(maps.Named(s.mapName))), game.WithSeed(chance.Uint64()),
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
