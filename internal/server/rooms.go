package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/room"
)

const roomsPath = snakePath + "/rooms"

func (s *Server) routeRooms(api huma.API) {
	open := operation("openRoom", "POST /rooms", "Open a room", http.StatusBadRequest, http.StatusServiceUnavailable)
	open.DefaultStatus, open.MaxBodyBytes = http.StatusCreated, live.MaxMessageBytes
	huma.Register(api, open, s.openRoom)
	// Without an example, Postman makes up settings that are out of range.
	api.OpenAPI().Paths[roomsPath].Post.RequestBody.Content["application/json"].Example = newRoom{
		Mode:     room.Bots,
		Settings: room.SettingsChange{Wrap: new(true)},
	}
	huma.Register(api, operation("getRoom", "GET /rooms/{code}", "Look a room up by its code", http.StatusNotFound), s.getRoom)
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

func (s *Server) openRoom(_ context.Context, in *openRoomInput) (*output[roomInfo], error) {
	if err := s.checkDoor(); err != nil {
		return nil, err
	}
	body := cmp.Or(in.Body, &newRoom{Mode: room.Friends})
	rm, err := s.hub.Open(body.Mode, body.Settings)
	return s.describeOpened(in.Request, rm, err)
}

func (s *Server) checkDoor() error {
	if s.door.open() {
		return nil
	}
	return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable(live.Busy.Message), http.Header{"Retry-After": {"5"}})
}

func (s *Server) describeOpened(r Request, rm *room.Room, err error) (*output[roomInfo], error) {
	switch {
	case errors.Is(err, room.ErrNoSpace):
		return nil, huma.Error503ServiceUnavailable(err.Error())
	case err != nil:
		return nil, huma.Error400BadRequest(err.Error())
	}
	return s.describeRoom(r, rm), nil
}

type getRoomInput struct {
	Request
	Code string `path:"code" example:"K7MQ4D"`
}

func (s *Server) getRoom(_ context.Context, in *getRoomInput) (*output[roomInfo], error) {
	rm, ok := s.hub.Find(in.Code)
	if !ok {
		return nil, huma.Error404NotFound(noSuchRoom(in.Code))
	}
	return s.describeRoom(in.Request, rm), nil
}

func (s *Server) describeRoom(r Request, rm *room.Room) *output[roomInfo] {
	return &output[roomInfo]{roomInfo{Code: rm.Code(), Mode: rm.Mode(), Link: s.inviteLink(r.http, rm)}}
}

func noSuchRoom(code string) string {
	return fmt.Sprintf("there is no room %.20q; check the code, or open a new room", code)
}
