package workshop

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const (
	maxTurns = 1000
	// A game's programs may use this much time together, so that its place soon goes to the next.
	timeForAGame = 10 * time.Second
	// Starting a child costs about this much.
	startCost    = 30 * time.Millisecond
	longestPause = 100 * time.Millisecond
	longestWait  = time.Minute
)

// These do a fixed amount of work.
var rivals = []string{"random", "simple", "expert:easy", "expert:medium"}

// trace collects what the programs of one game do. They are asked one after another.
type trace struct {
	run     model.Run
	program sandbox.Program // the author's
	brief   bool
	used    time.Duration
	failure *sandbox.Failure
}

// seat returns the author's program as a player.
func (t *trace) seat(ctx context.Context, name string, p sandbox.Program) (_ match.Player, closeIt func()) {
	b := sandbox.New(p)
	t.program, t.used = p, t.used+startCost
	b.Trace = func(c sandbox.Call) {
		if t.used += c.Used; t.failure != nil {
			return
		}
		switch t.failure = c.Failure; {
		case c.Route == "move" && !t.brief:
			t.run.Sent = append(t.run.Sent, c.Sent)
		case c.Route != "move" && c.Route != "end" && c.Printed != "":
			t.run.Printed += c.Printed + "\n"
		}
	}
	return greeted(ctx, name, b), b.Close
}

func greeted(ctx context.Context, name string, p match.Player) match.Player {
	e := players.Enter(p)
	e.Name, _ = name, e.Greet(ctx, 0) // a failure is traced, or met again
	return e.Seated()
}

// charged adds a rival's time to the trace, and keeps what it prints out of the record.
type charged struct {
	match.Player
	*trace
}

func (c charged) Move(ctx context.Context, t match.Turn) (snake.Move, record.Seat) {
	move, answer := c.Player.Move(ctx, t)
	c.used += answer.Latency
	return move, answer
}

// Run plays one game.
func (s *Service) Run(ctx context.Context, caller model.Caller, request model.NewRun) (run model.Run, err error) {
	a, program, err := s.Admit(ctx, caller, request.Program)
	if err != nil {
		return run, err
	}
	request.Program = program
	if run, err = s.play(ctx, caller, a, request, rand.Uint64N(1e15)); err != nil {
		return run, err
	}
	return run, s.noteProblem(ctx, a, program, run.Problem)
}

func (s *Service) noteProblem(ctx context.Context, a *leaguedb.Author, p sandbox.Program, problem *model.Problem) error {
	text, line := "", 0
	if problem != nil {
		text, line = problem.Error(), problem.Line
	}
	if text == a.Error && line == a.ErrorLine {
		return nil
	}
	return s.db.Write.Authors.SetError(ctx, a.ID, text, line, p.Source)
}

// inPlace runs work with room for so many children, at the caller's expense.
func (s *Service) inPlace(ctx context.Context, caller model.Caller, children int, t *trace, work func() error) error {
	if err := caller.Pay(0); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	release, err := s.pool.Take(waiting, sandbox.User{Address: caller.Address, Person: caller.Guest}, children)
	if err != nil {
		return model.Refuse(model.Busy, "too many bots are running just now; try again in a minute")
	}
	defer release()
	// An address may have waited for many places at once.
	if err := caller.Pay(0); err != nil {
		return err
	}
	err = work()
	_ = caller.Pay(t.used) // the next run is refused, and not this one
	switch {
	case t.failure != nil && t.failure.Kind == sandbox.Unavailable:
		return model.Refuse(model.Busy, "%s", t.failure.Message)
	case t.failure != nil:
		t.run.Outcome, t.run.Problem = "failed", &model.Problem{Failure: *t.failure, Advice: advise(t.failure, t.program)}
	}
	return err
}

var errStop = errors.New("the game stops here")

func (s *Service) play(ctx context.Context, caller model.Caller, a *leaguedb.Author, request model.NewRun, seed uint64) (model.Run, error) {
	var older sandbox.Program
	var err error
	children, t := 1, &trace{brief: request.Brief}
	if request.Version != 0 {
		children++
		older, err = s.db.Read.Authors.Version(ctx, a.ID, request.Version)
	} else if request.Rival != "" && !slices.Contains(rivals, request.Rival) {
		err = model.AsInvalid(spell.Unknown("rival", request.Rival, rivals))
	}
	if err != nil {
		return model.Run{}, err
	}
	err = s.inPlace(ctx, caller, children, t, func() error {
		mine, closeIt := t.seat(ctx, a.Name, request.Program)
		defer closeIt()
		seated := []match.Player{mine}
		if request.Version != 0 {
			b := sandbox.New(older)
			defer b.Close()
			seated = append(seated, charged{greeted(ctx, fmt.Sprint("Version ", request.Version), b), t})
		} else if request.Rival != "" {
			b, _ := players.Parse(request.Rival, players.Options{Gauge: s.gauge}) // it is one of rivals
			seated = append(seated, charged{b.Seated(), t})
		}
		if t.failure != nil {
			return nil
		}
		return s.playOut(ctx, t, seed, seated)
	})
	return t.run, err
}

func (s *Service) playOut(ctx context.Context, t *trace, seed uint64, seated []match.Player) error {
	setup := match.NewSetup(rules.Standard(), maps.Standard())
	g, err := setup.NewGame(seed, seated)
	if err != nil {
		return err
	}
	g.Sequential, g.MaxTurns = true, maxTurns
	played := record.New(g.Header, record.First(g.Start))
	last, err := g.Play(ctx, func(f record.Frame) error {
		if t.failure != nil { // the record ends on the board that it failed on
			t.run.LastPrinted = f.Seats[0].Printed
			return errStop
		}
		if played.Add(f); t.used > timeForAGame {
			return errStop
		}
		s.gauge.GiveWay(ctx, longestPause)
		return nil
	})
	if err != nil && !errors.Is(err, errStop) {
		return err
	}
	t.run.Outcome, t.run.Turns = "stopped", played.Last().Turn
	if err == nil {
		result, places := match.Judge(setup.Ruleset, last, match.SurvivorsDraw)
		switch played.Result, t.run.Outcome = &result, "lost"; {
		case result.Winner == 0 || len(seated) == 1 && last.Board.Snakes[0].Alive():
			t.run.Outcome = "won"
		case result.Draw && places[0] == 1:
			t.run.Outcome = "draw"
		}
	}
	t.keep(played)
	return nil
}

func (t *trace) keep(played *record.Record) {
	file := gamefile.Of(played)
	file.You = 0
	t.run.Record = string(coilfile.Encode(file))
}
