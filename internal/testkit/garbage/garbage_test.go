package garbage

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

// screen counts the ticks that it is sent, and those of them with new food.
type screen struct{ ticks, meals int }

func (s *screen) Send(message []byte) bool {
	if bytes.HasPrefix(message, []byte(`{"turn":`)) {
		if s.ticks++; bytes.Contains(message, []byte(`"food"`)) {
			s.meals++
		}
	}
	return true
}

func (*screen) Close(live.Goodbye) {}

// watch plays for a while, with a key before each tick, and fails unless most ticks and most
// meals allocate nothing. The others have a crash, a start, or a buffer that has to grow.
func watch(t *testing.T, s *screen, tick time.Duration, press func()) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection empties the pools
	var all, clean screen
	for range 2000 {
		before := *s
		allocated := memtest.Allocated(func() {
			press()
			time.Sleep(tick)
			synctest.Wait()
		})
		if all.ticks, all.meals = all.ticks+s.ticks-before.ticks, all.meals+s.meals-before.meals; allocated == 0 {
			clean.ticks, clean.meals = clean.ticks+s.ticks-before.ticks, clean.meals+s.meals-before.meals
		}
	}
	if t.Logf("%+v of %+v allocate nothing", clean, all); all.meals < 10 || clean.ticks < all.ticks*3/4 || clean.meals < all.meals/2 {
		t.Fail()
	}
}

func TestASteadyTickOfARoomAllocatesNothing(t *testing.T) {
	for _, ruleset := range []string{"classic", "wrapped"} {
		synctest.Test(t, func(t *testing.T) {
			hub := room.NewHub(players.NewGate(nil), func(room.Finished, func(error)) error { return nil }, new(overload.Gauge), func(err error) { t.Error(err) })
			defer hub.Close()
			r, err := hub.Open(room.Friends, room.SettingsChange{Ruleset: &ruleset, Wrap: new(true), Size: new(26), TickMs: new(100), Wins: new(20)})
			if err != nil {
				t.Fatal(err)
			}
			var screens [2]screen
			var people []live.Presence
			for i := range screens {
				people = append(people, r.Join(live.Guest{Token: fmt.Sprint(i)}, &screens[i]))
			}
			people[0].Receive([]byte(`{"type":"start"}`))
			// They mow the board, row by row.
			east, south, turn := []byte(`{"type":"steer","dir":"e","turn":1}`), []byte(`{"type":"steer","dir":"s"}`), 0
			watch(t, &screens[0], 100*time.Millisecond, func() {
				for _, p := range people {
					if turn%26 == 0 {
						p.Receive(south)
					} else {
						p.Receive(east)
					}
				}
				turn++
			})
		})
	}
}

func TestASteadyTickOfAnArenaAllocatesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := arena.NewHub(arena.Terms{Side: 36, Places: 5, Bots: 4, Seed: 1}, func(arena.Score) {}, new(overload.Gauge), func(err error) { t.Error(err) })
		defer hub.Close(false)
		var s screen
		person := hub.Join(live.Guest{Token: "ann"}, 0, &s)
		key := []byte(`{"type":"steer","dir":"n"}`)
		watch(t, &s, 125*time.Millisecond, func() { person.Receive(key) })
	})
}
