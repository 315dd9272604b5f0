package server

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
)

func TestAFullServerTurnsAwayOnlyNewcomers(t *testing.T) {
	h := startHost(t, Config{MaxPlayers: 2, HostToken: hostToken, Arena: arena.Terms{Side: 240, Places: 9}})
	code := h.openRoom("").Code
	const toArena = "../arena"
	ann, bob := h.dial(code, "Ann"), h.dial(toArena, "Bob")

	refusal := h.ask("POST", liveapi.RoomsPath, "")
	if refusal.status != http.StatusServiceUnavailable || refusal.header.Get("Retry-After") == "" || !strings.Contains(refusal.body, "try again") {
		t.Errorf("opening a room got %+v", refusal)
	}
	for place, resident := range map[string]player{code: ann, toArena: bob} {
		newcomer, _ := h.tryDial(place, "", nil)
		newcomer.await(`"code":"busy"`)
		newcomer.awaitClose(websocket.StatusNormalClosure, "try again")

		again, _ := h.tryDial(place, "", http.Header{"Cookie": {resident.cookie}})
		again.await(`"you":1`)
	}
	const counted = `coil_refusals_total{limit="players",scope="overall"} 3`
	for began := time.Now(); !strings.Contains(h.ask("GET", "/metrics", "", "Authorization", "Bearer "+hostToken).body, counted); {
		if time.Since(began) > time.Minute {
			t.Fatal("the refusals were not counted")
		}
	}
}
