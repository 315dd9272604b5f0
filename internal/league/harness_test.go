package league

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(pgtest.Stopping{M: m}) }

var (
	host      = model.Caller{Host: true}
	wholeList = model.Paging{Limit: 200}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// engines give a way to open a new database, as often as need be.
var engines = map[string]func(testing.TB) func() (*store.Store, error){
	"sqlite": func(t testing.TB) func() (*store.Store, error) {
		folder := t.TempDir()
		return func() (*store.Store, error) { return store.OpenFolder(t.Context(), folder) }
	},
	"postgres": func(t testing.TB) func() (*store.Store, error) {
		url := pgtest.URL(t)
		return func() (*store.Store, error) { return store.OpenPostgres(t.Context(), url) }
	},
}

// club is one process's part in a league under test.
type club struct {
	testing.TB
	*League
	ctx       context.Context
	openStore func() (*store.Store, error)
}

func openClub(t testing.TB, openStore func() (*store.Store, error), config Config) club {
	s := must(openStore())
	t.Cleanup(func() { _ = s.Close() })
	l := must(Open(t.Context(), s, config))
	t.Cleanup(l.Close)
	return club{t, l, t.Context(), openStore}
}

func onBoth(t *testing.T, config Config, test func(club)) {
	t.Parallel()
	for name, engine := range engines {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(openClub(t, engine(t), config))
		})
	}
}

func (c club) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c club) check(what string, got, want any) {
	c.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (c club) checkRefused(err error, text string) {
	c.Helper()
	if !model.IsRefusal(err) || !strings.Contains(err.Error(), text) {
		c.Errorf("got %v, want a refusal with %q", err, text)
	}
}

// await polls. Only a test that is failing reaches its limit.
func (c club) await(what string, holds func() bool) {
	c.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); overload.Sleep(c.ctx, 25*time.Millisecond) {
		if time.Now().After(deadline) {
			c.Fatalf("never: %s", what)
		}
	}
}

func (c club) count(query string, args ...any) (n int) {
	c.Helper()
	c.ok(c.store.Reader().QueryRowContext(c.ctx, query, args...).Scan(&n))
	return n
}

func (c club) exec(statement string, args ...any) {
	c.Helper()
	must(c.store.Writer().ExecContext(c.ctx, statement, args...))
}

func (c club) enter(name, url string) int64 {
	c.Helper()
	bot, _, err := c.Bots.Enter(c.ctx, host, model.NewBot{Name: name, URL: url})
	c.ok(err)
	return bot.ID
}

// pace sets the first ladder going at full speed, or pauses it and waits for its games.
func (c club) pace(going bool, yardsticks ...string) {
	c.Helper()
	change := model.LadderChange{Paused: new(!going), GamesPerHour: new(10_000_000)}
	if going {
		change.Yardsticks = &yardsticks
	}
	c.ok(c.Ladders.Change(c.ctx, host, 1, change))
	if !going {
		c.await("an empty queue", func() bool { return c.count(`SELECT count(*) FROM fixtures WHERE status <> 'failed'`) == 0 })
	}
}

func (c club) stored(id string) store.Summary {
	c.Helper()
	c.await("the game's end", func() bool { return c.count(`SELECT count(*) FROM games WHERE id = $1`, id) == 1 })
	return must(c.store.Summary(c.ctx, id))
}
