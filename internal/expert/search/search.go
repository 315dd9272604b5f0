// Package search finds the best move in a snake position, on a bitboard simulator with a
// learned evaluation: by alpha-beta in a duel, and by tree search in a small crowd.
// docs/contributors/expert.md explains it.
//
// It is written for speed, and tests hold its simulator to package rules. The simulator lays
// no new food, and no new hazards but a closing border and those that are forecast.
package search

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Position is a board and the snake to move on it.
type Position struct {
	Board   rules.Board
	Ruleset rules.Ruleset
	Seat    int
	// ClosesIn is the turns until a royale border next closes, or 0 if there is none.
	ClosesIn int
	// Forecast is the hazards of the next turns, or nil if they stay as they are.
	Forecast [][]snake.Point
	// FoodWins is for a maze, where a lone snake that eats is taken to the next level.
	FoodWins bool
}

// Setting is what a search needs to know of a game beyond its board and rules.
type Setting struct {
	Map                     string
	Turn, ShrinkEveryNTurns int
}

// At returns the position of a seat in a game.
func At(b rules.Board, r rules.Ruleset, seat int, s Setting) Position {
	p := Position{Board: b, Ruleset: r, Seat: seat, FoodWins: s.Map == "solo_maze"}
	if every := s.ShrinkEveryNTurns; every > 0 && (r.Royale || s.Map == "royale") {
		p.ClosesIn = every - max(s.Turn, 0)%every
	}
	return p
}

func (p *Position) playing(seat int) bool {
	if seat < 0 || seat >= len(p.Board.Snakes) {
		return false
	}
	s := &p.Board.Snakes[seat]
	return s.Alive() && len(s.Body) > 0 && p.Board.Contains(s.Body[0])
}

// Limits bound a search, along with its context.
type Limits struct {
	// Nodes, unless 0, is how many turns it may simulate. It then uses one thread, and gives
	// the same result every time. It may be passed to finish the first turn, or a descent of a tree.
	Nodes int
	// Threads is 1 if 0, and at most the number of processors.
	Threads int
	// TableBytes is DefaultTableBytes if 0.
	TableBytes int
	// Hasty wants only the move: a sole one is not searched, and a loss is not proven.
	Hasty bool
	// Decisive stops at the first win or loss that it finds. Such a loss is proven only for
	// a snake that is alone.
	Decisive bool
	// Paranoid uses alpha-beta in a crowd too, as Decisive does.
	Paranoid bool
	// Among, unless it is empty, are the only first moves that it tries. They are absolute.
	Among []snake.Move
	// Networks are the Trained ones if nil.
	Networks *Networks
	// Scheduler, unless nil, may pause a long search.
	Scheduler Scheduler
}

// Scheduler lets more urgent work go first. GiveWay waits for no longer than it is told.
type Scheduler interface {
	GiveWay(ctx context.Context, atMost time.Duration)
}

// DefaultTableBytes is the most that a search's table takes, unless its Limits say otherwise.
const DefaultTableBytes = 32 << 20

// Result is what a search found.
type Result struct {
	// Move is absolute, or Forward if the snake is out.
	Move snake.Move
	// Score, if it is alpha-beta's, supposes that the rivals guess every move, unless it is Proven.
	Score Score
	// Proven means that the score is a win or loss which the winner can force without
	// guessing, given no new food or hazards. It needs at most two snakes, and a board of
	// at most 31×31.
	Proven bool
	// Line is the turns expected, each with its moves by seat. It starts with Move, and may be empty.
	Line [][]snake.Move
	// Depth is in turns. Narrow lines are followed further.
	Depth int
	Nodes int
}

// Search thinks until ctx ends, a limit is reached or the result is certain.
func Search(ctx context.Context, p Position, limits Limits) Result {
	if !p.playing(p.Seat) {
		return Result{Score: -win + 1}
	}
	if move, ok := tour(&p); ok && len(limits.Among) == 0 {
		return Result{Move: move}
	}
	if limits.Networks == nil {
		limits.Networks = Trained()
	}
	s := newSearcher(&p)
	defer s.free()
	if s.wantsTree(&limits) {
		return s.searchCrowd(ctx, &p, &limits)
	}
	if slots := slotsFor(expectedNodes(ctx, &limits), cmp.Or(limits.TableBytes, DefaultTableBytes)); slots <= len(s.table) {
		s.table = s.table[:slots]
	} else if t := borrowTable(ctx, slots, limits.Nodes > 0); t != nil {
		defer returnTable(t)
		s.table = t
	}

	s.outlooks[0].key = firstKey()
	stopHelpers := s.startHelpers(ctx, &p, &limits)
	v := s.think(ctx, 1, &limits)
	nodes := s.nodes + stopHelpers()
	return Result{
		Move: v.move.move(), Score: Score(v.score), Proven: v.proven,
		Line: s.spell(&v.line, len(p.Board.Snakes)), Depth: (v.depth + fullTurn - 1) / fullTurn, Nodes: nodes,
	}
}

func (s *searcher) think(ctx context.Context, firstDepth int, limits *Limits) (v verdict) {
	s.networks, s.clock = limits.Networks, newClock(ctx, limits.Nodes)
	s.scheduler = limits.Scheduler
	defer s.release()
	s.deepen(&v, firstDepth, limits)
	return v
}

// startHelpers has more threads search the same position at other depths. They help only
// by what they leave in the table. stop returns their nodes.
func (s *searcher) startHelpers(ctx context.Context, p *Position, limits *Limits) (stop func() int) {
	if limits.Threads <= 1 || limits.Nodes > 0 {
		return func() int { return 0 }
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	nodes := make([]int, min(limits.Threads, cap(processors))-1)
	for i := range nodes {
		helper := newSearcher(p)
		helper.table, helper.outlooks[0].key = s.table, s.outlooks[0].key
		running.Go(func() {
			defer helper.free()
			helper.think(ctx, 1+(depthStep/2+i)%depthStep, limits)
			nodes[i] = helper.nodes
		})
	}
	return func() (total int) {
		cancel()
		running.Wait()
		for _, n := range nodes {
			total += n
		}
		return total
	}
}

func expectedNodes(ctx context.Context, limits *Limits) int {
	const nodeTime = 300 * time.Nanosecond
	if limits.Nodes > 0 {
		return limits.Nodes
	}
	if deadline, ok := ctx.Deadline(); ok {
		return int(min(max(time.Until(deadline), 0), time.Minute)/nodeTime) * min(max(limits.Threads, 1), cap(processors))
	}
	return math.MaxInt
}
