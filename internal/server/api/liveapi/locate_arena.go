package liveapi

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/identity"
)

// ArenaRoute says where a guest's arena is.
const ArenaRoute = "GET " + api.SnakePath + "/arena"

type arenaInput struct {
	Arena string `query:"arena" maxLength:"20" doc:"The number of the arena that is wished for"`
}

type arenaInfo struct {
	Server string `json:"server,omitempty" doc:"The name of the server that has the arena, if it has one. Add it to the socket's query"`
}

func (s *API) routeArena() {
	op := api.Operation("findArena", "GET /arena", "Say which server has the arena that the caller would join", http.StatusServiceUnavailable)
	api.Respond(s.Router, op, func(context.Context, *arenaInput) (arenaInfo, error) { return arenaInfo{s.Name}, nil })
}

// chosenKey has the number of the arena that a request was found to be for.
type chosenKey struct{}

func wishOf(r *http.Request) int {
	wish, chosen := r.Context().Value(chosenKey{}).(int)
	if !chosen {
		wish, _ = strconv.Atoi(r.URL.Query().Get("arena")) // only a wish
	}
	return wish
}

// DispatchArena is the [Dispatcher] of a request for the arena.
func (s *API) DispatchArena(w http.ResponseWriter, r *http.Request, here http.Handler) error {
	var number int
	isHere, err := s.Cluster.Dispatch(w, r, func(ctx context.Context, tried []*cluster.Peer) (holder *cluster.Peer, err error) {
		number, holder, err = s.locateArena(ctx, r, tried)
		return holder, err
	})
	if isHere {
		here.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), chosenKey{}, number)))
	}
	return err
}

// takesArenaPlayers is true to the end on a server that is stopping, as its arenas move only then.
func (s *API) takesArenaPlayers() bool { return s.admission.open() || s.Stopping() }

func (s *API) vacancies(ctx context.Context, token string) ([]arena.Vacancy, error) {
	all, err := s.arenas.Vacancies(ctx, token)
	for i := range all {
		all[i].Full = all[i].Full || !s.takesArenaPlayers()
	}
	return all, err
}

// locateArena chooses as one server does: the arena where the guest has a player, or the one that
// they wish for, or the first with a place. Only if all are full does it open another.
func (s *API) locateArena(ctx context.Context, r *http.Request, tried []*cluster.Peer) (int, *cluster.Peer, error) {
	holders, away := s.Cluster.ArenaHolders(ctx)
	asked := slices.Clone(s.Cluster.Peers())
	if away == nil {
		holding := slices.Collect(maps.Values(holders))
		asked = slices.DeleteFunc(asked, func(p *cluster.Peer) bool { return !slices.Contains(holding, p) })
	}
	token := identity.KnownGuest(r)
	own, err := s.vacancies(ctx, token)
	replies := append(cluster.Ask[[]arena.Vacancy](ctx, s.Cluster, asked, askArenas, token), cluster.Reply[[]arena.Vacancy]{Value: own, Err: err})

	found := map[int]arena.Vacancy{}
	for _, reply := range replies {
		// The arena of a server that is silent may be the one, so they wait until it answers or is evicted.
		if reply.Err != nil && away == nil {
			return 0, nil, reply.Err
		}
		for _, v := range reply.Value {
			found[v.Number], holders[v.Number] = v, reply.From
		}
	}
	for number, v := range found {
		if v.Known {
			return number, holders[number], nil
		}
	}
	if wish := wishOf(r); found[wish].Number != 0 && !found[wish].Full {
		return wish, holders[wish], nil
	}
	number := 1
	for found[number].Full {
		number++
	}
	holder, held := holders[number]
	_, running := found[number]
	if !held {
		// A number may have come free below one that is in use, and few players should not be spread over two.
		for _, later := range slices.Sorted(maps.Keys(found)) {
			if !found[later].Full {
				return later, holders[later], nil
			}
		}
		holder = s.place(r, tried)
	}
	switch {
	case holder != nil || running || !s.takesArenaPlayers():
		return number, holder, nil
	case s.Stopping():
		return 0, nil, cluster.Refusal{Message: live.Shutdown.Message}
	}
	if mine, err := s.arenas.Open(number); !mine {
		return 0, nil, cmp.Or(err, cluster.ErrMoving)
	}
	return number, nil, nil
}
