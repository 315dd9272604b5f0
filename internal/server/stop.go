package server

import (
	"context"
	"time"
)

const (
	drainPoll = 50 * time.Millisecond
	// lastLook lets the players of the last round see how it ended.
	lastLook    = 1500 * time.Millisecond
	parkTimeout = 10 * time.Second
)

// Drain lets no round begin, and waits for those that are running: at most for the given time, or
// until ctx ends. Keep serving meanwhile, so that their players can reconnect.
func (s *Server) Drain(ctx context.Context, atMost time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, atMost)
	defer cancel()
	pause := func(d time.Duration) {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	s.door.shut.Store(true)
	s.hub.Drain()
	_, running := s.hub.Count()
	s.config.Log.Info("stopping; a second signal cuts the wait short", "rounds", running, "players", s.Players(), "at_most", atMost.String())
	if running == 0 {
		return
	}
	s.house.AnnounceStop(time.Now().Add(atMost))
	for ; running > 0 && ctx.Err() == nil; _, running = s.hub.Count() {
		pause(drainPoll)
	}
	if pause(lastLook); running > 0 {
		s.config.Log.Warn("rounds did not finish in time, and are saved as far as they got", "rounds", running)
	}
}

// Close says goodbye to every player, saves their games, and waits for their sockets to close.
// After [Server.Drain] it keeps their rooms too, for the next start. Stop the http.Server first.
func (s *Server) Close() {
	parked := s.hub.Close()
	s.arenas.Close(s.door.shut.Load())
	s.reviews.close()
	s.clerk.Close()
	if len(parked) > 0 {
		ctx, cancel := context.WithTimeout(context.Background(), parkTimeout)
		defer cancel()
		if err := s.store.ParkRooms(ctx, parked, time.Now()); err != nil {
			s.config.Log.Error("open rooms could not be kept; their players can reopen them", "rooms", len(parked), "error", err)
		}
	}
	s.gate.Close()
	s.house.Close()
	s.sockets.Wait()
}
