package load

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/testkit/memtest"
)

// A server that is not Coil may send anything. A player then gives up or plays on, with whole snakes.
func FuzzServerMessages(f *testing.F) {
	f.Add(`{"board":{"food":[[1,1]],"snakes":[{"player":1,"body":[[3,3],[3,4]]},{"player":2,"body":[[9,9]]}]}}
{"turn":1,"moves":"Nw","food":[[4,4]],"out":[{"player":2}]}`)
	f.Add(`{"turn":1,"view":[0,0,60,60],"snakes":[{"id":8,"player":1,"head":[5,5],"body":"een"}],"food":[[2,2]]}
{"turn":2,"moves":"w","gone":[3],"cleared":[[2,2]]}`)

	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		for err == nil {
			_, _, err = conn.Read(r.Context())
		}
	}))
	defer web.Close()
	conn, _, err := websocket.Dial(f.Context(), web.URL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		f.Fatal(err)
	}
	defer conn.CloseNow()

	f.Fuzz(func(t *testing.T, messages string) {
		defer memtest.Watch(t, strings.Count(messages, "\n")<<23, len(messages))() // a line may start a board
		p := &player{crowd: new(crowd), conn: conn}
		inRoom, inArena := &roomMind{table: &table{schedule: p.crowd.tally.newSchedule(roomTick)}, id: 1}, &arenaMind{id: 1}
		var roomErr, arenaErr error
		for message := range strings.Lines(messages) {
			if rest, isTick := strings.CutPrefix(message, `{"turn":`); roomErr == nil && isTick {
				roomErr = inRoom.tick(p, leadingNumber([]byte(rest)), []byte(message))
			} else if roomErr == nil {
				roomErr = inRoom.hear(p, "board", []byte(message))
			}
			if tick := new(arenaTick); arenaErr == nil && json.Unmarshal([]byte(message), tick) == nil {
				if arenaErr = inArena.apply(tick); arenaErr == nil {
					inArena.board.survey(inArena.view)
					inArena.board.steer(p, 1)
				}
			}
		}
		for _, s := range append(inRoom.table.board.snakes, inArena.board.snakes...) {
			if s.body != nil && len(s.body) == 0 {
				t.Errorf("snake %d has no head", s.player)
			}
		}
	})
}
