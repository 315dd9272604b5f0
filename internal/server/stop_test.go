package server

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
)

func TestADrainWaitsForRoundsButNoLongerThanItsBound(t *testing.T) {
	for settings, want := range map[string]time.Duration{
		`{"size":48,"tickMs":100,"wrap":true,"roundSeconds":5}`: 5*time.Second + liveapi.LastLook,
		`{"size":48,"tickMs":100,"wrap":true,"roundSeconds":0}`: 20 * time.Second,
	} {
		inPublic(t, Config{}, func(h host, _ *journal) {
			code := h.openRoom(`{"mode":"solo","settings":` + settings + `}`).Code
			ann, bob := h.dial(code, "Ann"), h.dial("../arena", "Bob")
			ann.await(`{"turn":1,`)
			began, took := time.Now(), make(chan time.Duration, 1)
			go func() {
				h.coil.Drain(h.Context(), 20*time.Second)
				took <- time.Since(began)
				h.coil.Close()
			}()
			ann.await(`{"type":"stopping","seconds":20}`)
			h.expect(h.ask("GET", "/healthz", ""), http.StatusServiceUnavailable, "stopping")
			h.expect(h.ask("POST", liveapi.RoomsPath, ""), http.StatusServiceUnavailable, "being stopped")
			go func() {
				bob.await(`"code":"shutdown"`)
				bob.drain()
			}()
			ann.await(`"code":"shutdown"`)
			ann.drain()
			if got := <-took; (got - want).Abs() > 200*time.Millisecond {
				h.Errorf("it took %v, want %v", got, want)
			}
			synctest.Wait()

			next := startOnPipes(h.TB.(*testing.T), h.coil.config)
			next.expect(next.ask("GET", api.SnakePath+"/games", ""), http.StatusOK, `"Ann"`)
			back, _ := next.tryDial(strings.ToLower(code), "", http.Header{"Cookie": {ann.cookie}})
			if snapshot := back.await("snapshot"); !strings.Contains(snapshot, `"restored":true`) || !strings.Contains(snapshot, `"size":48`) {
				h.Errorf("got %s", snapshot)
			}
		})
	}
}

func TestALostRoomIsReopenedOnceUnderItsCode(t *testing.T) {
	h := startHost(t, Config{})
	h.expect(h.as("", "PUT /rooms/bcdfghjkmn", `{"mode":"bots"}`), http.StatusOK, `"code":"BCDFGHJKMN","mode":"bots"`)
	h.expect(h.as("", "PUT /rooms/BCDFGHJKMN", `{"mode":"solo"}`), http.StatusOK, `"mode":"bots"`)
	h.expect(h.as("", "PUT /rooms/EASY", `{}`), http.StatusBadRequest, "is not a room's code")
}
