package load_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/cli/load"
	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/store"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, config server.Config) (*server.Server, string) {
	t.Helper()
	var err error
	config.Store, err = store.OpenMemory(t.Context())
	must(t, err)
	coil, err := server.New(config)
	must(t, err)
	web := httptest.NewServer(coil)
	t.Cleanup(func() {
		web.Close()
		coil.Close()
		_ = config.Store.Close()
	})
	return coil, web.URL
}

func TestACrowdPlaysAndSteers(t *testing.T) {
	for name, plan := range map[string]load.Plan{"in rooms, the last of them alone": {Players: 17}, "in two arenas": {Players: 17, Arena: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, plan.URL = serve(t, server.Config{Arena: arena.Terms{Side: 100, Places: 10, Bots: 30}})
			plan.Duration = 3 * time.Second
			r, err := load.Run(t.Context(), plan)
			if err != nil || r.Players != 17 || r.Refused+r.Dropped != 0 || r.Ticks == 0 || r.Keys == 0 || r.Bytes == 0 {
				t.Errorf("got %+v, %v", r, err)
			}
		})
	}
}

func TestThoseTurnedAwayAndThoseDroppedAreCountedApart(t *testing.T) {
	t.Parallel()
	coil, url := serve(t, server.Config{MaxPlayers: 5, Arena: arena.Terms{Side: 100, Places: 10}})
	r, err := load.Run(t.Context(), load.Plan{URL: url, Players: 9, Arena: true, Duration: time.Hour, Began: coil.Close})
	if err != nil || r.Players != 5 || r.Refused != 4 || r.Dropped != 5 || r.Causes["the server said goodbye (closed)"] != 5 || r.Held() {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestARoomThatCannotFillPlaysWithThoseWhoGotIn(t *testing.T) {
	t.Parallel()
	_, url := serve(t, server.Config{MaxPlayers: 3})
	r, err := load.Run(t.Context(), load.Plan{URL: url, Players: 8, Duration: time.Millisecond})
	if err != nil || r.Players != 3 || r.Refused != 5 || r.Dropped != 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestWhatIsNotCoilIsAnError(t *testing.T) {
	t.Parallel()
	other, gone := httptest.NewServer(http.NotFoundHandler()), httptest.NewServer(nil)
	defer other.Close()
	gone.Close()
	for url, want := range map[string]string{other.URL: "answered 404", gone.URL: "cannot reach", "ftp://x": "not a server's URL", "": "not a server's URL"} {
		for _, inArena := range []bool{false, true} {
			if _, err := load.Run(t.Context(), load.Plan{URL: url, Players: 20, Arena: inArena, Duration: time.Hour}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", url, err, want)
			}
		}
	}
}
