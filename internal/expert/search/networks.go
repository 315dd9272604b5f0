package search

import (
	"embed"
	"sync"

	"github.com/coil-arena/coil/internal/expert/neural"
)

// Kind is a kind of position that has a network of its own.
type Kind int

// A position is of the last kind that fits it.
const (
	Duel        Kind = iota
	Melee            // three snakes or more
	Terrain          // hazards, a closing border or wrapped edges
	Large            // short snakes on more cells than 13×13, with hazards or without
	Constrictor      // by the ruleset
	Kinds
)

func (k Kind) String() string {
	return [Kinds]string{"duel", "melee", "terrain", "large", "constrictor"}[k]
}

// Inputs returns what the kind's network reads: the first so many of Values.
func (k Kind) Inputs() []neural.Input {
	return describeInputs()[:[Kinds]int{duelInputs, meleeInputs, allInputs, allInputs, meleeInputs}[k]]
}

func (sc *scene) kindOf(st *state) Kind {
	switch {
	case sc.constrictor:
		return Constrictor
	case sc.roomy:
		return Large
	case !sc.plain:
		return Terrain
	case st.alive.rest().rest() != 0:
		return Melee
	}
	return Duel
}

// Networks has a network for each kind.
type Networks [Kinds]*neural.Baked

// tools/tune writes these.
//
//go:embed nets/*.txt
var stored embed.FS

// Trained returns the networks that the program was built with. The first call takes
// a few milliseconds.
var Trained = sync.OnceValue(func() *Networks {
	var networks Networks
	for kind := range Kinds {
		text, err := stored.ReadFile("nets/" + kind.String() + ".txt")
		if err != nil {
			panic(err)
		}
		weights, err := neural.Parse(kind.Inputs(), string(text))
		if err != nil {
			panic(kind.String() + ": " + err.Error())
		}
		networks[kind] = weights.Bake()
	}
	return &networks
})
