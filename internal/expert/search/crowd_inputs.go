package search

import "github.com/coil-arena/coil/internal/expert/neural"

// What a crowd's network reads of one snake, after its sideInputs.
const (
	ofFirstStep  = sideInputs + iota // cells claimed on the first step, which no rival can contest and win
	ofSecondStep                     // and by the second
	ofRivals
	ofLeadOverAll   // in length, over the longest rival
	ofThreat        // the distance to the nearest rival that is at least as long
	ofAreaLead      // over the rival with the most
	ofFoodDistance  // to the nearest food, whoever claims it
	ofRivalOffset   // the lesser of the rows and the columns to the nearest rival
	ofRivalArea     // what that one claims
	ofRivalSlack    // its slack
	ofRivalFromWall // its place
	ofLeads         // over each rival, nearest first
	ofDistances     = ofLeads + lanes - 1
	crowdInputs     = ofDistances + lanes - 1
)

// What it reads of hazards.
const (
	ofSafe = crowdInputs + iota
	ofCore
	ofFooting
	ofLifeline
	ofRivalLifeline
	ofHealthLead // over the healthiest rival
	ofClosesIn
	ofSafeCells
	ofDamage
	ofWrap
	crowdTerrainInputs
)

// What a policy reads of one move, and of the cell that it leads to.
const (
	toExits        = iota
	toRoom         // free cells within two steps
	toClaim        // the snake's claim that the move brings nearer
	toClaimedFood  // and the food in that
	toMeeting      // the longest rival that could be there too: none, shorter, equal or longer
	toFoodDistance // to the nearest food
	toFromWall
	toOffCentre
	toRival       // the distance to the nearest rival
	toSecondRival // and to the second
	toTail        // whether it is the snake's own tail that is brought nearer
	toExposure    // the health that the move and the way on to a safe cell take
	toLead        // the rest are the same for every move
	toLeadOverAll
	toHealth
	toArea
	toRing // which of the cells around it are free, in constrictor only
	moveInputs
)

const (
	meetsEqual     = 2 // of toMeeting
	evenHealthLead = 64
	// noDistance stands for that to a rival or food that there is not.
	noDistance = 24
)

// CrowdValues are the inputs for one snake of a crowd.
type CrowdValues [max(crowdTerrainInputs, crowdConstrictorInputs)]uint8

// MoveValues are the inputs for one move.
type MoveValues [moveInputs]uint8

func input(name string, knots ...uint8) neural.Input { return neural.Input{Name: name, Knots: knots} }

func describeCrowdInputs() []neural.Input {
	areas := []uint8{0, 2, 4, 7, 10, 14, 19, 25, 32, 42, 56, 80, 120}
	leads := []uint8{0, 8, 12, 14, 15, 16, 17, 18, 20, 24, 32}
	distances := []uint8{0, 2, 4, 6, 8, 12, 20, noDistance}
	lifelines := []uint8{0, 19, 22, 30, 45, 65, 90, 120}
	return append(describeInputs()[:sideInputs:sideInputs],
		input("first-step", 0, 1, 2, 3, 4),
		input("second-step", 0, 1, 2, 3, 4, 6, 8, 12),
		input("rivals", 0, 1, 2, 3),
		input("lead-over-all", leads...),
		input("threat", distances...),
		input("area-lead", 0, 24, 40, 52, 58, 62, 64, 66, 70, 76, 88, 127),
		input("food-distance", 0, 1, 2, 4, 7, 12, 20, noDistance),
		input("rival-offset", 0, 1, 2, 3, 6),
		input("rival-area", areas...),
		input("rival-slack", 0, 5, 9, 10, 12, 15, 20),
		input("rival-from-wall", 0, 1, 2, 5),
		input("lead", leads...), input("second-lead", leads...), input("third-lead", leads...),
		input("distance", distances...), input("second-distance", distances...), input("third-distance", distances...),

		input("safe", areas...),
		input("core", areas...),
		input("footing", 0, 1, 2),
		input("lifeline", lifelines...),
		input("rival-lifeline", lifelines...),
		input("health-lead", 0, 34, 54, 64, 74, 94, 127),
		input("closes-in", 0, 1, 3, 8, 25, 40),
		input("safe-cells", 0, 10, 25, 50, 85, 121),
		input("damage", 0, 14, 40, 100),
		input("wrap", 0, 1),
	)
}

func describeMoveInputs() []neural.Input {
	areas := []uint8{0, 1, 2, 4, 7, 11, 17, 26, 40, 80}
	distances := []uint8{0, 1, 3, 5, 7, 11, noDistance}
	leads := []uint8{0, 13, 15, 16, 17, 19, 32}
	return []neural.Input{
		input("exits", 0, 1, 2, 3),
		input("room", 0, 2, 4, 6, 9, 12),
		input("claim", areas...),
		input("claimed-food", 0, 1, 2, 5),
		input("meeting", 0, 1, 2, 3),
		input("food-distance", 0, 1, 2, 3, 5, 8, 12, noDistance),
		input("from-wall", 0, 1, 2, 3, 5),
		input("off-centre", 0, 2, 4, 6, 8, 10),
		input("rival", distances...),
		input("second-rival", distances...),
		input("tail", 0, 1),
		input("exposure", 0, 1, 8, 15, 30, 60, 127),
		input("lead", leads...),
		input("lead-over-all", leads...),
		input("health", 0, 8, 16, 30, 60, 100),
		input("area", areas...),
		neural.Pattern("ring"),
	}
}
