package server

import (
	"cmp"
	"context"
	"net/http"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/connectapi"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// dispatching has the routes that only one server can answer. Any server answers the others from the database.
func (f *front) dispatching(here http.Handler) http.Handler {
	games, mux := f.server.live, http.NewServeMux()
	route := func(dispatch liveapi.Dispatcher, patterns ...string) {
		for _, pattern := range patterns {
			mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
				if err := dispatch(w, r, here); err != nil {
					f.Refuse(w, r, cmp.Or(guard.StatusOf(err), http.StatusServiceUnavailable), err)
				}
			})
		}
	}
	const room, game = liveapi.RoomsPath + "/{code}", api.SnakePath + "/games/{id}"
	route(games.DispatchRoom, "GET "+room, "PUT "+room, liveapi.RoomSocketRoute, connectapi.RoomRoute, "GET /r/{code}", "GET /r/{code}/{$}", "GET /r/{code}/qr.png")
	route(games.DispatchNewRoom, "POST "+liveapi.RoomsPath, "POST "+game+"/turns/{turn}/room", "POST "+api.SnakePath+"/workshop/rooms")
	route(games.DispatchArena, liveapi.ArenaRoute, liveapi.ArenaSocketRoute)
	route(f.dispatchReview, "GET "+game+"/review", "POST "+game+"/review")
	mux.Handle("/", here)
	return mux
}

// dispatchReview sends all who ask about a game to one server, as a review is stored only when it is done.
func (f *front) dispatchReview(w http.ResponseWriter, r *http.Request, here http.Handler) error {
	isHere, err := f.server.cluster.Dispatch(w, r, func(_ context.Context, tried []*cluster.Peer) (*cluster.Peer, error) {
		if visitor.IsForwarded(r) {
			return nil, nil
		}
		return f.server.cluster.ByKey(r.PathValue("id"), tried), nil
	})
	if isHere {
		here.ServeHTTP(w, r)
	}
	return err
}
