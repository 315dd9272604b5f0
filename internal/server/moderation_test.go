package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/hostapi"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/moderation"
)

func (h host) person(search string) moderation.Person {
	h.Helper()
	synctest.Wait()
	var list hostapi.PeopleList
	if got := h.as(hostToken, "GET /house/people?search="+search, ""); json.Unmarshal([]byte(got.body), &list) != nil || list.Total != 1 {
		h.Fatalf("got %s", got.body)
	}
	return list.People[0]
}

func TestOnlyTheHostKeepsOrder(t *testing.T) {
	h := startHost(t, Config{})
	for _, route := range []string{"GET /house", "PATCH /house", "GET /house/people", "POST /house/bans", "DELETE /house/bans/1", "DELETE /games/g"} {
		h.expect(h.as("a guess", route, `{"chat":false}`), http.StatusForbidden, "only the host")
	}
}

func TestTheHostDeletesAGame(t *testing.T) {
	h := startHost(t, Config{HostToken: hostToken})
	game := strings.TrimPrefix(h.bring(wallGame), api.SnakePath)
	h.expect(h.as(hostToken, "DELETE "+game, ""), http.StatusNoContent, "")
	h.expect(h.as(hostToken, "DELETE "+game, ""), http.StatusNotFound, "there is no game")
	h.expect(h.as("", "GET "+game+"/record", ""), http.StatusNotFound, "there is no game")
}

func TestClosedEntryAlsoStopsStrangersQueueingGames(t *testing.T) {
	h := startLeagueWith(t, 0)
	h.expect(h.as(hostToken, "PATCH /league", `{"entry":"closed"}`), http.StatusOK, "")
	owner := h.as(hostToken, "POST /bots", `{"name":"Ann","url":"simple"}`).field("token")
	for token, want := range map[string]int{"": http.StatusForbidden, "a guess": http.StatusForbidden, owner: http.StatusAccepted, hostToken: http.StatusAccepted} {
		h.expect(h.as(token, "POST /games", `{"bots":["simple","random"]}`), want, "")
	}
}

func TestABanOfABrowserSparesItsNeighbours(t *testing.T) {
	inPublic(t, Config{}, func(h host, _ *journal) {
		code := h.openRoom("").Code
		ann, mal := h.dial(code, "Ann"), h.dial(code, "Mal")
		mal.send(`{"type":"chat","text":"something vile"}`)
		ann.await("vile")
		found := h.person("VILE")
		if found.Name != "Mal" || found.Address != "192.0.2.1" || found.Sharing != 1 || !found.Present {
			h.Errorf("got %+v", found)
		}

		h.expect(h.as(hostToken, "POST /house/bans", `{"person":%d}`, found.ID), http.StatusCreated, `"name":"Mal"`)
		mal.await(`"code":"banned"`)
		ann.await(`{"type":"erase","player":2}`)
		h.expect(h.ask("GET", "/", "", "Cookie", mal.cookie), http.StatusForbidden, "<h1>Banned")
		h.expect(h.ask("POST", liveapi.RoomsPath, "", "Cookie", mal.cookie), http.StatusForbidden, "has banned you")
		h.expect(h.ask("GET", "/", "", "Cookie", ann.cookie), http.StatusOK, "")
		for _, place := range []string{code, "../arena"} {
			again, _ := h.from("192.0.2.9").tryDial(place, "", http.Header{"Cookie": {mal.cookie}})
			again.await(`"code":"banned"`)
		}

		h.expect(h.as(hostToken, "DELETE /house/bans/1", ""), http.StatusNoContent, "")
		h.expect(h.as(hostToken, "DELETE /house/bans/1", ""), http.StatusNotFound, "no ban 1")
		h.expect(h.ask("GET", "/", "", "Cookie", mal.cookie), http.StatusOK, "")
	})
}

func TestABanOfAnAddressReachesOneWhoLeftAndSparesTheHost(t *testing.T) {
	inPublic(t, Config{}, func(h host, _ *journal) {
		const toArena = "../arena"
		mal, twin, ann := h.dial(toArena, "Mal"), h.dial(toArena, "Twin"), h.from("192.0.2.2").dial(toArena, "Ann")
		boss, _ := h.tryDial(toArena, "name=Boss", http.Header{"Authorization": {"Bearer " + hostToken}})
		mal.send(`{"type":"chat","text":"something vile"}`)
		mal.send(`{"type":"leave"}`)
		mal.drain()

		h.expect(h.as(hostToken, "POST /house/bans", `{"person":%d,"withAddress":true}`, h.person("Mal").ID), http.StatusCreated, `"addresses":"192.0.2.1"`)
		twin.await(`"code":"banned"`)
		ann.await(`{"type":"erase","player":1}`)
		boss.send(`{"type":"chat","text":"still here"}`)
		ann.await("still here")
		h.expect(h.ask("GET", "/", ""), http.StatusForbidden, "<h1>Banned")
		h.expect(h.ask("GET", "/healthz", ""), http.StatusOK, "")

		people := h.coil.moderator.People(h.Context(), "")
		hostsID := people[slices.IndexFunc(people, func(p moderation.Person) bool { return p.Host })].ID
		for body, want := range map[string]string{
			`{}`: "either a person or addresses", `{"person":99}`: "no longer listed", fmt.Sprintf(`{"person":%d}`, hostsID): "that is the host",
			`{"addresses":"the school"}`: "is not an address", `{"addresses":"127.0.0.1"}`: "--trusted-proxy",
		} {
			h.expect(h.as(hostToken, "POST /house/bans", "%s", body), http.StatusBadRequest, want)
		}
	})
}

func TestChatIsSwitchedOffOnEveryServerOfADatabase(t *testing.T) {
	inPublic(t, Config{}, func(h host, _ *journal) {
		config := h.coil.config
		config.Gauge = nil
		other := startOnPipes(h.TB.(*testing.T), config)
		code := other.openRoom("").Code
		ann, bob := h.dial(h.openRoom("").Code, "Ann"), other.dial(code, "Bob")
		h.expect(h.as(hostToken, "PATCH /house", `{"chat":false}`), http.StatusOK, `"chat":false`)
		const off = `{"type":"rules","chat":false}`
		ann.await(off)
		go ann.drain()
		began := time.Now()
		if bob.await(off); time.Since(began) > 10*time.Second {
			h.Errorf("the other server took %v", time.Since(began))
		}
		cy := other.dial(code, "Cy")
		cy.await(off)
		cy.send(`{"type":"chat","text":"hello"}`)
		cy.await("the host has switched chat off")

		other.expect(other.as(hostToken, "PATCH /house", `{"chat":true}`), http.StatusOK, `"chat":true`)
		cy.send(`{"type":"chat","text":"at last"}`)
		bob.await("at last")
	})
}

func TestNoChatCannotBeSwitchedOn(t *testing.T) {
	h := startHost(t, Config{NoChat: true, HostToken: hostToken})
	h.expect(h.as(hostToken, "PATCH /house", `{"chat":true}`), http.StatusConflict, "--no-chat")
	h.dial(h.openRoom("").Code, "Ann").await(`{"type":"rules","chat":false}`)
}
