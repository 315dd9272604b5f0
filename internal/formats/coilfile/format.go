// Package coilfile reads and writes Coil's own record of a game.
package coilfile

import (
	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// These types are the lines of Coil's own format, which docs/reference/records.md describes. Users
// keep such files for good: a change to their meaning needs a new version.

// FormatVersion is the newest version that is read. A game is written in the oldest that can hold
// it, so that an older Coil opens all that it can: a party needs 2, and a twist 3.
const FormatVersion = 3

type coilHeader struct {
	Version   int    `json:"coil"` // first, as readers know the format by it
	ID        string `json:"id"`
	Source    string `json:"source"`
	Seed      uint64 `json:"seed,string"`
	TimeoutMs int64  `json:"timeoutMs"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	FirstTurn int    `json:"firstTurn,omitempty"`

	Ruleset      string `json:"ruleset"`
	HazardDamage int    `json:"hazardDamage"`
	Wrap         bool   `json:"wrap,omitempty"`
	Solo         bool   `json:"solo,omitempty"`
	Royale       bool   `json:"royale,omitempty"`
	Constrictor  bool   `json:"constrictor,omitempty"`
	Classic      bool   `json:"classic,omitempty"`
	Party        bool   `json:"party,omitempty"`

	Twists []game.Twist `json:"twists,omitempty"`

	Map               string `json:"map"`
	MinimumFood       int    `json:"minimumFood"`
	FoodSpawnChance   int    `json:"foodSpawnChance"`
	ShrinkEveryNTurns int    `json:"shrinkEveryNTurns"`

	// These two say how to apply a move, so that a reader needs no rules.
	Hunger      int  `json:"hunger,omitempty"`
	DoublesTail bool `json:"doublesTail,omitempty"`

	Players []coilPlayer `json:"players"`
	You     *int         `json:"you,omitempty"`
	Notes   []string     `json:"notes,omitempty"`
}

type coilPlayer struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Author string `json:"author,omitempty"`
	Color  string `json:"color,omitempty"`
	Head   string `json:"head,omitempty"`
	Tail   string `json:"tail,omitempty"`
	Skin   int    `json:"skin,omitempty"`
	Person bool   `json:"person,omitempty"`
	Team   int    `json:"team,omitempty"`
}

// coilLine is a turn, or the end.
type coilLine struct {
	Moves   string      `json:"moves,omitempty"`
	Ms      []int64     `json:"ms,omitempty"`
	Food    *coilEdit   `json:"food,omitempty"`
	Hazards *coilEdit   `json:"hazards,omitempty"`
	Snakes  []coilSnake `json:"snakes,omitempty"`
	Props   *coilProps  `json:"props,omitempty"`
	End     *coilEnd    `json:"end,omitempty"`
}

// coilProps takes the place of the last.
type coilProps struct {
	Portals [][2]int `json:"portals,omitempty"`
	Poison  [][2]int `json:"poison,omitempty"`
	Sight   int      `json:"sight,omitempty"`
}

type coilEdit struct {
	Drop []int32  `json:"drop,omitempty"`
	Add  [][2]int `json:"add,omitempty"`
}

// coilSnake is what a snake's move does not say.
type coilSnake struct {
	Seat    int        `json:"seat"`
	Health  *int       `json:"health,omitempty"`
	Body    *[][2]int  `json:"body,omitempty"`
	Shout   string     `json:"shout,omitempty"`
	Printed string     `json:"printed,omitempty"`
	Fault   *coilFault `json:"fault,omitempty"`
	Out     *coilOut   `json:"out,omitempty"`
	Back    bool       `json:"back,omitempty"`
	Points  int        `json:"points,omitempty"`
}

type coilFault struct {
	Kind    battlesnake.FaultKind `json:"kind"`
	Message string                `json:"message"`
	Status  int                   `json:"status,omitempty"`
}

type coilOut struct {
	Cause   snake.Cause `json:"cause"`
	By      string      `json:"by,omitempty"`
	Turn    int         `json:"turn"`
	Guessed bool        `json:"guessed,omitempty"`
}

type coilEnd struct {
	Winner  *int `json:"winner,omitempty"`
	Draw    bool `json:"draw,omitempty"`
	Stopped bool `json:"stopped,omitempty"` // before it had a result
}

// appendMoved appends a body as it is after a move.
func (h *coilHeader) appendMoved(to, body []snake.Point, move snake.Move, grows bool) []snake.Point {
	head := rules.Ruleset{Wrap: h.Wrap}.Step(rules.Board{Width: h.Width, Height: h.Height}, body[0], move)
	to = append(append(to, head), body[:len(body)-1]...)
	switch {
	case grows && h.DoublesTail:
		return append(to, to[len(to)-1])
	case grows:
		return append(to, body[len(body)-1])
	}
	return to
}

func pairsOf(cells []snake.Point) [][2]int {
	pairs := make([][2]int, len(cells))
	for i, p := range cells {
		pairs[i] = [2]int{p.X, p.Y}
	}
	return pairs
}

func pointsOf(pairs [][2]int) []snake.Point {
	cells := make([]snake.Point, len(pairs))
	for i, p := range pairs {
		cells[i] = snake.Point{X: p[0], Y: p[1]}
	}
	return cells
}
