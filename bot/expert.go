package bot

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/snake"
)

// Expert searches many turns ahead, and judges what it sees with a small neural network.
// It thinks until its context ends or a limit is reached; with no deadline and no limit,
// for 100 ms. It answers sooner when the result is certain or there is one move.
//
// All Experts of a program take turns on its processors, and share two tables for each.
type Expert struct {
	// Time, unless 0, is the longest that it thinks.
	Time time.Duration
	// Nodes, unless 0, is how many turns it may simulate. If no clock stops it first, the
	// same position always gets the same move. It then uses one thread.
	Nodes int
	// Threads is 1 if 0.
	Threads int
	// TableBytes bounds the memory of one search. It is 32 MB if 0.
	TableBytes int
	// Scheduler, unless nil, is called between short slices of a long search. It may wait for
	// as long as it is told, to let more urgent work go first.
	Scheduler interface {
		GiveWay(ctx context.Context, atMost time.Duration)
	}

	// lapses is the percentage of moves that it leaves to Random.
	lapses uint64
}

const defaultThinkingTime = 100 * time.Millisecond

// The levels below full strength play at once, and repeat with a game's seed.
var (
	easy   = Expert{Nodes: 1, lapses: 40}
	medium = Expert{Nodes: 100, lapses: 3}
)

// Move always answers with a move that it has looked at, even if ctx has already ended.
func (e Expert) Move(ctx context.Context, p Position) snake.Move {
	if e.lapses > 0 && rand.NewPCG(^p.Seed, uint64(p.Turn)<<16^uint64(p.Seat)).Uint64()%100 < e.lapses {
		return Random{}.Move(ctx, p)
	}
	return e.search(ctx, p, true).Move
}

// Analysis is what the expert makes of a position, for the snake that is to move.
type Analysis struct {
	// Move is absolute, or Forward if the snake is out.
	Move snake.Move
	// Chance estimates the probability of winning. In most duels, that is if the rival guesses every move.
	Chance float64
	// WinsIn and LosesIn count the turns to an end that the search has seen. They are 0 otherwise.
	WinsIn, LosesIn int
	// Proven means that this end can be forced without guessing, given no new food or hazards.
	Proven bool
	// Line is the turns that it expects, each with its moves by seat. It may be empty.
	Line [][]snake.Move
}

// Analyze thinks as Move does, but also where there is only one move, and never lapses.
func (e Expert) Analyze(ctx context.Context, p Position) Analysis {
	found := e.search(ctx, p, false)
	return Analysis{
		Move: found.Move, Chance: found.Score.Chance(), WinsIn: found.Score.WinsIn(), LosesIn: found.Score.LosesIn(),
		Proven: found.Proven, Line: found.Line,
	}
}

func (e Expert) search(ctx context.Context, p Position, hasty bool) search.Result {
	if _, timed := ctx.Deadline(); !timed && e.Time <= 0 && e.Nodes <= 0 {
		e.Time = defaultThinkingTime
	}
	if e.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, e.Time)
		defer cancel()
	}
	setting := search.Setting{Map: p.Map, Turn: p.Turn, ShrinkEveryNTurns: p.ShrinkEveryNTurns}
	position := search.At(p.Board, p.Ruleset, p.Seat, setting)
	position.Forecast = search.Forecast(p.Board, setting)
	return search.Search(ctx, position, search.Limits{Nodes: e.Nodes, Threads: e.Threads, TableBytes: e.TableBytes, Hasty: hasty, Scheduler: e.Scheduler})
}
