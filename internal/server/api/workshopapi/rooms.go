package workshopapi

import (
	"context"
	"sync"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/guard"
)

// maxSeated bounds the children of rooms. Each is frozen between its moves, and gone between rounds.
const maxSeated = 80

// rooms has the programs that sit in rooms. An author has one.
type rooms struct {
	mu     sync.Mutex
	seated map[int64]*seat
}

type seat struct{ leave func() }

func (s *API) openRoom(ctx context.Context, in *api.WithBody[sandbox.Program]) (none liveapi.RoomInfo, _ error) {
	author, program, err := s.Workshop.Admit(ctx, callerOf(&in.Request), in.Body)
	if err != nil {
		return none, err
	}
	s.rooms.mu.Lock()
	defer s.rooms.mu.Unlock()
	if earlier := s.rooms.seated[author.ID]; earlier != nil {
		earlier.leave()
		delete(s.rooms.seated, author.ID)
	}
	if len(s.rooms.seated) >= maxSeated {
		return none, model.Refuse(model.Busy, "too many people are playing their bots just now; try again in a few minutes")
	}
	release, err := guard.CallerOf(ctx).Hold(guard.SeatedPrograms, 1)
	if err != nil {
		return none, err
	}
	mine, b := new(seat), sandbox.New(program)
	release = sync.OnceFunc(release)
	gone := func() {
		release()
		b.Close()
		s.rooms.mu.Lock()
		defer s.rooms.mu.Unlock()
		if s.rooms.seated[author.ID] == mine {
			delete(s.rooms.seated, author.ID)
		}
	}
	settings := room.SettingsChange{Ruleset: new("standard"), Size: new(11), TickMs: new(300), Wins: new(3)}
	rm, info, err := s.Live.Open(ctx, in.Request, room.Friends, settings)
	var leave func()
	if err == nil {
		leave, err = rm.SeatBot("Your bot", b, func() { go gone() })
	}
	if err != nil {
		release()
		return none, err
	}
	if mine.leave = func() { release(); leave() }; s.rooms.seated == nil {
		s.rooms.seated = map[int64]*seat{}
	}
	s.rooms.seated[author.ID] = mine
	return info, nil
}
