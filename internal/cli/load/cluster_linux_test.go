package load_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/coil-arena/coil/internal/cli/load"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// A lone snake on this board goes round for ever.
const endless = `{"mode":"solo","settings":{"wrap":true,"size":48,"tickMs":200,"roundSeconds":0}}`

func query(t testing.TB, database, statement string, into ...any) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), database)
	must(t, err)
	defer conn.Close(t.Context())
	if into == nil {
		_, err = conn.Exec(t.Context(), statement)
	} else {
		err = conn.QueryRow(t.Context(), statement).Scan(into...)
	}
	must(t, err)
}

func TestServersOnOneDatabaseAreOneCoil(t *testing.T) {
	t.Parallel()
	f := newFleet(t, pgtest.URL(t), 1)
	a, b, c := f.servers[0], f.add("--host-token", "", "--jobs", "0"), f.add("--host-token", "a-token-of-its-own", "--max-players", "1")
	ctx, room := t.Context(), a.open(`{}`)
	place := "/rooms/" + room.Code

	t.Log("any link works through any server")
	has(t, b.get(api+strings.ToLower(place)), `"server":"a"`, b.url+"/r/"+room.Code)
	for path, want := range map[string]int{"/r/" + room.Code: 200, "/r/" + room.Code + "/qr.png": 200, "/r/BBBBBBBBBB": 404, api + "/rooms/BBBBBBBBBB": 404, api + "/rooms/x": 404} {
		if status, body := call(ctx, "GET", c.url+path, ""); status != want {
			t.Errorf("%s: %d %.200s", path, status, body)
		}
	}
	ann := enter(t, a.url, place, "Ann")
	bob := enter(t, b.url, place, "Bob", "X-Forwarded-For", "203.0.113.7", "Coil-Caller", `{"IP":"192.0.2.1"}`)
	bob.send(`{"type":"chat","text":"hello"}`)
	ann.await("hello")
	has(t, b.get("/metrics"), "coil_forwarded_sockets 1\n", "coil_servers 3\n")

	t.Log("a code is opened once, and not at all by a bad request")
	if status, body := call(ctx, "PUT", b.url+api+"/rooms/CCCCCCCCCC", `{"settings":{"size":1}}`); status != http.StatusBadRequest {
		t.Errorf("got %d %s", status, body)
	}
	var opening sync.WaitGroup
	var holders [3]roomInfo
	for i, p := range f.servers {
		opening.Go(func() { _ = p.ask("PUT", api+"/rooms/CCCCCCCCCC", `{}`, &holders[i]) })
	}
	if opening.Wait(); holders[0].Server == "" || len(slices.Compact(holders[:])) != 1 {
		t.Errorf("it was opened on %v", holders)
	}

	t.Log("a few players share an arena, and get their own snakes back through any server")
	for i, p := range f.servers {
		has(t, enter(t, p.url, "/arena", fmt.Sprint("P", i)).snapshot, `"arena":1,`)
	}
	has(t, enter(t, c.url, "/arena", "P1").snapshot, `"returned":true`)
	eventually(t, "everyone is counted", func() bool { return strings.Contains(c.get(api+"/online"), `"players":5,"arena":3`) })

	t.Log("a full server sends new games to the others")
	full := c.open(endless)
	enter(t, c.url, "/rooms/"+full.Code, "Cy")
	if next := c.open(`{}`); full.Server != "c" || next.Server == "c" {
		t.Errorf("the rooms are on %s and %s", full.Server, next.Server)
	}

	t.Log("the host is the host everywhere, and sees the caller's own address")
	link, _ := b.printed.ReadString('\n')
	has(t, link, "token="+hostToken)
	if status, _ := call(ctx, "GET", a.url+api+"/house", "", "Authorization", "Bearer a-token-of-its-own"); status != http.StatusOK {
		t.Errorf("another server's token got %d", status)
	}
	if status, _ := call(ctx, "GET", a.url+api+"/house", "", "Authorization", "Bearer a-token-of-no-server"); status == http.StatusOK {
		t.Error("any token will do")
	}
	var listed struct{ People []struct{ ID int64 } }
	must(t, c.ask("GET", api+"/house/people?search=203.0.113.7", "", &listed))
	if len(listed.People) != 1 {
		t.Fatalf("got %s", c.get(api+"/house/people"))
	}
	must(t, c.ask("POST", api+"/house/bans", fmt.Sprintf(`{"person":%d}`, listed.People[0].ID), new(any)))
	bob.await(`"code":"banned"`)
	must(t, c.ask("PATCH", api+"/house", `{"chat":false}`, new(any)))
	ann.await(`"chat":false`)

	t.Log("a review is in one queue")
	var game struct{ ID string }
	must(t, a.ask("POST", api+"/games", `{"bots":["random","random"]}`, &game))
	b.await(ctx, api+"/games/"+game.ID, "finished")
	must(t, a.ask("POST", api+"/games/"+game.ID+"/review", "", new(any)))
	for _, p := range f.servers {
		if state := p.get(api + "/games/" + game.ID + "/review"); !regexp.MustCompile(`"status":"(queued|running|done)"`).MatchString(state) {
			t.Errorf("got %s", state)
		}
	}

	t.Log("a bot connects to any server")
	connect := func(link string) {
		bot := exec.CommandContext(ctx, os.Args[0], "connect", link, "simple", "--name", "Fern")
		bot.Env = append(os.Environ(), roleVariable+"=coil", "XDG_CONFIG_HOME="+t.TempDir())
		must(t, bot.Start())
		t.Cleanup(func() { _ = bot.Wait() }) // the test's context has killed it
	}
	connect(c.url + "/r/" + room.Code)
	ann.await(`"name":"Fern"`)
	must(t, a.ask("POST", api+"/ladders", `{"name":"Patient","yardsticks":["random"],"gamesPerHour":20000,"rules":{"timeoutMs":5000}}`, new(any)))
	connect(b.url) // which plays no games itself
	eventually(t, "it has played a game", func() bool { return strings.Contains(c.get(api+"/ladders/2/games"), `"name":"Fern"`) })

	t.Log("the port for other servers is for them alone")
	var address string
	query(t, f.database, `SELECT address FROM servers LIMIT 1`, &address)
	for _, path := range []string{"/host-token", api + "/rooms"} {
		if status, body := call(ctx, "POST", "http://"+address+path, `{}`, "Coil-Peer-Secret", "a guess"); status != http.StatusMisdirectedRequest {
			t.Errorf("got %d %s", status, body)
		}
	}

	t.Log("a connected bot follows a room that moves")
	a.signal(syscall.SIGTERM)
	ann.await(`"moved":true`)
	if ann = enter(t, b.url, place, "Ann"); !strings.Contains(ann.snapshot, `"name":"Fern"`) {
		ann.await(`"name":"Fern"`)
	}
}

// winARound has Bob forfeit one to Ann, and returns the ID of its game once that is shown as saved.
func winARound(ann, bob *person) string {
	ann.Helper()
	ann.await(`{"turn":1,`)
	bob.send(`{"type":"watch"}`)
	bob.send(`{"type":"play"}`)
	return savedID.FindStringSubmatch(ann.await(`"saved":{"game"`))[1]
}

var savedID = regexp.MustCompile(`"saved":{"game":"([^"]+)"`)

// duel opens a room on a server, in which Ann and Bob then play through others.
func duel(holder *process, anns, bobs string) (place string, ann, bob *person) {
	holder.Helper()
	place = "/rooms/" + holder.open(`{"settings":{"wrap":true,"size":48,"tickMs":1000,"wins":9}}`).Code
	ann, bob = enter(holder.TB, anns, place, "Ann"), enter(holder.TB, bobs, place, "Bob")
	ann.send(`{"type":"start"}`)
	return place, ann, bob
}

func TestAMatchGoesOnWithItsScoreWhateverHappensToItsServer(t *testing.T) {
	t.Parallel()
	f := newFleet(t, pgtest.URL(t), 3)
	a, b, c := f.servers[0], f.servers[1], f.servers[2]
	place, ann, bob := duel(a, a.url, b.url)
	meetAgain := func(anns, bobs *process, wins int) {
		t.Helper()
		ann, bob = enter(t, anns.url, place, "Ann"), enter(t, bobs.url, place, "Bob")
		if got := fmt.Sprint(bob.wins()); got != fmt.Sprintf("map[Ann:%d Bob:0]", wins) {
			t.Fatalf("the score is %s", got)
		}
		has(t, bob.snapshot, fmt.Sprintf(`"name":"countdown","round":%d`, wins+1))
	}

	t.Log("it is killed")
	game := winARound(ann, bob)
	a.stop()
	meetAgain(b, c, 1)
	has(t, c.get(api+"/games/"+game), `"status":"finished"`)

	t.Log("it freezes, and wakes after the room has moved")
	ann.await(`{"turn":1,`)
	b.signal(syscall.SIGSTOP)
	stale := ann
	bob.until("")
	meetAgain(c, c, 1)
	for len(stale.messages) > 0 {
		<-stale.messages
	}
	b.signal(syscall.SIGCONT)
	if heard := stale.until(""); len(heard) != 1 || !strings.Contains(heard[0], `"moved":true`) {
		t.Errorf("the old room said %q", heard)
	}
	eventually(t, "it is back", func() bool { return strings.Contains(c.get("/metrics"), "coil_servers 2\n") })
	has(t, b.get(api+place), `"server":"c"`)

	t.Log("it is stopped during a round")
	c.signal(syscall.SIGTERM)
	eventually(t, "it is stopping", func() bool { return c.get("/healthz") == "stopping\n" })
	winARound(ann, bob)
	has(t, ann.await(`"type":"bye"`), `"code":"shutdown"`, `"moved":true`)
	meetAgain(b, b, 2)
	must(t, c.cmd.Wait())
}

func TestGamesGoOnWhilePostgresIsAwayButNotOnAServerThatIsCutOff(t *testing.T) {
	t.Parallel()
	database, stop, start := pgtest.Own(t)
	f := newFleet(t, database, 1)
	query(t, database, `CREATE ROLE b LOGIN SUPERUSER`)
	a, b := f.servers[0], f.add("--database", strings.Replace(database, "coil@", "b@", 1))
	places := []string{"/rooms/" + a.open(endless).Code, "/rooms/" + b.open(endless).Code}
	ann, bob := enter(t, b.url, places[0], "Ann"), enter(t, b.url, places[1], "Bob")
	playTo := func(turn int) {
		t.Helper()
		ann.await(fmt.Sprintf(`{"turn":%d,`, turn))
		bob.await(fmt.Sprintf(`{"turn":%d,`, turn))
	}
	c := f.add()
	stop()
	c.signal(syscall.SIGTERM) // its farewell is no reason for the others to stop
	playTo(25)                // with the countdown, well over a lease
	has(t, a.get(api+places[1]), `"server":"b"`)
	start()
	playTo(60) // by when a server would have evicted the other

	query(t, database, `ALTER ROLE b NOLOGIN`)
	query(t, database, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'b'`)
	bob.await(`"moved":true`)
	has(t, enter(t, a.url, places[1], "Bob").snapshot, `"restored":true`)
}

func TestAServerWithoutPostgresStopsItsGamesBeforeANewOneTakesThem(t *testing.T) {
	t.Parallel()
	database, _, _ := pgtest.Own(t)
	f := newFleet(t, database, 0)
	query(t, database, `CREATE ROLE a LOGIN SUPERUSER`)
	a := f.add("--database", strings.Replace(database, "coil@", "a@", 1))
	place := "/rooms/" + a.open(endless).Code
	ann := enter(t, a.url, place, "Ann")
	ann.await(`{"turn":1,`)
	query(t, database, `ALTER ROLE a NOLOGIN`)
	query(t, database, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'a'`)
	ann.await(`{"turn":45,`) // by when its lease in Postgres has run out

	b := f.add()
	eventually(t, "the new server holds the room", func() bool { return strings.Contains(b.get(api+place), `"server":"b"`) })
	for len(ann.messages) > 0 {
		<-ann.messages
	}
	for _, message := range ann.until("") {
		if strings.HasPrefix(message, `{"turn":`) {
			t.Fatal("the old server still played", message)
		}
	}
	has(t, enter(t, b.url, place, "Ann").snapshot, `"restored":true`)
}

// witness follows what the first player of each of a crowd's rooms is told.
type witness struct {
	testing.TB
	mu    sync.Mutex
	saved []string
	// rounds has each room's latest, and finished how many rounds of it were shown as saved.
	rounds, finished, ticks map[int]int
	news                    map[int][]string // all but ticks and pongs, to explain a failure
}

func (w *witness) tap(room int, message []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var news struct {
		Type  string
		Saved struct{ Game string }
		Phase struct {
			Name  string
			Round int
		}
	}
	switch must(w, json.Unmarshal(message, &news)); {
	case bytes.HasPrefix(message, []byte(`{"turn":`)):
		w.ticks[room]++
		return
	case news.Type == "pong":
		return
	case news.Type == "saved" && news.Saved.Game != "":
		w.saved, w.finished[room] = append(w.saved, news.Saved.Game), w.rounds[room]
	case news.Phase.Name == "countdown":
		// A room that ran twice, or lost its match, would play a round again that has counted.
		if w.rounds[room] = news.Phase.Round; news.Phase.Round <= w.finished[room] {
			w.Errorf("room %d plays round %d after round %d was saved", room, news.Phase.Round, w.finished[room])
		}
	}
	w.news[room] = append(w.news[room], fmt.Sprintf("%s %.120s %+v", time.Now().Format("04:05.0"), message, news.Phase))
}

// awaitTicks returns once each of so many rooms has had some more.
func (w *witness) awaitTicks(rooms int) {
	w.Helper()
	w.mu.Lock()
	clear(w.ticks)
	w.mu.Unlock()
	eventually(w, "every room plays", func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return len(w.ticks) == rooms
	})
}

// ordeal has a crowd play through a proxy while trouble is made, and checks that it loses no player and no game.
func (f *fleet) ordeal(url string, players int, trouble func(recovered func())) load.Report {
	f.Helper()
	w := &witness{TB: f, rounds: map[int]int{}, finished: map[int]int{}, ticks: map[int]int{}, news: map[int][]string{}}
	f.Cleanup(func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		for room, news := range w.news {
			if f.Failed() && w.ticks[room] == 0 {
				f.Logf("room %d last heard:\n%s", room, strings.Join(news[max(len(news)-15, 0):], "\n"))
			}
		}
	})
	ctx, stop := context.WithCancel(f.Context())
	defer stop()
	began, done := make(chan struct{}), make(chan load.Report, 1)
	var running sync.WaitGroup
	f.Cleanup(running.Wait)
	running.Go(func() {
		report, _ := load.Run(ctx, load.Plan{URL: url, Players: players, Duration: time.Hour, RoundSeconds: 2, Insistence: patience, Tap: w.tap, Began: func() { close(began) }})
		f.Logf("%+v", report)
		done <- report
	})
	select {
	case <-began:
	case report := <-done:
		f.Fatalf("got %+v", report)
	}
	eventually(f, "a game is saved", func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return len(w.saved) > 0
	})
	trouble(func() { w.awaitTicks(players / 8) })
	stop()
	report := <-done
	if report.Players != players || report.Dropped > 0 || report.Rejoined == 0 {
		f.Errorf("got %+v", report)
	}
	var stored int
	query(f, f.database, `SELECT count(*) FROM games WHERE id IN ('`+strings.Join(w.saved, "','")+`')`, &stored)
	if stored != len(w.saved) {
		f.Errorf("%d games were shown as saved, and %d are", len(w.saved), stored)
	}
	return report
}

func (f *fleet) awaitServers(through *process, count int) {
	f.Helper()
	eventually(f, fmt.Sprint(count, " servers are there"), func() bool { return strings.Contains(through.get("/metrics"), fmt.Sprintf("coil_servers %d\n", count)) })
}

func (f *fleet) restartInTurn() {
	f.Helper()
	for i := range f.servers {
		f.servers[i].signal(syscall.SIGTERM)
		must(f, f.servers[i].cmd.Wait())
		f.restart(i)
	}
}

func TestACrowdOutlastsAKillAndAFreezeBehindALoadBalancer(t *testing.T) {
	t.Parallel()
	f := newFleet(t, pgtest.URL(t), 3)
	url, _ := f.proxy(false)
	f.ordeal(url, 48, func(recovered func()) {
		f.servers[0].stop()
		f.servers[1].signal(syscall.SIGSTOP)
		f.awaitServers(f.servers[2], 1)
		recovered()
		f.servers[1].signal(syscall.SIGCONT)
		f.awaitServers(f.servers[2], 2)
		recovered()
	})
}

func TestARollingRestartDropsNobodyWithDirectRouting(t *testing.T) {
	t.Parallel()
	f := newFleet(t, pgtest.URL(t), 3)
	url, _ := f.proxy(true)
	f.ordeal(url, 48, func(recovered func()) {
		for _, p := range f.servers {
			if metrics := p.get("/metrics"); strings.Contains(metrics, "coil_players 0\n") || !strings.Contains(metrics, "coil_forwarded_sockets 0\n") {
				t.Errorf("%s has no players, or forwards some", p.url)
			}
		}
		f.restartInTurn()
		recovered()
	})
}
