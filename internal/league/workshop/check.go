package workshop

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/lessons"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// Check tries a program on a lesson, and notes if it passes.
func (s *Service) Check(ctx context.Context, caller model.Caller, id string, p sandbox.Program) (check model.Check, err error) {
	a, p, err := s.Admit(ctx, caller, p)
	i := slices.IndexFunc(lessons.All(), func(l lessons.Lesson) bool { return l.ID == id })
	switch {
	case err != nil:
	case i < 0:
		err = model.Refuse(model.NotFound, "there is no lesson %.40q", id)
	case len(lessons.All()[i].Boards) == 0:
		check, err = s.checkGames(ctx, caller, a, p)
	default:
		check, err = s.checkBoards(ctx, caller, a, p, lessons.All()[i].Boards)
	}
	if err != nil {
		return check, err
	}
	var problem *model.Problem
	if check.Run != nil && check.Run.Problem != nil {
		problem, check.Message, check.Move = check.Run.Problem, "Not yet: your bot stopped with an error.", ""
	}
	if err := s.noteProblem(ctx, a, p, problem); err != nil || !check.Passed {
		return check, err
	}
	return check, s.db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		now, err := tx.Authors.Get(ctx, a.ID)
		if err != nil || slices.Contains(now.Passed, id) {
			return err
		}
		return tx.Authors.SetPassed(ctx, a.ID, append(now.Passed, id))
	})
}

func (s *Service) checkBoards(ctx context.Context, caller model.Caller, a *leaguedb.Author, p sandbox.Program, boards []lessons.Board) (model.Check, error) {
	t, check := new(trace), model.Check{Passed: true, Message: fmt.Sprintf("Passed, on all %d boards.", len(boards))}
	err := s.inPlace(ctx, caller, 1, t, func() error {
		mine, closeIt := t.seat(ctx, a.Name, p)
		defer closeIt()
		// To the program they are turns of one game, so that one child serves.
		header := record.Header{
			ID: "lesson", Source: "custom", Ruleset: rules.Standard(), Map: "standard", Settings: maps.DefaultSettings(rules.Standard()), Timeout: 500 * time.Millisecond,
		}
		for i := 0; i < len(boards) && t.failure == nil && check.Passed; i++ {
			b := boards[i]
			header.Players = []record.Player{mine.Profile().Player, {Name: "Rival"}}[:len(b.Snakes)]
			frame := record.Frame{Board: b.Board, Seats: make([]record.Seat, len(b.Snakes))}
			t.run.Sent = nil
			move, answer := mine.Move(ctx, match.Turn{Header: &header, Frame: frame})
			if t.failure != nil || !slices.Contains(b.Good, move) {
				check = model.Check{Move: battlesnake.MoveName(move)}
				check.Message = fmt.Sprintf("Not yet: on this board it went %s. %s", check.Move, b.Why(move))
				t.run.Outcome, t.run.Printed, t.run.LastPrinted = "lost", "", answer.Printed
				t.keep(record.New(header, frame))
			}
		}
		return ctx.Err()
	})
	if check.Passed = check.Passed && t.failure == nil; !check.Passed {
		check.Run = &t.run
	}
	return check, err
}

// checkGames always plays the same games, so that trying again does not help a bot that has no dice.
func (s *Service) checkGames(ctx context.Context, caller model.Caller, a *leaguedb.Author, p sandbox.Program) (check model.Check, err error) {
	won, played := 0, 0
	for ; won < lessons.FinalWins && played-won <= lessons.FinalGames-lessons.FinalWins; played++ {
		run, err := s.play(ctx, caller, a, model.NewRun{Program: p, Rival: lessons.FinalRival}, uint64(played))
		switch {
		case err != nil || run.Problem != nil:
			return model.Check{Run: &run}, err
		case run.Outcome == "won":
			won++
		default:
			check.Run = &run
		}
	}
	if won == lessons.FinalWins {
		return model.Check{Passed: true, Message: fmt.Sprintf("Passed: it won %d of its first %d games.", won, played)}, nil
	}
	check.Message = fmt.Sprintf("Not yet: it won %d of its first %d games. Here is one that it did not win.", won, played)
	return check, nil
}
