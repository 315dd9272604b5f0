package review

import (
	"context"

	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// reviewer is what is known of a game so far.
type reviewer struct {
	ctx         context.Context
	game        *record.Record
	first, last int
	plan        plan
	progress    func(done float64)
	scheduler   search.Scheduler

	// These are by turn, counted from the first.
	moves   [][]snake.Move // nil where the rules alone did not lead to the next turn
	outlook [][]outlook    // then by seat

	answers  map[question]answer
	spent    int  // simulated turns
	unguided bool // a search goes deep even if a careful one was not promising
}

// outlook is how one snake stands on one turn.
type outlook struct {
	living bool
	// hope is its own search's estimate, which supposes that the rivals guess every move.
	hope float64
	// fair means that the hope is instead from a search of the whole crowd, in which nobody guesses.
	fair bool
	doom *doom // nil unless it is known to go out
}

func newReviewer(ctx context.Context, game *record.Record, plan plan, options Options) *reviewer {
	r := &reviewer{
		ctx: ctx, game: game, first: game.First().Turn, last: game.Last().Turn,
		plan: plan, progress: options.Progress, scheduler: options.Scheduler, answers: map[question]answer{},
	}
	if r.progress == nil {
		r.progress = func(float64) {}
	}
	return r
}

func (r *reviewer) positionOn(turn int) position {
	frame, _ := r.game.At(turn)
	return position{&r.game.Ruleset, frame.Board, turn}
}

func (r *reviewer) movesOn(turn int) []snake.Move {
	if turn >= r.last {
		return nil
	}
	return r.moves[turn-r.first]
}

func (r *reviewer) at(turn, seat int) *outlook { return &r.outlook[turn-r.first][seat] }

type question struct {
	position uint64
	seat     int
	among    [4]snake.Move
	fair     bool
}

type answer struct {
	search.Result
	allowed int // the nodes that it had
}

// certain reports whether no longer search could change the answer.
func (a answer) certain() bool {
	return a.Score.WinsIn()+a.Score.LosesIn() > 0 || a.Nodes < a.allowed
}

// Outside these bounds of chance, a longer search seldom finds a forced result.
func mayWin(chance float64) bool  { return chance > 0.7 }
func mayLose(chance float64) bool { return chance < 0.3 }

// dig is ask, but goes past a careful search only if that one is promising, and there is time.
func (r *reviewer) dig(p position, seat, nodes int, promising func(chance float64) bool, among ...snake.Move) answer {
	a := r.ask(p, seat, min(nodes, r.plan.careful()), among...)
	if (r.unguided || promising(a.Score.Chance())) && r.spent+nodes <= mostShares*r.plan.share {
		a = r.ask(p, seat, nodes, among...)
	}
	return a
}

func (r *reviewer) seenBy(p position, seat int) search.Position {
	return search.At(p.board, *p.ruleset, seat, search.Setting{Map: r.game.Map, Turn: p.turn, ShrinkEveryNTurns: r.game.Settings.ShrinkEveryNTurns})
}

// study searches for a whole crowd at once. It returns nil if the crowd or the board is too large for that.
func (r *reviewer) study(p position, seat, nodes int) []search.Finding {
	findings := search.Study(r.ctx, r.seenBy(p, seat), search.Limits{Nodes: nodes, Scheduler: r.scheduler}, 0)
	if findings != nil {
		r.spent += nodes
	}
	return findings
}

// ask searches for a seat, among some moves or with none given among all. It answers from
// memory if an earlier search was at least as long.
func (r *reviewer) ask(p position, seat, nodes int, among ...snake.Move) answer {
	return r.search(p, question{position: p.hash(), seat: seat}, nodes, among)
}

// weigh is a careful ask for what a move is worth. In a crowd, its rivals do not gang up.
func (r *reviewer) weigh(p position, seat int, among ...snake.Move) answer {
	return r.search(p, question{position: p.hash(), seat: seat, fair: len(p.rivals(seat)) > 1}, r.plan.careful(), among)
}

func (r *reviewer) search(p position, q question, nodes int, among []snake.Move) answer {
	copy(q.among[:], among)
	if known, ok := r.answers[q]; ok && (known.allowed >= nodes || known.certain()) {
		return known
	}
	a := answer{search.Search(r.ctx, r.seenBy(p, q.seat), search.Limits{Nodes: nodes, Decisive: !q.fair, Among: among, Scheduler: r.scheduler}), nodes}
	r.answers[q] = a
	r.spent += a.Nodes
	return a
}
