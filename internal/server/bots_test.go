package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/server/identity"
)

func TestBuiltInBotsAreServed(t *testing.T) {
	h := startHost(t, Config{})
	const cornered = `{"you":{"id":"a"},"board":{"width":2,"height":2,"snakes":[{"id":"a","health":9,"body":[{"x":0,"y":1},{"x":1,"y":1},{"x":1,"y":1}]}]}}`
	for _, base := range []string{"/bots/random", "/bots/simple", "/bots/expert"} {
		h.expect(h.ask("GET", base, ""), http.StatusOK, `"apiversion":"1"`)
		h.expect(h.ask("GET", base+"/", ""), http.StatusOK, `"apiversion":"1"`)
		h.expect(h.ask("POST", base+"/move", cornered), http.StatusOK, `{"move":"down"}`)
	}
	h.expect(h.ask("GET", "/bots/nosuch/", ""), http.StatusNotFound, "")
}

func TestOnlyTheHostSeatsABotAtALoopbackAddress(t *testing.T) {
	h := startHost(t, Config{HostToken: "a b;c"})
	h.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	h.expect(h.ask("GET", "/host?token=wrong", ""), http.StatusForbidden, "Not the host")
	cookie, _, _ := strings.Cut(h.ask("GET", h.coil.HostPath(), "").header.Get("Set-Cookie"), ";")

	const seated, refused = `"bot":"url"`, "only the host may use a bot at a private or local address"
	for _, c := range []struct{ header, value, want string }{
		{"Cookie", cookie, seated},
		{"Authorization", "Bearer a b;c", seated},
		{"Authorization", "Bearer wrong", refused},
		{"Cookie", identity.HostCookie + "=", refused},
	} {
		code := h.openRoom("").Code
		s, _ := h.tryDial(code, "", http.Header{c.header: {c.value}})
		s.send(`{"type":"bot","bot":"` + strings.Replace(h.url, "127.0.0.1", "localhost", 1) + `/bots/simple?key=secret"}`)
		if message := s.await(`"bot"`); !strings.Contains(message, c.want) || strings.Contains(message, "secret") {
			t.Errorf("%+v: got %s", c, message)
		}
	}
}
