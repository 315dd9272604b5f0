package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/room"
)

const roomsPath = "/api/v1/snake/rooms"

func (s *Server) routeRooms(api huma.API) {
	huma.Register(api, huma.Operation{
		OperationID:   "openRoom",
		Summary:       "Open a room",
		Tags:          []string{"Snake"},
		Method:        http.MethodPost,
		Path:          roomsPath,
		DefaultStatus: http.StatusCreated,
		MaxBodyBytes:  room.MaxMessageBytes,
		Errors:        []int{http.StatusBadRequest, http.StatusServiceUnavailable},
	}, s.openRoom)
	// Without an example, Postman makes up settings that are out of range.
	api.OpenAPI().Paths[roomsPath].Post.RequestBody.Content["application/json"].Example = newRoom{
		Mode:     room.Bots,
		Settings: room.SettingsChange{Wrap: new(true)},
	}
	huma.Register(api, huma.Operation{
		OperationID: "getRoom",
		Summary:     "Look a room up by its code",
		Tags:        []string{"Snake"},
		Method:      http.MethodGet,
		Path:        roomsPath + "/{code}",
		Errors:      []int{http.StatusNotFound},
	}, s.getRoom)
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

type roomOutput struct{ Body roomInfo }

// Request gives a handler the HTTP request. It is exported for Huma's reflection.
type Request struct{ http *http.Request }

// Resolve implements huma.Resolver.
func (r *Request) Resolve(ctx huma.Context) []error {
	r.http, _ = humago.Unwrap(ctx)
	return nil
}

type openRoomInput struct {
	Request
	Body *newRoom
}

func (s *Server) openRoom(_ context.Context, in *openRoomInput) (*roomOutput, error) {
	body := cmp.Or(in.Body, &newRoom{Mode: room.Friends})
	rm, err := s.hub.Open(body.Mode, body.Settings)
	switch {
	case errors.Is(err, room.ErrNoSpace):
		return nil, huma.Error503ServiceUnavailable(err.Error())
	case err != nil:
		return nil, huma.Error400BadRequest(err.Error())
	}
	return s.describeRoom(in.Request, rm), nil
}

type getRoomInput struct {
	Request
	Code string `path:"code" example:"K7MQ4D"`
}

func (s *Server) getRoom(_ context.Context, in *getRoomInput) (*roomOutput, error) {
	rm, ok := s.hub.Find(in.Code)
	if !ok {
		return nil, huma.Error404NotFound(noSuchRoom(in.Code))
	}
	return s.describeRoom(in.Request, rm), nil
}

func (s *Server) describeRoom(r Request, rm *room.Room) *roomOutput {
	return &roomOutput{roomInfo{Code: rm.Code(), Mode: rm.Mode(), Link: s.inviteLink(r.http, rm)}}
}

func noSuchRoom(code string) string {
	return fmt.Sprintf("there is no room %.20q; check the code, or open a new room", code)
}
