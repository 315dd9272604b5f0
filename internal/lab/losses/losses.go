// Package losses sorts the games that one bot lost by what decided them. It reads no file, and prints nothing.
package losses

import (
	"cmp"
	"math"
	"slices"

	"github.com/coil-arena/coil/internal/expert/review"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Cause is what went wrong, as words that follow "it".
type Cause string

// The causes.
const (
	TimedOut   Cause = "timed out"
	Faulted    Cause = "gave no valid move"
	Starved    Cause = "starved"
	Hazard     Cause = "stayed in a hazard"
	HeadToHead Cause = "lost a head-to-head"
	Crashed    Cause = "crashed with a way out"
	Trapped    Cause = "trapped itself"
	CutOff     Cause = "was cut off"
	Guessed    Cause = "guessed wrong"
	Undecided  Cause = "lost with no one mistake"
)

// Loss is one lost game.
type Loss struct {
	Game  string `json:"game"`
	Cause Cause  `json:"-"`
	Out   int    `json:"out"`
	// Moment is nil if no move was found to have decided it.
	Moment *review.Moment `json:"moment,omitempty"`
}

// Deciding returns the move from which a snake never recovered, or nil.
func Deciding(r *review.Review, seat int) *review.Moment {
	for _, moments := range [][]review.Moment{r.Mistakes, r.Guesses} {
		if i := slices.IndexFunc(moments, func(m review.Moment) bool { return m.Seat == seat && m.Decisive }); i >= 0 {
			return &moments[i]
		}
	}
	return nil
}

// Of explains a game in which the snake in a seat went out.
func Of(name string, game *record.Record, r *review.Review, seat int) Loss {
	last := game.Last()
	loss := Loss{Game: name, Out: last.Seats[seat].OutOn, Moment: Deciding(r, seat)}
	answered := loss.Out
	if loss.Moment != nil {
		answered = loss.Moment.Turn + 1
	}
	frame, _ := game.At(answered)
	switch m, death := loss.Moment, last.Board.Snakes[seat].State.Cause; {
	// A log has no faults, but a bot that timed out has the whole timeout as its latency.
	case len(frame.Seats) > seat && game.Timeout > 0 && frame.Seats[seat].Latency >= game.Timeout:
		loss.Cause = TimedOut
	case m != nil && m.Fault != "":
		loss.Cause = Faulted
	case death == snake.Starvation:
		loss.Cause = Starved
	case death == snake.Hazard:
		loss.Cause = Hazard
	case m == nil:
		loss.Cause = Undecided
	case m.Kind == review.Guess:
		loss.Cause = Guessed
	case death == snake.HeadToHead:
		loss.Cause = HeadToHead
	case answered == loss.Out:
		loss.Cause = Crashed
	case death == snake.Collision:
		loss.Cause = CutOff
	default:
		loss.Cause = Trapped
	}
	return loss
}

// Group is the losses of one cause, the clearest first.
type Group struct {
	Cause  Cause  `json:"cause"`
	Losses []Loss `json:"losses"`
}

// Sort puts the largest group first. A loss is clear if it is proven, and soon followed by the end.
func Sort(all []Loss) []Group {
	unclear := func(l Loss) int {
		switch {
		case l.Moment == nil:
			return math.MaxInt
		case !l.Moment.Proven:
			return math.MaxInt/2 + l.Out - l.Moment.Turn
		}
		return l.Out - l.Moment.Turn
	}
	groups := []Group{}
	for _, l := range slices.SortedFunc(slices.Values(all), func(a, b Loss) int { return cmp.Or(cmp.Compare(unclear(a), unclear(b)), cmp.Compare(a.Game, b.Game)) }) {
		i := slices.IndexFunc(groups, func(g Group) bool { return g.Cause == l.Cause })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{Cause: l.Cause})
		}
		groups[i].Losses = append(groups[i].Losses, l)
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Losses) - len(a.Losses) })
	return groups
}
