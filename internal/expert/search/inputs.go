package search

import (
	"github.com/coil-arena/coil/internal/expert/neural"
)

// What the networks read of each side. The rivals' side is the claim of them all, and
// the head, health and length of the nearest.
const (
	inArea      = iota // cells claimed
	inOpen             // of those, the ones that are free already
	inPaired           // the ones that pair a light with a dark, as a path must
	inWalls            // the ones along a wall
	inNear             // cells claimed by nearStep
	inMid              // and by midStep
	inSlack            // claims.slack
	inFood             // food claimed
	inFoodAt           // steps to the first of it
	inHealth           // the snake's health
	inLength           // its length
	inExits            // its exits, and 4 more if its length is odd, which decides if it can follow its tail closely
	inFromWall         // place.fromWall
	inOffCentre        // place.offCentre
	sideInputs
)

// What they read of both together.
const (
	inLead     = 2*sideInputs + iota // in length, over the nearest rival
	inDistance                       // to its head
	inAreaLead
	duelInputs
)

// What they read of a crowd.
const (
	inRivals         = duelInputs + iota
	inLongerRivals   // at least as long
	inLeadOverAll    // over the longest
	inSecondLead     // over the second nearest
	inSecondDistance // to its head
	meleeInputs
)

// What they read of hazards. The first four come for each side.
const (
	inSafe      = meleeInputs + 2*iota // safe cells claimed
	inCore                             // core cells claimed
	inFooting                          // whether the head is on a core, safe or hazardous cell
	inLifeline                         // health left on reaching a safe cell
	inClosesIn                         // turns until the border closes
	inSafeCells = inClosesIn + 1
	inDamage    = inClosesIn + 2
	inWrap      = inClosesIn + 3
	allInputs   = inClosesIn + 4
)

// Signed values are stored with these added.
const (
	evenLead     = 16
	evenAreaLead = 64
	evenLifeline = 20
)

// Values are the inputs for one snake in one position.
type Values [allInputs]uint8

func describeInputs() []neural.Input {
	inputs := make([]neural.Input, allInputs)
	one := func(at int, name string, knots ...uint8) { inputs[at] = neural.Input{Name: name, Knots: knots} }
	both := func(at, apart int, name string, knots ...uint8) {
		one(at, "my-"+name, knots...)
		one(at+apart, "their-"+name, knots...)
	}
	areas := []uint8{0, 3, 6, 10, 15, 21, 28, 36, 46, 58, 72, 90, 120}
	leads := []uint8{0, 6, 10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 26, 32}
	distances := []uint8{0, 2, 4, 6, 8, 12, 20}

	both(inArea, sideInputs, "area", areas...)
	both(inOpen, sideInputs, "open", areas...)
	both(inPaired, sideInputs, "paired", areas...)
	both(inWalls, sideInputs, "walls", 0, 3, 7, 12, 20, 30, 40)
	both(inNear, sideInputs, "near", 0, 3, 5, 7, 10, 14, 20, 28, 40)
	both(inMid, sideInputs, "mid", areas...)
	both(inSlack, sideInputs, "slack", 0, 5, 8, 9, 10, 11, 12, 14, 17, 20)
	both(inFood, sideInputs, "food", 0, 1, 2, 3, 5, 10)
	both(inFoodAt, sideInputs, "food-at", 0, 1, 2, 4, 7, 11, 16, horizon, noFood)
	both(inHealth, sideInputs, "health", 0, 4, 9, 16, 26, 40, 60, 85, 99, 100)
	both(inLength, sideInputs, "length", 0, 4, 7, 11, 16, 22, 29, 37, 48, 70)
	both(inExits, sideInputs, "exits", 0, 1, 2, 3, 4, 5, 6, 7)
	both(inFromWall, sideInputs, "from-wall", 0, 1, 2, 3, 5)
	both(inOffCentre, sideInputs, "off-centre", 0, 2, 4, 6, 8, 10)
	one(inLead, "lead", leads...)
	one(inDistance, "distance", distances...)
	one(inAreaLead, "area-lead", 0, 24, 40, 52, 60, 64, 68, 76, 88, 104, 127)

	one(inRivals, "rivals", 0, 1, 2, 3, 7)
	one(inLongerRivals, "longer-rivals", 0, 1, 2, 3, 7)
	one(inLeadOverAll, "lead-over-all", leads...)
	one(inSecondLead, "second-lead", leads...)
	one(inSecondDistance, "second-distance", distances...)

	both(inSafe, 1, "safe", areas...)
	both(inCore, 1, "core", areas...)
	both(inFooting, 1, "footing", 0, 1, 2)
	both(inLifeline, 1, "lifeline", 0, 19, 22, 30, 45, 65, 90, 120)
	one(inClosesIn, "closes-in", 0, 3, 8, 25, 40)
	one(inSafeCells, "safe-cells", 0, 10, 25, 50, 85, 121)
	one(inDamage, "damage", 0, 14, 40, 100)
	one(inWrap, "wrap", 0, 1)
	return inputs
}
