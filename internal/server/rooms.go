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

// Huma offers this hook only as a global. Coil answers all bad input with 400.
func init() {
	newError := huma.NewError
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		if status == http.StatusUnprocessableEntity {
			status = http.StatusBadRequest
		}
		return newError(status, message, errs...)
	}
}

func (s *Server) routeAPI(mux *http.ServeMux) {
	config := huma.DefaultConfig("Coil", "1")
	config.OpenAPIPath = "/api/v1/openapi"
	// The docs page loads from another host, and the hook adds $schema to bodies.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	api := humago.New(mux, config)

	huma.Register(api, huma.Operation{
		OperationID:   "openRoom",
		Summary:       "Open a room",
		Method:        http.MethodPost,
		Path:          "/api/v1/snake/rooms",
		DefaultStatus: http.StatusCreated,
		MaxBodyBytes:  room.MaxMessageBytes,
		Errors:        []int{http.StatusBadRequest, http.StatusServiceUnavailable},
	}, s.openRoom)
	huma.Register(api, huma.Operation{
		OperationID: "getRoom",
		Summary:     "Look a room up by its code",
		Method:      http.MethodGet,
		Path:        "/api/v1/snake/rooms/{code}",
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
	Code string `path:"code"`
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
