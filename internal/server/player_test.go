package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/puzzles"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/identity"
)

// asGuest sends a request such as "GET /profile" with a cookie.
func (h host) asGuest(cookie, route, body string) answer {
	h.Helper()
	method, path, _ := strings.Cut(route, " ")
	return h.ask(method, api.SnakePath+path, body, "Cookie", cookie)
}

const phonesCookie = identity.GuestCookie + "=a-phones-own-cookie"

func TestAProfileMovesByItsLinkUntilThatIsReplaced(t *testing.T) {
	h := startLeague(t)
	h.expect(h.asGuest(annsCookie, "PATCH /profile", `{"name":" Ann ","color":3}`), http.StatusOK, `"name":"Ann","color":3`)
	h.expect(h.asGuest(annsCookie, "PATCH /profile", `{"wear":"halo"}`), http.StatusBadRequest, "nothing that you have earned")
	h.expect(h.asGuest("", "PATCH /profile", `{"name":"Eve"}`), http.StatusBadRequest, "cookie")

	bot := h.as(hostToken, "POST /bots", `{"name":"Fern","url":"simple"}`)
	path := "/bots/" + bot.field("id")
	h.expect(h.asGuest(annsCookie, "PUT "+path+"/owner", ""), http.StatusForbidden, "secret link")
	h.expect(h.ask("PUT", api.SnakePath+path+"/owner", "", "Cookie", annsCookie, "Authorization", "Bearer "+bot.field("token")), http.StatusNoContent, "")

	_, secret, _ := strings.Cut(h.asGuest(annsCookie, "POST /profile/link", "").field("link"), "/you#")
	adopt := func() answer { return h.asGuest(phonesCookie, "PUT /profile", fmt.Sprintf(`{"secret":%q}`, secret)) }
	cookieOf := func(a answer) string { return strings.Split(a.header.Get("Set-Cookie"), ";")[0] }
	phone := cookieOf(adopt())
	h.expect(h.asGuest(phone, "GET /profile/export", ""), http.StatusOK, `"name": "Fern"`)
	h.expect(h.asGuest(phone, "PATCH "+path, `{"paused":true}`), http.StatusOK, "paused")

	fresh := cookieOf(h.asGuest(annsCookie, "PUT /profile/link", ""))
	h.asGuest(phone, "PATCH /profile", `{"name":"Eve"}`)
	h.expect(adopt(), http.StatusForbidden, "has been replaced")
	shutOut := h.asGuest(phone, "GET /profile", "")
	if h.expect(shutOut, http.StatusOK, `"name":""`); cookieOf(shutOut) == "" {
		t.Error("the phone keeps the old secret")
	}
	h.expect(h.asGuest(phone, "PATCH "+path, `{"paused":false}`), http.StatusForbidden, "")
	h.expect(h.asGuest(fresh, "DELETE "+path+"/owner", ""), http.StatusNoContent, "")
	h.expect(h.asGuest(fresh, "PATCH "+path, `{"paused":false}`), http.StatusForbidden, "")

	h.expect(h.asGuest(fresh, "GET /profile", ""), http.StatusOK, `"name":"Ann"`)
	h.expect(h.asGuest(fresh, "DELETE /profile", ""), http.StatusNoContent, "")
	h.expect(h.asGuest(fresh, "GET /profile", ""), http.StatusOK, `"name":""`)
}

func TestOnlyAFirstUnaidedTryAtAPuzzleRaisesARating(t *testing.T) {
	h := startHost(t, Config{})
	solve := func(p puzzles.Puzzle) answer {
		var names []string
		for _, move := range p.Finish(nil) {
			names = append(names, battlesnake.MoveName(move))
		}
		moves, _ := json.Marshal(names)
		return h.asGuest(annsCookie, "POST /puzzles/"+p.ID+"/tries", `{"moves":`+string(moves)+`}`)
	}
	for _, p := range puzzles.All()[:5] {
		h.expect(solve(p), http.StatusOK, `"status":"solved"`)
	}
	rating := h.asGuest(annsCookie, "GET /profile", "").field("puzzleRating")
	h.expect(solve(puzzles.All()[0]), http.StatusOK, `"rating":`+rating+`,"solved":5`)
	h.expect(h.asGuest(annsCookie, "PATCH /profile", `{"wear":"glasses"}`), http.StatusOK, `"wear":"glasses"`)

	hinted := puzzles.All()[5]
	h.expect(h.asGuest(annsCookie, "POST /puzzles/"+hinted.ID+"/tries", `{"moves":[],"help":"hint"}`), http.StatusOK, `"hint":"`)
	if got := solve(hinted); !strings.Contains(got.body, `"solved":5`) || strings.Contains(got.body, `"rating":`+rating) {
		t.Errorf("after a hint, from %s: %s", rating, got.body)
	}
	h.expect(h.asGuest(annsCookie, "GET /puzzles/none", ""), http.StatusNotFound, "no puzzle")

	code := h.openRoom("").Code
	ann, _ := h.tryDial(code, "dressed=1", http.Header{"Cookie": {annsCookie}})
	ann.await(`"wear":"glasses"`)
	h.expect(h.ask("GET", api.SnakePath+"/online", ""), http.StatusOK, `{"players":1,"arena":0}`)
}

func TestALinkUnfoldsWithATitleAndAPictureAndNamesStayText(t *testing.T) {
	h := startHost(t, Config{})
	ann := h.dial(h.openRoom(`{"mode":"solo","settings":{"size":8,"tickMs":20,"twists":["poison"]}}`).Code, "%22%3E%3Cb%3E")
	ann.send(`{"type":"steer","dir":"forward"}`)
	var message struct{ Saved struct{ Game string } }
	if err := json.Unmarshal([]byte(ann.await(`"type":"saved"`)), &message); err != nil {
		t.Fatal(err)
	}
	id := message.Saved.Game
	picture := api.SnakePath + "/games/" + id + "/export?format=png"
	for path, want := range map[string]string{
		"/":                               `og:image" content="` + h.url + `/static/shared/preview.png"`,
		"/play/daily":                     `og:title" content="Today’s snake challenge: `,
		"/watch/" + id:                    `og:title" content="&#34;&gt;&lt;b&gt; scored `,
		"/play/solo?ghost=" + id:          `og:image" content="` + h.url + picture,
		picture:                           "\x89PNG",
		"/static/shared/preview.png":      "\x89PNG",
		"/static/shared/coil.webmanifest": `"standalone"`,
	} {
		h.expect(h.ask("GET", path, ""), http.StatusOK, want)
	}
}
