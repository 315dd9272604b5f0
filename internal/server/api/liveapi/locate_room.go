package liveapi

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// The questions that servers ask each other.
const askRoom, askArenas = "has-room", "arena-vacancies"

// share makes this server's games part of its cluster's.
func (s *API) share() {
	s.hub.Share(s.Cluster, &s.Cluster.Lease)
	s.arenas.Share(s.Cluster.ClaimArena, &s.Cluster.Lease)
	cluster.Answer(s.Cluster, askRoom, func(_ context.Context, code string) (bool, error) {
		_, found := s.hub.Find(code)
		return found, nil
	})
	cluster.Answer(s.Cluster, askArenas, s.vacancies)
	s.Monitor.Gauge("coil_servers", "Servers that share the database, with this one.", func() int { return len(s.Cluster.Peers()) + 1 })
	s.Monitor.Gauge("coil_forwarded_sockets", "Sockets that this server passes on to the one that has their game.", s.Cluster.Forwarded)
}

// Member returns the games as their cluster needs them, but for the site.
func (s *API) Member() cluster.Member {
	return cluster.Member{Status: s.status, Abandon: s.hub.Abandon, AbandonArenas: s.arenas.Abandon}
}

func (s *API) status() cluster.Status {
	status := cluster.Status{Players: s.Players(), MaxPlayers: s.MaxPlayers, Open: s.admission.open(), Stopping: s.Stopping()}
	status.Names, status.InArena = s.Moderator.InPlace("arena", namesShown)
	return status
}

// Dispatcher is a handler that forwards a request to the server that should answer it, or else passes
// it to here. It returns an error for the caller if it has done neither.
type Dispatcher func(w http.ResponseWriter, r *http.Request, here http.Handler) error

// DispatchNewRoom is the [Dispatcher] of a request that opens a room.
func (s *API) DispatchNewRoom(w http.ResponseWriter, r *http.Request, here http.Handler) error {
	isHere, err := s.Cluster.Dispatch(w, r, func(_ context.Context, tried []*cluster.Peer) (*cluster.Peer, error) { return s.place(r, tried), nil })
	if isHere {
		here.ServeHTTP(w, r)
	}
	return err
}

// place leaves a request where another server has sent it.
func (s *API) place(r *http.Request, tried []*cluster.Peer) *cluster.Peer {
	if visitor.IsForwarded(r) && !s.Stopping() {
		return nil
	}
	return s.Cluster.Place(tried)
}

// locatedKey has the room that a request was found to be for. If that moves meanwhile, its client is
// told so, and not that there is no such room.
type locatedKey struct{}

// DispatchRoom is the [Dispatcher] of a request with a room's code in its path.
func (s *API) DispatchRoom(w http.ResponseWriter, r *http.Request, here http.Handler) error {
	code, valid := room.ParseCode(r.PathValue("code"))
	var rm *room.Room
	isHere, err := s.Cluster.Dispatch(w, r, func(ctx context.Context, tried []*cluster.Peer) (holder *cluster.Peer, err error) {
		if !valid {
			return nil, nil
		}
		// This only checks that a guess is allowed: [API.FindRoom] counts one that is wrong.
		if err := guard.CallerOf(ctx).Guess(func() bool { return true }); err != nil {
			return nil, err
		}
		rm, holder, err = s.locateRoom(ctx, r, code, tried)
		return holder, err
	})
	if !isHere {
		return err
	}
	if rm != nil {
		r = r.WithContext(context.WithValue(r.Context(), locatedKey{}, rm))
	}
	if here.ServeHTTP(w, r); rm == nil && valid && r.Method == http.MethodPut {
		s.hub.IfClosed(code, func() { s.Cluster.ReleaseRoom(code, nil) }) // it was claimed, and then refused
	}
	return nil
}

// locateRoom returns neither a room nor its holder if there is none. For a PUT, this server then holds the code.
func (s *API) locateRoom(ctx context.Context, r *http.Request, code string, tried []*cluster.Peer) (*room.Room, *cluster.Peer, error) {
	if rm, found := s.hub.Find(code); found && s.Cluster.Lease.Left() > 0 {
		return rm, nil, nil
	}
	switch held, err := s.Cluster.RoomHolder(ctx, code); {
	case err != nil:
		holder, err := s.askForRoom(ctx, code, err)
		return nil, holder, err
	case held.Here && s.Stopping(): // it has just been released
		return nil, nil, cluster.ErrMoving
	case held.Here:
	case held.Peer != nil || !held.Parked && r.Method != http.MethodPut:
		return nil, held.Peer, nil
	default:
		if other := s.place(r, tried); other != nil {
			return nil, other, nil
		}
		if s.Stopping() {
			return nil, nil, cluster.Refusal{Message: live.Shutdown.Message}
		}
	}
	rm, err := s.claimRoom(ctx, code)
	return rm, nil, err
}

// askForRoom finds a running room while the database is away.
func (s *API) askForRoom(ctx context.Context, code string, cause error) (*cluster.Peer, error) {
	replies := cluster.Ask[bool](context.WithoutCancel(ctx), s.Cluster, s.Cluster.Peers(), askRoom, code)
	if i := slices.IndexFunc(replies, func(reply cluster.Reply[bool]) bool { return reply.Value }); i >= 0 {
		return replies[i].From, nil
	}
	return nil, cause
}

// claimRoom opens a room that no server is running. It returns nil if the code has none.
func (s *API) claimRoom(ctx context.Context, code string) (*room.Room, error) {
	s.unparking.Lock()
	defer s.unparking.Unlock()
	if rm, found := s.hub.Find(code); found {
		if s.Cluster.Lease.Left() <= 0 {
			return nil, cluster.ErrMoving
		}
		return rm, nil
	}
	state, err := s.Cluster.ClaimRoom(ctx, code)
	if err != nil {
		return nil, err
	}
	if len(state) == 0 {
		return nil, nil
	}
	rm, err := s.hub.Restore(code, state)
	switch {
	case errors.Is(err, room.ErrNoSpace):
		s.Cluster.ReleaseRoom(code, state)
		return nil, err
	case err != nil:
		s.Router.Log.Error("a room from another server could not be opened", "error", err)
		s.Cluster.ReleaseRoom(code, nil)
		return nil, cluster.ErrMoving
	}
	return rm, nil
}

// awaitWrites returns once other servers can find a room that has just been opened, unless the database is away.
func (s *API) awaitWrites(ctx context.Context) {
	if s.Cluster == nil {
		return
	}
	written := make(chan struct{})
	s.Cluster.AfterWrites(func() { close(written) })
	select {
	case <-written:
	case <-ctx.Done():
	}
}
