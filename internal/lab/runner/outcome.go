package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Outcome is what a series keeps of one game. Its JSON is stored; see [Folder].
type Outcome struct {
	Fixture
	Turns  int           `json:"turns"`
	Winner int           `json:"winner"`          // a seat, or record.Nobody
	Limit  bool          `json:"limit,omitempty"` // it was stopped at the turn limit
	Seats  []SeatOutcome `json:"seats"`

	Record *record.Record `json:"-"`
}

// SeatOutcome is how one bot fared.
type SeatOutcome struct {
	Cause  snake.Cause  `json:"cause,omitempty"`
	OutOn  int          `json:"outOn,omitempty"`
	Faults fault.Counts `json:"faults,omitempty"`
	Micros []int64      `json:"micros"` // the latency of each move
	// FirstFaults has the first of each kind in this game.
	FirstFaults []*battlesnake.Fault `json:"-"`
}

// standing is higher for a seat that did better.
func (o *Outcome) standing(seat int) int {
	switch {
	case seat == o.Winner:
		return math.MaxInt
	case o.Seats[seat].Cause == "":
		return math.MaxInt - 1
	}
	return o.Seats[seat].OutOn
}

// place counts from 1. Snakes that went out together share the better one.
func (o *Outcome) place(seat int) int {
	place := 1
	for other := range o.Seats {
		if o.standing(other) > o.standing(seat) {
			place++
		}
	}
	return place
}

// share is of the other snakes that a seat outlasted, with a half for going out together.
func (o *Outcome) share(seat int) float64 {
	halves := -1 // for itself
	for other := range o.Seats {
		halves += 1 + cmp.Compare(o.standing(seat), o.standing(other))
	}
	return float64(halves) / float64(2*(len(o.Seats)-1))
}

// Lost reports whether a bot played in the game, and another did better.
func (o *Outcome) Lost(bot int) bool {
	seat := slices.Index(o.Bots, bot)
	for other := range o.Seats {
		if seat >= 0 && o.standing(other) > o.standing(seat) {
			return true
		}
	}
	return false
}

// DownError says that a bot has stopped answering altogether.
type DownError struct {
	Bot  *players.Entrant
	Game int
	Err  error
}

func (e *DownError) Error() string {
	return fmt.Sprintf("%s went down in game %d: %s %v", e.Bot.Name, e.Game, e.Bot.Address, e.Err)
}

func (s *Series) newGame(f Fixture) (*match.Game, error) {
	seated, ids := make([]match.Player, len(f.Bots)), make([]string, len(f.Bots))
	for seat, i := range f.Bots {
		// A bot may be in both games of a seed at once, and tells them apart by its snake's ID.
		seated[seat], ids[seat] = s.Bots[i].Seated(), uuid.NewSHA1(uuid.Nil, fmt.Appendf(nil, "%d/%d/%d", f.Seed, f.Number, seat)).String()
	}
	setup, start := s.Setup, game.WithPlayers(ids...)
	if len(s.Openings) > 0 {
		o := s.Openings[f.Opening]
		o.Board.Snakes = slices.Clone(o.Board.Snakes)
		for seat, id := range ids {
			o.Board.Snakes[seat].ID = id
		}
		setup, start = o.Setup, game.WithPosition(o.Board, o.Turn)
	}
	g, err := setup.NewGame(uint64(f.Seed), seated, start)
	if err == nil {
		g.MaxTurns, g.Sequential = g.Start.Turn()+s.MaxTurns, s.Sequential
	}
	return g, err
}

// play fails, and so counts no loss, if a bot's process has gone.
func (s *Series) play(ctx context.Context, f Fixture) (Outcome, error) {
	o := Outcome{Fixture: f, Seats: make([]SeatOutcome, len(f.Bots))}
	g, err := s.newGame(f)
	if err != nil {
		return o, err
	}
	if s.KeepRecords {
		o.Record = record.New(g.Header, record.First(g.Start))
	}
	confirmUp := func(seat int) error {
		if err := s.Bots[f.Bots[seat]].Probe(ctx); err != nil {
			return &DownError{s.Bots[f.Bots[seat]], f.Number, err}
		}
		return ctx.Err()
	}
	last, err := g.Play(ctx, func(frame record.Frame) error {
		if o.Record != nil {
			o.Record.Add(frame)
		}
		for seat := range o.Seats {
			answer, mine := &frame.Seats[seat], &o.Seats[seat]
			if mine.Cause != "" {
				continue
			}
			mine.Cause, mine.OutOn = frame.Board.Snakes[seat].State.Cause, answer.OutOn
			mine.Micros = append(mine.Micros, answer.Latency.Microseconds())
			if answer.Fault == nil {
				continue
			}
			if mine.Faults.Add(answer.Fault) {
				mine.FirstFaults = append(mine.FirstFaults, answer.Fault)
			}
			// A process that is frozen still takes connections, and times out until its snake dies.
			if fault.IsDown(answer.Fault) || answer.Fault.Kind == battlesnake.Timeout && mine.Cause != "" {
				if err := confirmUp(seat); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil {
		o.judge(g.Header.Ruleset, last)
	}
	return o, err
}

func (o *Outcome) judge(r rules.Ruleset, last record.Frame) {
	result, _ := match.Judge(r, last, match.SurvivorsDraw)
	o.Turns, o.Winner, o.Limit = last.Turn, result.Winner, !r.Over(last.Board)
	if o.Record != nil {
		o.Record.Result = &result
	}
}
