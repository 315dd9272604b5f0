package server

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/server/api/tictactoeapi"
)

const (
	xToWin     = "m=0x&m=3o&m=1x&m=4o"
	winningFor = `{"move":"2x","cell":2,"x":2,"y":0,"symbol":"x","board":"xxxoo....","status":"x_won"}` + "\n"
)

// expectExactly also checks that any origin may read the answer.
func (h host) expectExactly(got answer, status int, contentType, body string) {
	h.Helper()
	kind, _, _ := strings.Cut(got.header.Get("Content-Type"), ";")
	if got.status != status || kind != contentType || got.body != body || got.header.Get("Access-Control-Allow-Origin") != "*" {
		h.Errorf("%s: got %d %q with %v, want %d %s %q", got.path, got.status, got.body, got.header, status, contentType, body)
	}
}

func TestHelloWorldIsNeverQuoted(t *testing.T) {
	h := startHost(t, Config{})
	for _, accept := range []string{"", "*/*", "text/plain", "application/json"} {
		h.expectExactly(h.ask("GET", "/api/v1/game/HelloWorld", "", "Accept", accept), 200, "text/plain", "hello world")
	}
}

func TestEveryWayToWriteAGameGetsTheSameMove(t *testing.T) {
	h := startHost(t, Config{})
	for _, request := range []string{
		"/api/v1/game/ExpertMove?" + xToWin,
		"/api/v1/game/SimpleMove?" + xToWin,
		"/api/v1/game/expertmove/?" + xToWin,
		"/API/V1/Game/EXPERTMOVE?" + xToWin,
		"/api/v1/game/ExpertMove?m=0X,3O&m=1x%2C4o,",
		"/api/v1/game/ExpertMove?m=+0x%20&m=3o,+1x&m=%094o",
		"/api/v1/game/ExpertMove?m=&m=0x&m&m=3o&&m=+&m=1x&m=4o",
		"/api/v1/game/ExpertMove?m=0x&M=3o&m[]=1x&m%5B3%5D=4o&_=1700000000&seed=",
	} {
		h.expectExactly(h.ask("GET", request, ""), 200, "application/json", winningFor)
	}
}

func TestAcceptChoosesPlainText(t *testing.T) {
	h := startHost(t, Config{})
	ask := func(accept string) answer {
		return h.ask("GET", "/api/v1/game/ExpertMove?"+xToWin, "", "Accept", accept)
	}
	for _, accept := range []string{"text/plain", "Text/Plain; charset=utf-8", "application/json;q=0.5, text/plain"} {
		h.expectExactly(ask(accept), 200, "text/plain", "2x")
	}
	for _, accept := range []string{"*/*", "application/json, text/plain, */*", "text/html,*/*;q=0.8", "text/plain;q=0", "application/cbor"} {
		h.expectExactly(ask(accept), 200, "application/json", winningFor)
	}
}

func TestASeedRepeatsTheChoiceAndNoSeedVariesIt(t *testing.T) {
	h := startHost(t, Config{})
	distinct := func(route string, query func(int) string) int {
		seen := map[string]bool{}
		for i := range 40 {
			got := h.ask("GET", "/api/v1/game/"+route+query(i), "", "Accept", "text/plain")
			h.expect(got, 200, "x")
			seen[got.body] = true
		}
		return len(seen)
	}
	for _, route := range []string{"RandomMove", "SimpleMove", "ExpertMove"} {
		same := distinct(route, func(int) string { return "?seed=0" })
		bySeed := distinct(route, func(i int) string { return fmt.Sprint("?seed=", i-20) })
		unseeded := distinct(route, func(int) string { return "" })
		if same != 1 || bySeed < 5 || unseeded < 2 {
			t.Errorf("%s gave %d moves for one seed, %d for many and %d for none", route, same, bySeed, unseeded)
		}
	}
}

func TestAnalysis(t *testing.T) {
	h := startHost(t, Config{})
	for query, want := range map[string]string{
		"m=0o,1x,2o,4x,3o,5x,8o": `{"board":"oxooxx..o","status":"playing","turn":"x","moves":[` +
			`{"move":"6x","cell":6,"x":0,"y":2,"symbol":"x","result":"draw","in":2},` +
			`{"move":"7x","cell":7,"x":1,"y":2,"symbol":"x","result":"win","in":1}]}`,
		xToWin + "&m=2x":               `{"board":"xxxoo....","status":"x_won","line":[0,1,2],"moves":[]}`,
		"m=0x,1o,2x,4o,3x,5o,7x,6o,8x": `{"board":"xoxxoooxx","status":"draw","moves":[]}`,
	} {
		h.expectExactly(h.ask("GET", "/api/v1/game/analysis/?"+query, ""), 200, "application/json", want+"\n")
	}
}

func TestAProblemNamesTheMoveItsPlaceAndTheRightForm(t *testing.T) {
	h := startHost(t, Config{})
	check := func(request string, status int, want string) {
		t.Helper()
		got := h.ask("GET", "/api/v1/game/"+request, "", "Accept", "text/plain")
		h.expectExactly(got, status, "application/problem+json", got.body)
		var problem map[string]any
		if err := json.Unmarshal([]byte(got.body), &problem); err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(fmt.Sprint(problem["detail"]), want) || problem["status"] != float64(status) || problem["$schema"] != nil {
			t.Errorf("%s: got %s, want %s", request, got.body, want)
		}
	}
	for query, want := range map[string]string{
		"m=4x&m=9o":          `move 2, "9o": the cell is "9", but must be from 0 to 8. ` + tictactoeapi.RightForm,
		"m=&m=4x,0z":         `move 2, "0z": the symbol is "z", but must be x or o. ` + tictactoeapi.RightForm,
		"m=4x+0o":            `move 1, "4x 0o": it must be two characters`,
		"m=4x;m=0o":          `move 1, "4x;m=0o": it must be two characters`,
		"m=4x&m=%zz":         `move 2, "%zz": it must be two characters`,
		"m=4x&m=4O":          `move 2, "4O": cell 4 is already taken`,
		"m=4x&m=0x":          `move 2, "0x": x has just moved, so it is o's turn`,
		xToWin + "&m=2x,5o":  `move 6, "5o": the game is already over`,
		"seed=soon":          `seed is "soon", but must be a signed 64-bit whole number`,
		"moves=4x,0o":        `unknown parameter "moves"; moves go in m`,
		"board=x...o....":    `unknown parameter "board"; moves go in m`,
		"4x,0o":              `unknown parameter "4x,0o"; moves go in m`,
		"m=4x&amp;m=0o&m=8x": `unknown parameter "amp;m"`,
	} {
		for _, route := range []string{"RandomMove", "SimpleMove", "ExpertMove", "Analysis"} {
			check(route+"?"+query, 400, want)
		}
	}
	check("RandomMove?"+xToWin+"&m=2x", 409, `move 5, "2x": it ended the game (x_won), so there is no next move. Send a game`)
	check("ExpertMove?m=0x,1o,2x,4o,3x,5o,7x,6o,8x", 409, `move 9, "8x": it ended the game (draw)`)
	check("ExpertMov", 404, `unknown route "ExpertMov"; did you mean "ExpertMove"?`)
}

func TestOtherMethods(t *testing.T) {
	h := startHost(t, Config{})
	preflight := h.ask("OPTIONS", "/api/v1/game/expertmove", "", "Origin", "http://elsewhere.example", "Access-Control-Request-Method", "GET")
	h.expectExactly(preflight, 204, "", "")
	h.expectExactly(h.ask("HEAD", "/api/v1/game/ExpertMove", ""), 200, "application/json", "")
	h.expect(h.ask("POST", "/api/v1/game/ExpertMove", "m=4x"), 405, "use GET")
}

func TestTheOpenAPIFileListsEachRouteWithAnExampleThatWorks(t *testing.T) {
	h := startHost(t, Config{})
	file := h.ask("GET", "/api/v1/openapi.json", "")
	var description struct {
		Servers []struct{ URL string }
		Paths   map[string]struct {
			Get struct {
				Parameters []struct {
					Name    string
					Explode bool
					Example any
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(file.body), &description); err != nil || description.Servers[0].URL != h.url || strings.Contains(file.body, "$schema") || strings.Contains(file.body, `"422"`) {
		t.Fatalf("%v in %s", err, file.body)
	}
	for _, route := range tictactoeapi.Routes {
		item, listed := description.Paths[tictactoeapi.Path+route.Name]
		if !listed {
			t.Errorf("%s is not listed", route.Name)
		}
		query := url.Values{}
		for _, p := range item.Get.Parameters {
			values, isList := p.Example.([]any)
			if isList != p.Explode {
				t.Errorf("%s: explode is %v", p.Name, p.Explode)
			} else if !isList {
				values = []any{p.Example}
			}
			for _, value := range values {
				query.Add(p.Name, fmt.Sprint(value))
			}
		}
		h.expect(h.ask("GET", tictactoeapi.Path+route.Name+"?"+query.Encode(), ""), 200, "")
	}
	h.expect(h.ask("GET", "/docs", ""), 404, "Page not found")
	if body := h.ask("POST", "/api/v1/snake/rooms", "").body; strings.Contains(body, "$schema") {
		t.Errorf("got %s", body)
	}
}

func TestTheManualsCurlExamplesAreTrue(t *testing.T) {
	manual, err := os.ReadFile("../../docs/reference/tictactoe.md")
	if err != nil {
		t.Fatal(err)
	}
	h := startHost(t, Config{})
	examples := regexp.MustCompile(`\$ curl (?:-H 'Accept: (.*?)' )?'http://127.0.0.1:8080(.*)'\r?\n(.*)`).FindAllStringSubmatch(string(manual), -1)
	for _, example := range examples {
		if got := h.ask("GET", example[2], "", "Accept", example[1]).body; strings.TrimSpace(got) != strings.TrimSpace(example[3]) {
			t.Errorf("%s answers\n%s", example[2], got)
		}
	}
	if len(examples) == 0 || len(examples) != strings.Count(string(manual), "$ curl") {
		t.Errorf("only %d examples could be read", len(examples))
	}
}

// BenchmarkExpertMoveAgainstHelloWorld takes turns between the two over loopback,
// so that both meet the same noise. Its client is a bare socket, because the cost
// of a full one would hide the difference.
func BenchmarkExpertMoveAgainstHelloWorld(b *testing.B) {
	coil := newServer(b, Config{})
	web := httptest.NewServer(coil)
	defer web.Close()
	conn, err := new(net.Dialer).DialContext(b.Context(), "tcp", web.Listener.Addr().String())
	if err != nil {
		b.Fatal(err)
	}
	defer conn.Close()
	answers := bufio.NewReader(conn)

	const batch = 200
	timeBatch := func(route string) time.Duration {
		request := []byte("GET /api/v1/game/" + route + " HTTP/1.1\r\nHost: coil\r\nAccept: */*\r\n\r\n")
		began := time.Now()
		for range batch {
			_, _ = conn.Write(request) // a failure shows in the read
			response, err := http.ReadResponse(answers, nil)
			if err != nil || response.StatusCode != http.StatusOK {
				b.Fatal(response, err)
			}
			_, _ = io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
		}
		return time.Since(began)
	}
	var hello, expert time.Duration
	for b.Loop() {
		hello += timeBatch("HelloWorld")
		expert += timeBatch("ExpertMove?m=4x&m=0o&m=8x&m=5o")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*batch)/hello.Seconds(), "hello/s")
	b.ReportMetric(float64(b.N*batch)/expert.Seconds(), "expert/s")
	b.ReportMetric(100*hello.Seconds()/expert.Seconds(), "%")
}
