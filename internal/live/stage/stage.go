// Package stage is the twelve stages that a player climbs, and the stars that each one gives.
//
// It knows nothing of rooms or clocks. Tune it with tools/playtest.
package stage

import (
	"slices"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/players/humanlike"
	"github.com/coil-arena/coil/snake"
)

// Stage is a board and the rivals on it. Its round is won by outlasting them, or by being the
// longest when time is up.
type Stage struct {
	Name, About string
	Map         string
	Size        int
	TickMs      int
	Wrap        bool
	Seconds     int
	// Apples is how many earn the second star.
	Apples int
	Rivals []Rival
}

// Rival is a built-in bot if it names one, and otherwise plays with a skill.
type Rival struct {
	Name  string
	Color int
	Bot   string
	Skill humanlike.Skill
}

const ms = time.Millisecond

var (
	sleepy  = humanlike.Skill{Delay: 500 * ms, Lookahead: 4, Late: 0.2, Missed: 0.2, Idle: 0.85}
	greedy  = humanlike.Skill{Delay: 350 * ms, Lookahead: 6, Late: 0.08, Missed: 0.04, Idle: 0.65, Greedy: true}
	clumsy  = humanlike.Skill{Delay: 350 * ms, Lookahead: 12, Late: 0.09, Missed: 0.04, Idle: 0.55}
	keen    = humanlike.Skill{Delay: 280 * ms, Lookahead: 20, Late: 0.05, Missed: 0.02, Idle: 0.3}
	steady  = humanlike.Skill{Delay: 240 * ms, Lookahead: 30, Late: 0.03, Missed: 0.015, Idle: 0.15}
	sharp   = humanlike.Skill{Delay: 200 * ms, Lookahead: 60, Late: 0.015, Missed: 0.005}
	hunting = humanlike.Skill{Delay: 150 * ms, Late: 0.005, Missed: 0.002, Hunts: true}
)

// All are the stages in order. Players' stars are stored by their numbers, which count from 1.
var All = []Stage{
	{
		Name: "Nap time", About: "Dozy is half asleep. Eat more than it does.", Map: "standard", Size: 16, TickMs: 220, Wrap: true, Seconds: 25, Apples: 10,
		Rivals: []Rival{{Name: "Dozy", Color: 13, Skill: sleepy}},
	},
	{
		Name: "Greedy guts", About: "Gobble sees only apples. Mind the walls.", Map: "standard", Size: 16, TickMs: 210, Seconds: 30, Apples: 5,
		Rivals: []Rival{{Name: "Gobble", Color: 1, Skill: greedy}},
	},
	{
		Name: "The twins", About: "Two at once, and both turn late.", Map: "standard", Size: 18, TickMs: 200, Seconds: 40, Apples: 7,
		Rivals: []Rival{{Name: "Tip", Color: 4, Skill: clumsy}, {Name: "Tap", Color: 12, Skill: greedy}},
	},
	{
		Name: "Picnic", About: "Three hungry guests have come to eat.", Map: "standard", Size: 20, TickMs: 190, Seconds: 45, Apples: 10,
		Rivals: []Rival{{Name: "Crumb", Color: 3, Skill: clumsy}, {Name: "Pickle", Color: 7, Skill: greedy}, {Name: "Jam", Color: 14, Skill: keen}},
	},
	{
		Name: "Round the world", About: "No walls: the edges lead to the other side.", Map: "standard", Size: 18, TickMs: 170, Wrap: true, Seconds: 60, Apples: 14,
		Rivals: []Rival{{Name: "Comet", Color: 8, Skill: keen}, {Name: "Orbit", Color: 10, Skill: keen}},
	},
	{
		Name: "Rivers", About: "Water hurts. Take the bridges.", Map: "hz_rivers_bridges_lg", Size: 19, TickMs: 170, Seconds: 60, Apples: 8,
		Rivals: []Rival{{Name: "Otter", Color: 9, Skill: steady}, {Name: "Eel", Color: 5, Skill: keen}},
	},
	{
		Name: "Closing in", About: "The safe ground shrinks. Stay near the middle.", Map: "royale", Size: 19, TickMs: 160, Seconds: 60, Apples: 12,
		Rivals: []Rival{{Name: "Ember", Color: 6, Skill: steady}, {Name: "Ash", Color: 15, Skill: steady}},
	},
	{
		Name: "Rush hour", About: "Three rivals who seldom slip.", Map: "standard", Size: 22, TickMs: 140, Seconds: 60, Apples: 16,
		Rivals: []Rival{{Name: "Taxi", Color: 3, Skill: sharp}, {Name: "Tram", Color: 11, Skill: steady}, {Name: "Turbo", Color: 6, Skill: steady}},
	},
	{
		Name: "The hunt", About: "They are after you, and not the apples.", Map: "standard", Size: 22, TickMs: 130, Seconds: 75, Apples: 18,
		Rivals: []Rival{{Name: "Fang", Color: 14, Skill: hunting}, {Name: "Claw", Color: 2, Skill: hunting}, {Name: "Scout", Color: 9, Skill: sharp}},
	},
	{
		Name: "Islands", About: "Four islands, and rivals that never blink.", Map: "hz_islands_bridges_lg", Size: 19, TickMs: 130, Seconds: 75, Apples: 10,
		Rivals: []Rival{{Name: "Coral", Color: 4, Bot: "simple"}, {Name: "Reef", Color: 5, Bot: "simple"}},
	},
	{
		Name: "The apprentice", About: "It thinks a few moves ahead.", Map: "standard", Size: 14, TickMs: 130, Seconds: 90, Apples: 15,
		Rivals: []Rival{{Name: "Apprentice", Color: 10, Bot: "expert:medium"}},
	},
	{
		Name: "The master", About: "Coil's full expert. Good luck.", Map: "standard", Size: 12, TickMs: 130, Seconds: 90, Apples: 15,
		Rivals: []Rival{{Name: "Master", Color: 2, Bot: "expert:full"}},
	},
}

// Stars returns which of the three a round has earned: for a win, for a win with enough apples,
// and for a rival that ran into the player.
func (s Stage) Stars(g game.Game, id string, won bool) [3]bool {
	trapped := slices.ContainsFunc(g.Board().Snakes, func(rival snake.Snake) bool { return rival.ID != id && rival.State.By == id })
	return [3]bool{won, won && g.Score(id) >= s.Apples, won && trapped}
}
