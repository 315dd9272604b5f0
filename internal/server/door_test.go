package server

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/testkit/livetest"
)

func TestAFullServerTurnsAwayOnlyNewcomers(t *testing.T) {
	h := startHost(t, Config{MaxPlayers: 2, HostToken: hostToken, Arena: arena.Terms{Side: 240, Places: 9}})
	code := h.openRoom("").Code
	const toArena = "../arena"
	ann, bob := h.dial(code, "Ann"), h.dial(toArena, "Bob")

	refusal := h.ask("POST", roomsPath, "")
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

func TestTheDoorClosesWhileTicksAreLateUnlessFewAreIn(t *testing.T) {
	var gauge overload.Gauge
	d := newDoor(1000, &gauge)
	relieve := livetest.Overload(&gauge)
	for d.open() {
		d.enter()
	}
	if inside := d.inside.Load(); inside != alwaysLetIn || !d.enter() {
		t.Errorf("it closed at %d, or kept a friend out of an open room", inside)
	}
	if relieve(); !d.open() {
		t.Error("it stays closed")
	}
}

func TestACrowdIsLetInAtAPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDoor(1_000_000, new(overload.Gauge))
		rush := func() (entered int) {
			for ; d.open(); entered++ {
				d.enter()
			}
			return entered
		}
		first := rush()
		time.Sleep(time.Second)
		if later := rush(); first != d.pace.Burst() || later != int(d.pace.Limit()) {
			t.Errorf("%d came at once, and %d a second later", first, later)
		}
	})
}
