// Package review finds where a game was lost, by running the expert's search over its
// record. docs/authors/reviews.md explains the method.
//
// Its work is counted in simulated turns and not by a clock, so a game always gets the
// same review. It prints nothing, and stores nothing.
package review

import (
	"context"
	"errors"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/record"
)

// Version changes whenever a game would be reviewed differently, so that stored reviews
// are made again.
const Version = 4

// Review is the JSON of "coil review" and of the server. Its coordinates are Battlesnake's.
type Review struct {
	FirstTurn int      `json:"firstTurn"`
	Turns     int      `json:"turns" doc:"The last turn's number"`
	Winner    string   `json:"winner" doc:"A name, or empty if nobody won"`
	Snakes    []string `json:"snakes" doc:"Names, by seat"`
	Mistakes  []Moment `json:"mistakes"`
	Guesses   []Moment `json:"guesses" doc:"Turns on which every move lost to some reply, and the one played met it"`
	Losses    []Loss   `json:"losses" doc:"The snakes that went out"`
	Chances   [][]int  `json:"chances" doc:"By seat, the estimated chance of winning on each turn from firstTurn, in percent"`
}

// Loss says from when a snake could not be saved.
type Loss struct {
	Snake  string `json:"snake"`
	Seat   int    `json:"seat"`
	From   int    `json:"from" doc:"The first turn from which it was lost whatever it did"`
	Out    int    `json:"out" doc:"The turn on which it went out"`
	Proven bool   `json:"proven"`

	BadLuck *BadLuck `json:"badLuck,omitempty" doc:"Given if new food or hazards, and no move, decided it"`
}

// BadLuck is what appeared on the turn from which a snake was lost, and how it goes out from there.
type BadLuck struct {
	Why  string `json:"why"`
	Line Line   `json:"line"`
}

// Kind sorts moments.
type Kind string

// The kinds of moment.
const (
	Blunder   Kind = "blunder"   // goes out by force, and another move need not have
	MissedWin Kind = "missedWin" // another move won by force
	Mistake   Kind = "mistake"   // is estimated to be much worse than another move
	Guess     Kind = "guess"
)

// Moment is one move that mattered.
type Moment struct {
	Turn     int    `json:"turn" doc:"The turn on which the move was chosen"`
	Snake    string `json:"snake"`
	Seat     int    `json:"seat"`
	Played   string `json:"played"`
	Better   string `json:"better" doc:"For a guess, the move that would have got through"`
	Kind     Kind   `json:"kind" enum:"blunder,missedWin,mistake,guess"`
	Proven   bool   `json:"proven" doc:"One of its lines is forced, given no new food or hazards"`
	Decisive bool   `json:"decisive" doc:"The snake never recovered"`
	Why      string `json:"why"`
	Fault    string `json:"fault,omitempty" doc:"What was wrong with the bot's answer, so that it did not choose the move played"`

	Accept     []string `json:"accept" doc:"The moves that seem about as good as the better one, for a test; none for a guess"`
	PlayedLine Line     `json:"playedLine"`
	BetterLine Line     `json:"betterLine"`
}

// Line is how the game would go on from a moment's turn.
type Line struct {
	Proven bool   `json:"proven"`
	Paths  []Path `json:"paths"`
}

// Path is one snake's part in a line. It ends early if the snake goes out.
type Path struct {
	Seat  int                 `json:"seat"`
	Moves []string            `json:"moves"`
	Cells []battlesnake.Point `json:"cells" doc:"Its head, before the first move and after each"`
	Out   bool                `json:"out"`
}

// Options change how a game is reviewed. The zero value is the usual review.
type Options struct {
	// Effort multiplies the length of every search. It is 1 if 0.
	Effort int
	// Progress, unless nil, is called with the share of the work that is done.
	Progress func(done float64)
	// Scheduler, unless nil, may pause its searches.
	Scheduler search.Scheduler
}

// Run reviews a game on one thread. It fails only for a game with twists, or with ctx.
func Run(ctx context.Context, game *record.Record, options Options) (*Review, error) {
	if len(game.Twists) > 0 {
		return nil, errors.New("the expert knows no twists, so it cannot review this game")
	}
	if game.Party {
		return nil, errors.New("a party has no review, because a crash does not lose it")
	}
	return run(ctx, game, planFor(game, max(options.Effort, 1)), options)
}

func run(ctx context.Context, game *record.Record, plan plan, options Options) (*Review, error) {
	r := newReviewer(ctx, game, plan, options)
	if r.sweep(); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for round := range rounds {
		r.deepen(round)
	}
	r.spendTheRest()
	review := r.sumUp()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.progress(1)
	return review, nil
}
