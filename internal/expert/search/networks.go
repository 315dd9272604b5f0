package search

import (
	"embed"
	"sync"

	"github.com/coil-arena/coil/internal/expert/neural"
)

// Kind is a kind of position that has a network of its own.
type Kind int

// For alpha-beta, a position is of the last of the first six kinds that fits it.
const (
	Duel        Kind = iota
	Melee            // three snakes or more
	Terrain          // hazards, a closing border or wrapped edges
	Wrapped          // a duel with wrapped edges and no hazards
	Large            // short snakes on more cells than 13×13, with hazards or without
	Constrictor      // by the ruleset

	// For a tree, it is of one of these. Each is followed by its policy.
	Crowd
	crowdPolicy
	CrowdTerrain
	crowdTerrainPolicy
	CrowdConstrictor
	crowdConstrictorPolicy
	Kinds
)

func (k Kind) String() string {
	return [Kinds]string{
		"duel", "melee", "terrain", "wrapped", "large", "constrictor",
		"crowd", "crowd-policy", "crowd-terrain", "crowd-terrain-policy", "crowd-constrictor", "crowd-constrictor-policy",
	}[k]
}

// Policy returns the kind that chooses moves in a crowd of this kind.
func (k Kind) Policy() Kind { return k + 1 }

// Inputs returns what the kind's network reads: the first so many of Values, CrowdValues or MoveValues.
func (k Kind) Inputs() []neural.Input {
	switch {
	case k == Crowd:
		return describeCrowdInputs()[:crowdInputs]
	case k == CrowdConstrictor:
		return describeConstrictorInputs()
	case k == crowdConstrictorPolicy:
		return describeMoveInputs()
	case k == CrowdTerrain:
		return describeCrowdInputs()
	case k > Crowd:
		return describeMoveInputs()[:toRing]
	}
	return describeInputs()[:[Kinds]int{Duel: duelInputs, Melee: meleeInputs, Terrain: allInputs, Wrapped: duelInputs, Large: allInputs, Constrictor: meleeInputs}[k]]
}

func (sc *scene) kindOf(st *state) Kind {
	switch duel := st.alive.rest().rest() == 0; {
	case sc.constrictor:
		return Constrictor
	case sc.roomy:
		return Large
	case sc.plain && duel:
		return Duel
	case sc.plain:
		return Melee
	case duel && sc.harmless:
		return Wrapped
	}
	return Terrain
}

func (sc *scene) crowdKind() Kind {
	switch {
	case sc.constrictor:
		return CrowdConstrictor
	case !sc.plain:
		return CrowdTerrain
	}
	return Crowd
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
