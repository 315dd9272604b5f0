// Package bottest serves bots whose games end as a test needs them to. Only tests import it.
package bottest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"sync"
	"testing"
)

// Call is a request to a bot.
type Call struct {
	// Route is "start", "move", "end", or empty for GET /.
	Route string `json:"-"`
	Turn  int
	Game  struct{ ID, Source string }
}

// Interceptor sees a request first, and may answer it.
type Interceptor func(http.ResponseWriter, *http.Request, Call) (answered bool)

// Stable is a server of any number of bots.
type Stable struct {
	url string

	mu         sync.Mutex
	playing    map[string]map[string]bool // games, by the bot's name
	mostAtOnce map[string]int
	sources    map[string]string // by game
	before     Interceptor
}

// NewStable serves on loopback until the test ends.
func NewStable(t testing.TB) *Stable {
	s := &Stable{playing: map[string]map[string]bool{}, mostAtOnce: map[string]int{}, sources: map[string]string{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// Bot returns the URL of a bot that circles on the spot, and then with the move of its last turn
// runs into itself. So the later last turn wins, unless both are past turn 2: food can then
// make a snake too long for its circle.
func (s *Stable) Bot(name string, lastTurn int) string {
	return fmt.Sprintf("%s/%s/%d", s.url, name, lastTurn)
}

// Intercept replaces the interceptor, which may be nil.
func (s *Stable) Intercept(before Interceptor) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.before = before
}

// HoldAt makes the bots wait with their moves of a turn, until release is called.
func (s *Stable) HoldAt(turn int) (release func()) {
	released := make(chan struct{})
	s.Intercept(func(_ http.ResponseWriter, r *http.Request, call Call) bool {
		if call.Route == "move" && call.Turn == turn {
			select {
			case <-released:
			case <-r.Context().Done():
			}
		}
		return false
	})
	return sync.OnceFunc(func() { close(released) })
}

// MostAtOnce returns the most games that a bot has been in between their /start and /end.
func (s *Stable) MostAtOnce(name string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mostAtOnce[name]
}

// Games returns the source of each game that a bot has heard of, by its ID.
func (s *Stable) Games() map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.sources)
}

func (s *Stable) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var call Call
	bot := r.URL.Path
	if r.Method == http.MethodPost {
		bot, call.Route = path.Dir(bot), path.Base(bot)
		_ = json.NewDecoder(r.Body).Decode(&call) // the sender may have been killed
	}
	if before := s.note(path.Base(path.Dir(bot)), call); before != nil && before(w, r, call) {
		return
	}
	lastTurn, _ := strconv.Atoi(path.Base(bot))
	fmt.Fprintf(w, `{"apiversion":"1","author":"ann","color":"#2a9d8f","move":%q}`, circle[step(call.Turn, lastTurn)])
}

var circle = [...]string{"up", "right", "down", "left"}

// step returns an index of circle.
func step(turn, lastTurn int) int {
	if turn == lastTurn {
		turn++ // the opposite of the move before
	}
	return turn % len(circle)
}

func (s *Stable) note(name string, call Call) Interceptor {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch call.Route {
	case "start":
		if s.playing[name] == nil {
			s.playing[name] = map[string]bool{}
		}
		s.playing[name][call.Game.ID], s.sources[call.Game.ID] = true, call.Game.Source
		s.mostAtOnce[name] = max(s.mostAtOnce[name], len(s.playing[name]))
	case "end":
		delete(s.playing[name], call.Game.ID)
	}
	return s.before
}
