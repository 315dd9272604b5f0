package gameapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// A file may name any timeout.
const (
	longestAnswer  = 10 * time.Second
	longestThought = time.Second // of a built-in bot
)

func (s *API) routeTurns(routes *api.Router) {
	const turn = " /games/{id}/turns/{turn}"
	errs := []int{http.StatusBadRequest, http.StatusNotFound}
	huma.Register(routes, api.Operation("getTurn", "GET"+turn, "Show what a snake was sent on a turn, and what it answered", errs...), s.getTurn)
	huma.Register(routes, api.Answering(api.Operation("getTest", "GET"+turn+"/test", "Download a turn as a test for coil test", errs...), "text/plain"), s.getTest)
	ask := api.Operation("askBot", "POST"+turn+"/ask", "Ask a bot what it would do on a turn", append(errs, http.StatusForbidden)...)
	huma.Register(routes, api.Costing(guard.BotCalls, ask), s.askBot)
	play := api.Operation("playFrom", "POST"+turn+"/room", "Open a room that plays on from a turn", append(errs, http.StatusServiceUnavailable)...)
	play.DefaultStatus = http.StatusCreated
	huma.Register(routes, api.Costing(guard.Rooms, play), s.playFrom)
}

// TurnInput names a snake on a turn. It is exported for Huma's reflection.
type TurnInput struct {
	api.GameInput
	Turn int `path:"turn" minimum:"0"`
	Seat int `query:"seat" minimum:"0" doc:"The snake's index among the game's players"`
}

// momentOf refuses a snake that has no move to make.
func (s *API) momentOf(ctx context.Context, in TurnInput) (*gamefile.File, record.Frame, error) {
	game, problem := s.findGame(ctx, in.ID)
	if problem != nil {
		return nil, record.Frame{}, problem
	}
	file := game.file()
	var frame record.Frame
	err := guard.CallerOf(ctx).Chore(ctx, func(context.Context) (err error) {
		frame, err = file.Turn(in.Turn)
		return err
	})
	switch {
	case guard.StatusOf(err) != 0:
		err = api.LimitProblem(err)
	case err != nil:
		err = huma.Error404NotFound(err.Error())
	case in.Seat >= len(file.Players):
		err = huma.Error400BadRequest(fmt.Sprintf("there is no seat %d; the game has %d snakes", in.Seat, len(file.Players)))
	case frame.Board.Snakes[in.Seat].Eliminated():
		err = huma.Error400BadRequest(fmt.Sprintf("%.60s is out on turn %d", file.Players[in.Seat].Name, in.Turn))
	}
	return file, frame, err
}

type turnInfo struct {
	Request any        `json:"request" doc:"The body of its /move"`
	Answer  *botAnswer `json:"answer,omitempty" doc:"Left out if the record has none"`
	Board   string     `json:"board" doc:"The position as a text board"`
	Fatal   []string   `json:"fatal,omitempty" doc:"The moves that die at once, whatever the rivals do"`
}

type botAnswer struct {
	Move      string `json:"move,omitempty" doc:"In a record, the move that was made, even after a fault"`
	Shout     string `json:"shout,omitempty"`
	LatencyMs int64  `json:"latencyMs"`
	Fault     string `json:"fault,omitempty"`
}

func answerOf(move snake.Move, about record.Seat) *botAnswer {
	answer := &botAnswer{Shout: about.Shout, LatencyMs: about.Latency.Milliseconds()}
	if move != snake.Forward {
		answer.Move = battlesnake.MoveName(move)
	}
	if about.Fault != nil {
		answer.Fault = about.Fault.Message
	}
	return answer
}

func (s *API) getTurn(ctx context.Context, in *TurnInput) (*api.Output[turnInfo], error) {
	file, frame, err := s.momentOf(ctx, *in)
	if err != nil {
		return nil, err
	}
	var info turnInfo
	err = guard.CallerOf(ctx).Chore(ctx, func(context.Context) error {
		info.Request, info.Board = file.Request(frame, in.Seat), textboard.DrawTest(&file.Header, frame, in.Seat, gamefile.Wanted{}, "From game "+in.ID)
		for _, move := range snake.Directions() {
			if file.Ruleset.Fatal(frame.Board, in.Seat, move) != "" {
				info.Fatal = append(info.Fatal, battlesnake.MoveName(move))
			}
		}
		if next, ok := file.At(in.Turn + 1); ok {
			info.Answer = answerOf(record.MovesBetween(file.Ruleset, frame.Board, next.Board)[in.Seat], next.Seats[in.Seat])
		}
		return nil
	})
	if err != nil {
		return nil, s.Router.Problem(ctx, in.ID, err)
	}
	return &api.Output[turnInfo]{Body: info}, nil
}

type testInput struct {
	TurnInput
	Accept string `query:"accept" doc:"The moves that pass, such as left,up"`
	Refuse string `query:"refuse" doc:"The moves that fail"`
}

func (s *API) getTest(ctx context.Context, in *testInput) (*huma.StreamResponse, error) {
	file, frame, err := s.momentOf(ctx, in.TurnInput)
	if err != nil {
		return nil, err
	}
	var wanted gamefile.Wanted
	for i, moves := range []string{in.Accept, in.Refuse} {
		if moves != "" && err == nil {
			err = wanted.Add(i == 0, moves)
		}
	}
	if err != nil || !wanted.Given() {
		return nil, huma.Error400BadRequest(cmp.Or(err, errors.New("say which moves are right, such as accept=left or refuse=up")).Error())
	}
	var text string
	err = guard.CallerOf(ctx).Chore(ctx, func(context.Context) error {
		text = textboard.DrawTest(&file.Header, frame, in.Seat, wanted, "From game "+in.ID)
		return nil
	})
	if err != nil {
		return nil, s.Router.Problem(ctx, in.ID, err)
	}
	return api.DownloadBytes(fmt.Sprintf("game-%.8s-turn-%d.txt", in.ID, in.Turn), "text/plain; charset=utf-8", []byte(text)), nil
}

type askInput struct {
	api.Request
	TurnInput
	Body struct {
		Bot string `json:"bot" maxLength:"2000" example:"simple" doc:"A URL, or a built-in bot. A private address needs the host's token"`
	}
}

func (s *API) askBot(ctx context.Context, in *askInput) (*api.Output[*botAnswer], error) {
	file, frame, err := s.momentOf(ctx, in.TurnInput)
	if err != nil {
		return nil, err
	}
	bot, err := s.Gate.Parse(in.Body.Bot, identity.IsHost(in.HTTP()))
	if err != nil {
		return nil, huma.Error400BadRequest(err.Error())
	}
	timeout := min(max(file.Timeout, time.Millisecond), longestAnswer)
	if bot.Pace != match.Waiting {
		timeout = min(timeout, longestThought)
	}
	var answer *botAnswer
	err = guard.CallerOf(ctx).Question(ctx, func() error {
		err := bot.Admit(ctx)
		if err == nil {
			answer = answerOf(bot.AskOnce(ctx, file.Header, frame, in.Seat, timeout))
		}
		return err
	})
	switch {
	case errors.Is(err, players.ErrHostOnly):
		return nil, huma.Error403Forbidden(err.Error())
	case err != nil:
		return nil, huma.Error400BadRequest(err.Error())
	case answer.Fault != "":
		answer.Move = ""
	}
	return &api.Output[*botAnswer]{Body: answer}, nil
}

type playFromInput struct {
	api.Request
	TurnInput
	Body *playFromChoices
}

type playFromChoices struct {
	Rival    string              `json:"rival,omitempty" default:"expert" doc:"The built-in bot that plays the other snakes"`
	Settings room.SettingsChange `json:"settings,omitzero"`
}

func (s *API) playFrom(ctx context.Context, in *playFromInput) (*api.Output[liveapi.RoomInfo], error) {
	file, frame, err := s.momentOf(ctx, in.TurnInput)
	if err != nil {
		return nil, err
	}
	body := cmp.Or(in.Body, &playFromChoices{Rival: "expert"})
	return s.Live.OpenAt(ctx, in.Request, room.Position{Header: file.Header, Frame: frame, Seat: in.Seat, Rival: body.Rival}, body.Settings)
}
