package server

import (
	"bytes"
	"encoding/json"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(pgtest.Stopping{M: m}) }

// host is a server under test, with a client for it.
type host struct {
	testing.TB
	coil   *Server
	url    string
	client *http.Client
}

func newServer(t testing.TB, config Config) *Server {
	t.Helper()
	if config.Store == nil {
		memory, err := store.OpenMemory(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = memory.Close() })
		config.Store = memory
	}
	coil, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(coil.Close)
	return coil
}

func startHost(t testing.TB, config Config) host {
	t.Helper()
	coil := newServer(t, config)
	web := httptest.NewServer(coil)
	t.Cleanup(web.Close)
	return host{TB: t, coil: coil, url: web.URL, client: web.Client()}
}

type answer struct {
	status int
	header http.Header
	body   string
	path   string // after redirects
}

// ask sends a request, with headers given as names and values in turn.
func (h host) ask(method, path, body string, headers ...string) answer {
	h.Helper()
	request, err := http.NewRequestWithContext(h.Context(), method, h.url+path, strings.NewReader(body))
	if err != nil {
		h.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := h.client.Do(request)
	if err != nil {
		h.Fatal(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		h.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(content), response.Request.URL.Path}
}

func (h host) expect(got answer, status int, text string) {
	h.Helper()
	if got.status != status || !strings.Contains(got.body, text) {
		h.Errorf("%s: got %d %.300q, want %d with %q", got.path, got.status, got.body, status, text)
	}
}

func (h host) openRoom(body string, headers ...string) liveapi.RoomInfo {
	h.Helper()
	got := h.ask("POST", "/api/v1/snake/rooms", body, headers...)
	var info liveapi.RoomInfo
	if err := json.Unmarshal([]byte(got.body), &info); err != nil || got.status != http.StatusCreated {
		h.Fatalf("got %d %s", got.status, got.body)
	}
	return info
}

func TestPages(t *testing.T) {
	h := startHost(t, Config{})
	code := h.openRoom("").Code
	for path, want := range map[string]struct {
		status int
		text   string
	}{
		"/healthz":                     {200, "ok"},
		"/":                            {200, `href="/play/solo"`},
		"/play/solo":                   {200, `id="board"`},
		"/r/" + strings.ToLower(code):  {200, `id="board"`},
		"/r/" + code + "/":             {200, `id="board"`},
		"/r/NOSUCH":                    {404, "Room not found"},
		"/r/NOSUCH/qr.png":             {404, "no room"},
		"/join?code=":                  {404, "Room not found"},
		"/join?code=..":                {404, "Room not found"},
		"/join?code=%3Fx%3D1":          {404, "Room not found"},
		"/play/chess":                  {404, "Page not found"},
		"/static/room/room.html":       {404, "not found"},
		"/games":                       {200, "High scores"},
		"/watch/nosuch":                {404, "Game not found"},
		"/host":                        {200, "Keep order"},
		"/tictactoe":                   {200, "Tic-tac-toe"},
		"/api/v1/nothing":              {404, `"detail":"there is no such route`},
		"/api/v1/openapi.json":         {200, `"openRoom"`},
		"/api/v1/snake/rooms/" + code:  {200, `"mode":"friends"`},
		"/api/v1/snake/rooms/X":        {404, `there is no room \"X\"`},
		"/api/v1/snake/rooms/X/socket": {404, `there is no room "X"`},
	} {
		h.expect(h.ask("GET", path, ""), want.status, want.text)
	}
}

func TestWithoutALeagueEveryLinkLeadsSomewhere(t *testing.T) {
	h := startHost(t, Config{})
	link := regexp.MustCompile(`href="(/[^"#]*)`)
	seen := map[string]bool{}
	var follow func(path string)
	follow = func(path string) {
		if seen[path] {
			return
		}
		seen[path] = true
		page := h.ask("GET", path, "")
		h.expect(page, http.StatusOK, "")
		for _, found := range link.FindAllStringSubmatch(page.body, -1) {
			follow(found[1])
		}
	}
	follow("/")
	if !seen["/host"] {
		t.Errorf("no link led to /host, only to %v", seen)
	}
}

func TestACodeIsReadAsPeopleTypeIt(t *testing.T) {
	h := startHost(t, Config{})
	info := h.openRoom("")
	for _, typed := range []string{"+" + strings.ToLower(info.Code), info.Code[:3] + "-+" + info.Code[3:], info.Link} {
		if got := h.ask("GET", "/join?code="+typed, ""); got.path != "/r/"+info.Code {
			t.Errorf("%q led to %s", typed, got.path)
		}
	}
}

func TestStaticFilesAreTypedPackedAndRevalidated(t *testing.T) {
	h := startHost(t, Config{})
	const path = "/static/room/model/room.js"
	plain := h.ask("GET", path, "", "Accept-Encoding", "identity")
	packed := h.ask("GET", path, "", "Accept-Encoding", "gzip")
	h.expect(plain, 200, "export class Room")
	if kind := plain.header.Get("Content-Type"); kind != "text/javascript; charset=utf-8" {
		t.Errorf("Content-Type is %q", kind)
	}
	if packed.header.Get("Content-Encoding") != "gzip" || len(packed.body) >= len(plain.body) {
		t.Errorf("%d bytes packed to %d", len(plain.body), len(packed.body))
	}
	h.expect(h.ask("GET", path, "", "If-None-Match", plain.header.Get("ETag")), http.StatusNotModified, "")
}

func TestABadRequestForARoomNamesItsCause(t *testing.T) {
	h := startHost(t, Config{})
	for body, want := range map[string]string{
		`{"mode":"chess"}`:          "friends, bots, solo",
		`{"settings":{"size":999}}`: "size is 999, but must be 0 or from 6 to 48",
		`{"settings":{"sise":9}}`:   "body.settings.sise",
		`{`:                         "unexpected end of JSON input",
	} {
		h.expect(h.ask("POST", "/api/v1/snake/rooms", body), http.StatusBadRequest, want)
	}
	h.expect(h.ask("POST", "/api/v1/snake/rooms", "{}", "Origin", "http://elsewhere.example"), http.StatusForbidden, "cross-origin")
}

func TestAnInvitationLeadsWhereFriendsCanFollow(t *testing.T) {
	// The names are only sent as headers; every request goes to the test's own server.
	h := startHost(t, Config{LANOrigin: "http://lan.example:8080"})
	for want, headers := range map[string][]string{
		"http://lan.example:8080/r/": nil,
		"http://coil.lan/r/":         {"Host", "coil.lan"},
		"https://coil.lan/r/":        {"Host", "coil.lan", "X-Forwarded-Proto", "https"},
	} {
		info := h.openRoom("", headers...)
		if info.Link != want+info.Code {
			t.Errorf("got %s, want %s", info.Link, want+info.Code)
		}
		if _, err := png.Decode(bytes.NewBufferString(h.ask("GET", "/r/"+info.Code+"/qr.png", "").body)); err != nil {
			t.Error(err)
		}
	}
}
