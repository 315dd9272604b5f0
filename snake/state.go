package snake

// State says whether a snake is in the game. The zero State is alive.
type State struct {
	Cause Cause
	// By is the ID of the snake that was run into, which is the snake's own
	// after a self-collision. It is empty for the other causes.
	By string
}

// Cause is the reason that a snake is out. Where Battlesnake has a name for a
// cause, that name is its value.
type Cause string

// The ways to go out.
const (
	Starvation    Cause = "out-of-health"
	Hazard        Cause = "hazard"
	OutOfBounds   Cause = "wall-collision"
	SelfCollision Cause = "snake-self-collision"
	Collision     Cause = "snake-collision"
	HeadToHead    Cause = "head-collision"
	Forfeit       Cause = "forfeit" // its player left the game
)
