package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/server/guard"
)

const roomsPath = snakePath + "/rooms"

func (s *Server) routeRooms(api huma.API) {
	open := operation("openRoom", "POST /rooms", "Open a room", http.StatusBadRequest, http.StatusServiceUnavailable)
	open.DefaultStatus, open.MaxBodyBytes = http.StatusCreated, live.MaxMessageBytes
	huma.Register(api, costing(guard.Rooms, open), s.openRoom)
	// Without an example, Postman makes up settings that are out of range.
	api.OpenAPI().Paths[roomsPath].Post.RequestBody.Content["application/json"].Example = newRoom{
		Mode:     room.Bots,
		Settings: room.SettingsChange{Wrap: new(true)},
	}
	huma.Register(api, operation("getRoom", "GET /rooms/{code}", "Look a room up by its code", http.StatusNotFound, http.StatusTooManyRequests), s.getRoom)
	reopen := operation("reopenRoom", "PUT /rooms/{code}", "Open a room under the code of one that was lost, unless somebody has", http.StatusBadRequest, http.StatusServiceUnavailable)
	reopen.MaxBodyBytes = live.MaxMessageBytes
	huma.Register(api, costing(guard.Rooms, reopen), s.reopenRoom)
	api.OpenAPI().Paths[roomsPath+"/{code}"].Put.RequestBody.Content["application/json"].Example = newRoom{Mode: room.Friends}
}

type newRoom struct {
	Mode     room.Mode           `json:"mode,omitempty" enum:"friends,bots,solo" default:"friends"`
	Settings room.SettingsChange `json:"settings,omitzero"`
}

type roomInfo struct {
	Code string    `json:"code"`
	Mode room.Mode `json:"mode" enum:"friends,bots,solo"`
	Link string    `json:"link" doc:"The page to send to other players"`
}

type openRoomInput struct {
	Request
	Body *newRoom
}

func (s *Server) openRoom(ctx context.Context, in *openRoomInput) (*output[roomInfo], error) {
	if err := s.checkDoor(ctx); err != nil {
		return nil, err
	}
	body := cmp.Or(in.Body, &newRoom{Mode: room.Friends})
	rm, err := s.hub.Open(body.Mode, body.Settings)
	return s.describeOpened(in.Request, rm, err)
}

func (s *Server) checkDoor(ctx context.Context) error {
	if s.door.open() {
		return nil
	}
	if s.door.shut.Load() {
		return huma.Error503ServiceUnavailable(live.Shutdown.Message)
	}
	guard.CallerOf(ctx).NoteFull("players")
	return huma.Error503ServiceUnavailable(live.Busy.Message)
}

func (s *Server) describeOpened(r Request, rm *room.Room, err error) (*output[roomInfo], error) {
	switch {
	case errors.Is(err, room.ErrNoSpace):
		guard.CallerOf(r.http.Context()).NoteFull("open rooms")
		return nil, huma.Error503ServiceUnavailable(err.Error())
	case err != nil:
		return nil, huma.Error400BadRequest(err.Error())
	}
	return s.describeRoom(r, rm), nil
}

// RoomInput names a room. It is exported for Huma's reflection.
type RoomInput struct {
	Request
	Code string `path:"code" example:"K7MQ4DXW3B"`
}

func (s *Server) getRoom(ctx context.Context, in *RoomInput) (*output[roomInfo], error) {
	rm, problem := s.findRoom(ctx, in.Code)
	if problem != nil {
		return nil, problem
	}
	return s.describeRoom(in.Request, rm), nil
}

type reopenRoomInput struct {
	RoomInput
	Body *newRoom
}

func (s *Server) reopenRoom(ctx context.Context, in *reopenRoomInput) (*output[roomInfo], error) {
	switch rm, problem := s.findRoom(ctx, in.Code); {
	case problem == nil:
		return s.describeRoom(in.Request, rm), nil
	case problem.Status != http.StatusNotFound:
		return nil, problem
	}
	if err := s.checkDoor(ctx); err != nil {
		return nil, err
	}
	body := cmp.Or(in.Body, &newRoom{Mode: room.Friends})
	rm, err := s.hub.Reopen(in.Code, body.Mode, body.Settings)
	return s.describeOpened(in.Request, rm, err)
}

// findRoom is the only way from a code to a room, so that every wrong code is counted.
func (s *Server) findRoom(ctx context.Context, code string) (rm *room.Room, problem *huma.ErrorModel) {
	err := guard.CallerOf(ctx).Guess(func() (found bool) {
		if rm, found = s.hub.Find(code); !found {
			rm, problem = s.unpark(ctx, code)
		}
		return problem == nil || problem.Status != http.StatusNotFound
	})
	if err != nil {
		return nil, limitProblem(err)
	}
	return rm, problem
}

// unpark opens a room that was kept when the server last stopped.
func (s *Server) unpark(ctx context.Context, typed string) (*room.Room, *huma.ErrorModel) {
	missing := newProblem(http.StatusNotFound, fmt.Sprintf("there is no room %.20q; check the code, or open a new room", typed))
	code, ok := room.ParseCode(typed)
	if !ok {
		return nil, missing
	}
	if s.door.shut.Load() {
		return nil, newProblem(http.StatusServiceUnavailable, live.Shutdown.Message)
	}
	s.unparking.Lock()
	defer s.unparking.Unlock()
	if rm, found := s.hub.Find(code); found {
		return rm, nil
	}
	// A browser that gives up must not lose the room on its way out of the store.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), parkTimeout)
	defer cancel()
	state, err := s.store.TakeRoom(ctx, code, time.Now())
	switch {
	case err != nil:
		return nil, s.storeProblem(ctx, "", err)
	case state == nil:
		return nil, missing
	}
	rm, err := s.hub.Restore(code, state)
	if err != nil {
		s.config.Log.Error("a room from before the restart could not be opened", "error", err)
		return nil, missing
	}
	return rm, nil
}

func (s *Server) describeRoom(r Request, rm *room.Room) *output[roomInfo] {
	return &output[roomInfo]{roomInfo{Code: rm.Code(), Mode: rm.Mode(), Link: s.inviteLink(r.http, rm)}}
}
