package search

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/snake"
)

const (
	// fewestTreeNodes is the least limit at which a tree is grown. The easier levels stay below it.
	fewestTreeNodes = 500
	// contempt makes a draw worth a tenth of a win.
	contempt = 0.4
)

// fitsTree reports whether a tree can be grown for the scene.
func (sc *scene) fitsTree() bool {
	return sc.narrow && !sc.classic && 2 <= len(sc.seats) && len(sc.seats) <= lanes
}

// wantsTree takes a duel only in constrictor. There the snakes are always as long as each other, so
// alpha-beta would give way at every meeting.
func (s *searcher) wantsTree(limits *Limits) bool {
	return s.fitsTree() && (len(s.seats) > 2 || s.constrictor) && !limits.Paranoid && !limits.Decisive &&
		(limits.Nodes == 0 || limits.Nodes >= fewestTreeNodes) && (len(limits.Among) == 0 || s.exits(&s.states[0], 0)&waysOf(limits.Among) != 0)
}

func waysOf(moves []snake.Move) (w ways) {
	for _, move := range moves {
		w |= 1 << direction(move-snake.North)
	}
	return w
}

// searchCrowd grows a tree for each thread, and plays the move that they tried most.
func (s *searcher) searchCrowd(ctx context.Context, p *Position, limits *Limits) Result {
	if exits := s.exits(&s.states[0], 0); limits.Hasty && exits.size() == 1 {
		return Result{Move: exits.first().move()}
	}
	spent := 0
	if len(s.seats) == 2 {
		found := prove(ctx, p, *limits)
		if found.Proven {
			return found
		}
		if spent = found.Nodes; limits.Nodes > 0 {
			limits.Nodes = max(limits.Nodes-spent, 1)
		}
	}
	threads := 1
	if limits.Nodes == 0 {
		threads = min(max(limits.Threads, 1), cap(processors))
	}
	room := cmp.Or(limits.TableBytes, DefaultTableBytes) / threads
	helped := make([]struct {
		tries [4]float32
		nodes int
	}, threads-1)
	var running sync.WaitGroup
	for i := range helped {
		running.Go(func() {
			helper := newSearcher(p)
			defer helper.free()
			helper.takeSide()
			helped[i].tries = helper.grow(ctx, limits, room, uint64(i+1)).arms[0].tries
			helped[i].nodes = helper.nodes
		})
	}
	s.takeSide()
	root := s.grow(ctx, limits, room, 0)
	running.Wait()

	nodes := spent + s.nodes
	for _, h := range helped {
		nodes += h.nodes
		for d, tries := range h.tries {
			root.arms[0].tries[d] += tries
		}
	}
	expected := s.likeliestLine(root)
	return Result{
		Move: root.arms[0].favourite().move(), Score: scoreOf(s.chancesOfWinning(root)[0]),
		Line: s.spell(&expected, len(p.Board.Snakes)), Depth: expected.length, Nodes: nodes,
	}
}

// takeSide is for a search that plays, and does not only judge. A constrictor that gives way loses its room.
func (s *searcher) takeSide() { s.contempt, s.wary = contempt, !s.constrictor }

// prove gives alpha-beta a part of the limits, as a tree never knows that a win is certain.
func prove(ctx context.Context, p *Position, limits Limits) Result {
	const part, longest = 6, 100 * time.Millisecond
	limits.Paranoid, limits.Nodes = true, limits.Nodes/part
	if limits.Nodes == 0 {
		allowed := longest
		if deadline, timed := ctx.Deadline(); timed {
			allowed = time.Until(deadline) / part
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, allowed)
		defer cancel()
	}
	return Search(ctx, *p, limits)
}

// grow descends until the clock stops, and returns the root.
func (s *searcher) grow(ctx context.Context, limits *Limits, room int, seed uint64) *node {
	s.networks, s.clock = limits.Networks, newClock(ctx, limits.Nodes)
	s.scheduler, s.nextPoll = limits.Scheduler, min(pollNodes, s.nodeLimit)
	defer s.release()
	root := s.plant(room, seed)
	if len(limits.Among) > 0 {
		for others := everyWay &^ waysOf(limits.Among); others != 0; others = others.rest() {
			root.arms[0].worth[others.first()], root.arms[0].appeal[others.first()] = barred, 0
		}
	}
	for s.nodes < s.nextPoll || s.poll() {
		s.descend(root)
	}
	return root
}

// favourite is the move that was tried most.
func (a *arms) favourite() (best direction) {
	for d := range direction(4) {
		if a.tries[d] > a.tries[best] || a.tries[d] == a.tries[best] && a.worth[d] > a.worth[best] {
			best = d
		}
	}
	return best
}

func (s *searcher) likeliestLine(n *node) (l line) {
	for {
		var m moves
		for i := range n.arms {
			m |= moveOf(i, n.arms[i].favourite())
		}
		l.turns[l.length] = m
		l.length++
		child := s.tree.child(n, m)
		if child == nil || *child <= 0 {
			return l
		}
		n = s.tree.nodes.at(*child)
	}
}

// chancesOfWinning finds the odds that would give the root's placings, by Zermelo's iteration,
// and shares the win out by them.
func (s *searcher) chancesOfWinning(root *node) (chances [lanes]float64) {
	odds := chances[:len(s.seats)]
	for i := range odds {
		odds[i] = 1
	}
	for range 60 {
		for i := range odds {
			games := 0.0
			for j := range odds {
				games += float64(oneIf(i != j)) / (odds[i] + odds[j])
			}
			odds[i] = max(float64(root.arms[i].mean()), 1e-4) / games
		}
	}
	total := 0.0
	for _, o := range odds {
		total += o
	}
	for i := range odds {
		odds[i] /= total
	}
	return chances
}

func scoreOf(chance float64) Score {
	return Score(min(max(math.Round(neural.Unit*math.Log(chance/(1-chance))), -maxEstimate), maxEstimate))
}
