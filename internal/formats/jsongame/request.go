package jsongame

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/board/position"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func (r *reader) readRequest(request *looseRequest) error {
	if request.isOf2019() {
		return err2019
	}
	if request.Game != nil {
		id := string(request.Game.ID)
		if r.otherGame = r.hints.Game != "" && id != r.hints.Game; r.otherGame {
			return nil
		}
		if r.Record != nil && id != r.ID {
			return &gamefile.NeedsHint{
				Hint: "game", Choices: []string{r.ID, id}, Cause: "a second game starts here",
				Remedy: fmt.Sprintf("; choose one with --game %.60s or --game %.60s, or give each game a file of its own", r.ID, id),
			}
		}
	}
	first := r.Record == nil
	if err := r.readTurn(request.Game, request.Turn.or(0), request.Board, request.You); err != nil {
		return err
	}
	if !first || request.You == nil {
		return nil
	}
	seat, listed := r.seats[request.You.id()]
	if !listed {
		r.strayed = request.You
		return nil
	}
	r.You = seat
	if len(request.You.Body) > 0 && !slices.Equal(request.You.Body, request.Board.Snakes[seat].Body) {
		r.Note(`"you" differs from its copy on the board, which was used`)
	}
	return nil
}

func (request *looseRequest) isOf2019() bool {
	hasHead := func(s looseSnake) bool { return s.Head != nil }
	return request.Game != nil && *request.Game == looseGame{ID: request.Game.ID} && request.Game.ID != "" &&
		!slices.ContainsFunc(request.Board.Snakes, hasHead) && (request.You == nil || !hasHead(*request.You))
}

// readTurn adds a board to the game, or starts the game with it. g and you may be nil.
func (r *reader) readTurn(g *looseGame, turn int, loose *looseBoard, you *looseSnake) error {
	b, err := loose.board()
	if err != nil {
		return err
	}
	if r.Record != nil {
		r.keepDead(b)
	}
	// Without the turns before, a head on a body may be that of the living "you" on a dead snake.
	asked := record.Nobody
	if r.Record == nil && you != nil {
		asked = slices.IndexFunc(b.Snakes, func(s snake.Snake) bool { return s.ID == you.id() })
	}
	if err := r.Settle(b, func(b rules.Board) { position.MarkDead(b, asked) }); err != nil {
		return err
	}
	if r.Record == nil {
		return r.begin(g, turn, b, loose.Snakes)
	}
	switch last := r.Last(); {
	case turn == last.Turn && r.sorted && !r.repeats(b):
		return fmt.Errorf("turn %d is here twice, with different boards; give each game a file of its own", turn)
	case turn == last.Turn: // a bot's log has turn 0 from /start and from /move
		return nil
	case turn != last.Turn+1 && !r.sorted:
		return fmt.Errorf("turn %d follows turn %d, %w", turn, last.Turn, errOutOfOrder)
	case b.Width != last.Board.Width || b.Height != last.Board.Height:
		return fmt.Errorf("the board changes from %d×%d to %d×%d", last.Board.Width, last.Board.Height, b.Width, b.Height)
	case len(last.Seats) > gamefile.MaxSeats:
		return fmt.Errorf("the game has %d snakes, over the limit of %d", len(last.Seats), gamefile.MaxSeats)
	}
	if err := r.fillGap(turn, b); err != nil {
		return err
	}
	return r.advance(b, loose.Snakes, you)
}

// keepDead marks the snakes that are still listed just where they died, as the official arena's are.
func (r *reader) keepDead(b rules.Board) {
	for i, s := range b.Snakes {
		if seat, known := r.seats[s.ID]; known {
			if was := r.Last().Board.Snakes[seat]; was.Eliminated() && s.Alive() && slices.Equal(was.Body, s.Body) {
				b.Snakes[i].State = was.State
			}
		}
	}
}

func (r *reader) add(f record.Frame) error {
	err := cmp.Or(r.stopped(), r.hints.CheckFrame(r.Record, f))
	if err == nil {
		r.Add(f)
	}
	return err
}

func (r *reader) begin(g *looseGame, turn int, b rules.Board, snakes []looseSnake) error {
	if turn < 0 {
		return fmt.Errorf("the turn is %d, but cannot be negative", turn)
	}
	header, err := g.header(r.hints.Ruleset)
	if err != nil {
		return err
	}
	first := record.Frame{Turn: turn, Board: b}
	r.seats = make(map[string]int, len(snakes))
	for seat := range snakes {
		r.seats[b.Snakes[seat].ID] = seat
		header.Players = append(header.Players, snakes[seat].player())
		first.Seats = append(first.Seats, snakes[seat].seat())
	}
	r.Record, r.assumed = record.New(header, first), r.hints.Ruleset+g.rulesetName() == ""
	return r.hints.CheckFrame(nil, first)
}

// advance puts b's snakes in their seats, and works out what became of the others.
func (r *reader) advance(b rules.Board, snakes []looseSnake, you *looseSnake) error {
	last := r.Last()
	seated, answers := slices.Clone(last.Board.Snakes), make([]record.Seat, len(last.Seats))
	listed := make([]bool, len(seated))
	for i, s := range b.Snakes {
		seat, known := r.seats[s.ID]
		switch {
		case !known:
			return gamefile.SnakeError(s, "was not in the game on turn %d", r.First().Turn)
		case seated[seat].Eliminated() && s.Alive():
			return gamefile.SnakeError(s, "is back after it went out")
		case seated[seat].Alive():
			seated[seat], answers[seat], listed[seat] = s, snakes[i].seat(), true
		}
	}
	vanished := slices.DeleteFunc(last.Living(), func(seat int) bool { return listed[seat] })
	// A snake that has just gone out is off the board's list, but may still be "you".
	if seat, known := r.seatOf(you); known && slices.Contains(vanished, seat) {
		if s, err := you.snake(b.Height); err == nil && len(s.Body) > 0 {
			seated[seat].Body, answers[seat] = s.Body, you.seat()
		}
	}
	b.Snakes = seated
	Explain(r.Ruleset, last.Board, b, vanished, answers, r.stopped)
	return r.add(last.Next(b, answers))
}

func (r *reader) seatOf(s *looseSnake) (int, bool) {
	if s == nil {
		return 0, false
	}
	seat, known := r.seats[s.id()]
	return seat, known
}

// seatStrayed adds to a lone position the "you" that its board does not list. In a
// request to /end that snake is out; in one written by hand it was only left off.
func (r *reader) seatStrayed() error {
	frame := r.First()
	b := &frame.Board
	you, err := r.strayed.snake(b.Height)
	if err != nil || len(you.Body) == 0 {
		r.Note(`"you" is not a whole snake, and is not on the board`)
		return nil
	}
	runsInto := func(other snake.Snake) bool { return other.Alive() && slices.Contains(other.Body, you.Body[0]) }
	switch cause := position.PlainCause(*b, you); {
	case you.Eliminated():
	case cause != "":
		you.State.Cause = cause
	case slices.ContainsFunc(you.Body, func(p snake.Point) bool { return !b.Contains(p) }),
		slices.ContainsFunc(b.Snakes, runsInto), slices.Contains(slices.Compact(slices.Clone(you.Body))[1:], you.Body[0]):
		you.State.Cause = unknownCause
	default:
		r.Note(`"you" is missing from the board's snakes, and was added`)
	}
	r.You, b.Snakes = len(b.Snakes), append(b.Snakes, you)
	frame.Seats = append(frame.Seats, r.strayed.seat())
	r.Players = append(r.Players, r.strayed.player())
	r.Record = record.New(r.Header, frame)
	return r.hints.CheckFrame(nil, frame)
}
