package server

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/hostapi"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/visitor"
	"github.com/coil-arena/coil/internal/store"
)

func TestOnlyTheHostIsToldWhyTheServerIsNotReady(t *testing.T) {
	inPublic(t, Config{}, func(h host, _ *journal) {
		h.expect(h.ask("GET", "/readyz", ""), http.StatusOK, "ok")
		h.expect(h.as(hostToken, "GET /house/health", ""), http.StatusOK, `"ready":true`)
		_ = h.coil.config.Store.Close()
		time.Sleep(hostapi.CheckLasts)
		h.expect(h.ask("GET", "/healthz", ""), http.StatusOK, "ok")
		if got := h.ask("GET", "/readyz", ""); got.status != http.StatusServiceUnavailable || got.body != store.ErrFailing.Error()+"\n" {
			t.Errorf("got %d %s", got.status, got.body)
		}
		h.expect(h.as(hostToken, "GET /house/health", ""), http.StatusOK, "database is closed")
		h.expect(h.as("", "GET /house/health", ""), http.StatusForbidden, "")
	})
}

func TestAProxyMayLeaveThePortOutOfHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := new(journal)
		h := startOnPipes(t, Config{Origins: visitor.Origins{&url.URL{Scheme: "https", Host: "coil.example:8443"}}, Log: slog.New(slog.NewTextHandler(log, nil))})
		room := h.openRoom("", "Origin", "https://coil.example:8443")
		if !strings.HasPrefix(room.Link, "https://coil.example:8443/") {
			t.Errorf("the link is %s", room.Link)
		}
		for origin, want := range map[string]int{"https://coil.example:8443": http.StatusSwitchingProtocols, "https://coil.example:9000": http.StatusForbidden} {
			if _, got := h.tryDial(room.Code, "", http.Header{"Origin": {origin}}); got != want {
				t.Errorf("%s got %d", origin, got)
			}
		}
		if synctest.Wait(); !strings.Contains(log.String(), "origin=https://coil.example:9000 host=coil.example:8443") {
			t.Errorf("the log has %s", log)
		}
	})
}

func TestAStoredRoundsFaultsAreScrubbedByEveryRoute(t *testing.T) {
	h := startHost(t, Config{})
	text := strings.Replace(wallGame, `"kind":"timeout","message":"timed out"`, `"kind":"bad status","status":404,"message":"Cannot POST /move?key=hidden"`, 1)
	round := &store.Game{Lines: []byte(text), Summary: store.Summary{ID: "old", Kind: store.Round, EndedAt: time.Now()}}
	if err := h.coil.config.Store.Save(t.Context(), round); err != nil {
		t.Fatal(err)
	}
	const game = api.SnakePath + "/games/old"
	h.ask("POST", game+"/review", "")
	packed := h.ask("GET", game+"/export?format=coil", "")
	for _, got := range []answer{
		h.ask("GET", game+"/record", ""), h.ask("GET", game+"/turns/1?seat=1", ""), h.ask("GET", "/games/old/frames", ""),
		h.poll(game+"/review", `"done"`), h.ask("GET", h.bring(packed.body)+"/record", ""),
	} {
		if strings.Contains(got.body, "hidden") || !strings.Contains(got.body, "answered with status 404") {
			t.Errorf("%s: %s", got.path, got.body)
		}
	}
	h.expect(h.ask("GET", h.bring(text)+"/record", ""), http.StatusOK, "key=hidden")
}

func TestAnErrorListsAFewCauses(t *testing.T) {
	h := startLeague(t)
	for items, want := range map[int]string{1000: "more causes are left out", 400_000: "has too many items"} {
		got := h.as("", "POST /games", `{"bots":[%s1]}`, strings.Repeat("1,", items))
		if h.expect(got, http.StatusBadRequest, want); len(got.body) > 1000 {
			t.Errorf("%d items got %d bytes", items, len(got.body))
		}
	}
	hazards := strings.Repeat(`{"x":0,"y":0},`, 2000) + `{"x":0,"y":0}`
	h.expect(h.as("", "POST /games", `{"bots":["simple"],"position":{"board":{"width":19,"height":19,"hazards":[%s],"snakes":[{"id":"a","health":9,"body":[{"x":1,"y":1}]}]}}}`, hazards),
		http.StatusAccepted, "")
}

func TestTheHostSeesWhoQueuedAGameAndCancelsIt(t *testing.T) {
	h := startLeagueWith(t, 0)
	guest := h.from("192.0.2.1") // no proxy is trusted, so it has this computer's address, with limits
	id := guest.as("", "POST /games", `{"bots":["simple"]}`).field("id")
	guest.as("", "POST /games", `{"bots":["random"]}`)
	for _, route := range []string{"GET /queue", "DELETE /queue?address=127.0.0.1", "DELETE /games/" + id} {
		h.expect(guest.as("", route, ""), http.StatusForbidden, "")
	}
	h.expect(h.as(hostToken, "GET /queue", ""), http.StatusOK, `"address":"127.0.0.1"}],"total":2`)
	h.expect(h.as(hostToken, "DELETE /games/"+id, ""), http.StatusNoContent, "")
	h.expect(h.as("", "GET /games/"+id, ""), http.StatusOK, "the host cancelled it")
	h.expect(h.as(hostToken, "DELETE /queue?address=127.0.0.1", ""), http.StatusNoContent, "")
	h.expect(h.as(hostToken, "GET /queue", ""), http.StatusOK, `"total":0`)

	var list struct{ People []moderation.Person }
	_ = json.Unmarshal([]byte(h.as(hostToken, "GET /house/people", "").body), &list)
	if len(list.People) != 1 || list.People[0].Place != "league" {
		t.Fatalf("got %+v", list)
	}
	h.expect(h.as(hostToken, "POST /house/bans", `{"person":%d}`, list.People[0].ID), http.StatusBadRequest, "only their address")
}

func TestAPersonIsWhereTheyStillAreAndTheirIDIsNobodysAfterARestart(t *testing.T) {
	var before int64
	for range 2 {
		h := startHost(t, Config{HostToken: hostToken})
		join := func(mode string) player {
			p, _ := h.tryDial(h.openRoom(fmt.Sprintf(`{"mode":%q}`, mode)).Code, "name=Ann", http.Header{"Cookie": {annsCookie}})
			p.await(`"type":"snapshot"`)
			return p
		}
		join("friends")
		_ = join("solo").CloseNow()
		for h.coil.Players() > 1 {
			time.Sleep(time.Millisecond)
		}
		ann := h.coil.moderator.People(t.Context(), "Ann")[0]
		if ann.Place != "friends" || !ann.Present {
			t.Errorf("got %+v", ann)
		}
		if before != 0 {
			h.expect(h.as(hostToken, "POST /house/bans", `{"person":%d}`, before), http.StatusBadRequest, "no longer listed")
		}
		before = ann.ID
	}
}

func TestTheBoardViewerIsSentTurnsFromZero(t *testing.T) {
	h := startHost(t, Config{})
	late := strings.NewReplacer(`"ruleset"`, `"firstTurn":80,"ruleset"`, `"turn":2`, `"turn":82`).Replace(wallGame)
	conn, _, err := websocket.Dial(t.Context(), h.url+strings.TrimPrefix(h.bring(late), api.SnakePath)+"/events", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow()
	viewer := player{Conn: conn, host: h}
	viewer.await(`"Data":{"Turn":0,`)
	viewer.await(`"Cause":"wall-collision","Turn":2,`)
}
