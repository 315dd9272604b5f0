package rules

import (
	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/snake"
)

// Ruleset says how a game differs from the standard one. Start from a named
// ruleset and change what you need, such as Wrap on [Classic].
type Ruleset struct {
	Name string
	// HazardDamage is the health that one layer of hazard takes. It heals if negative.
	HazardDamage int
	// Wrap brings a head that leaves one edge in at the opposite one.
	Wrap bool
	// Solo goes on until no snake lives.
	Solo bool
	// Royale closes a border of hazards in, whatever the map.
	Royale bool
	// Constrictor has no food: every snake grows every turn, at full health.
	Constrictor bool
	// Classic has no hunger, a snake that eats keeps its tail on that same
	// turn, and a full board ends the game.
	Classic bool
}

const defaultHazardDamage = 14

// Standard returns the standard Battlesnake ruleset.
func Standard() Ruleset {
	return Ruleset{Name: "standard", HazardDamage: defaultHazardDamage}
}

// Classic returns the rules of the phone game, with walls.
func Classic() Ruleset {
	return Ruleset{Name: "classic", HazardDamage: defaultHazardDamage, Classic: true}
}

// All returns the seven named rulesets.
func All() []Ruleset {
	const damage = defaultHazardDamage
	return []Ruleset{
		Standard(),
		{Name: "solo", HazardDamage: damage, Solo: true},
		{Name: "royale", HazardDamage: damage, Royale: true},
		{Name: "wrapped", HazardDamage: damage, Wrap: true},
		{Name: "constrictor", HazardDamage: damage, Constrictor: true},
		{Name: "wrapped_constrictor", HazardDamage: damage, Wrap: true, Constrictor: true},
		Classic(),
	}
}

// Named returns the ruleset of that name.
func Named(name string) (Ruleset, error) {
	var known []string
	for _, r := range All() {
		if r.Name == name {
			return r, nil
		}
		known = append(known, r.Name)
	}
	return Ruleset{}, spell.Unknown("ruleset", name, known)
}

// Step returns the cell that a head at p reaches in an absolute direction.
// Without Wrap, that may be off the board.
func (r Ruleset) Step(b Board, p snake.Point, direction snake.Move) snake.Point {
	p = p.Step(direction)
	if r.Wrap {
		return b.wrap(p)
	}
	return p
}
