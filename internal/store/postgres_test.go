package store

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// saveSoon allows a failure for each connection that the pool had.
func saveSoon(t *testing.T, s *Store, g *Game) {
	t.Helper()
	for tries := 0; ; tries++ {
		err := s.Save(t.Context(), g)
		if err == nil {
			return
		}
		if tries == postgresConnections {
			t.Fatal(err)
		}
	}
}

func TestAfterASwitchoverGamesAreSavedOnTheNewPrimary(t *testing.T) {
	url, switchOver := pgtest.Pair(t)
	s := opened(t, func() (*Store, error) { return OpenPostgres(t.Context(), url) })
	save(t, s, sample("a", Round, noon))
	switchOver()
	saveSoon(t, s, sample("b", Round, noon))
	check(t, "games", ids(s.Recent(t.Context(), 0, 9)), "ba")
	check(t, "hosts in its name", strings.Count(s.String(), ":5432"), 2)
}

func TestAReadOnlyPostgresFailsTheCheckAndItsConnectionsAreDropped(t *testing.T) {
	s := opened(t, engines["postgres"](t))
	expect(t, s.Check(t.Context()), nil)
	s.writer.SetMaxOpenConns(1)
	must(s.writer.ExecContext(t.Context(), `SET default_transaction_read_only = on`))
	if err := s.Check(t.Context()); !strings.Contains(fmt.Sprint(err), "read-only") {
		t.Errorf("got %v", err)
	}
	expect(t, s.Check(t.Context()), nil)
}

func TestPostgresFailsTheCheckForAWhileAfterItHadNoRoom(t *testing.T) {
	s := opened(t, engines["postgres"](t))
	_, err := s.writer.ExecContext(t.Context(), `DO $$ BEGIN RAISE disk_full; END $$`)
	expect(t, ForPlayers(err), ErrDiskFull)
	expect(t, s.Check(t.Context()), ErrDiskFull)
	s.fullAtMs.Store(time.Now().Add(-fullFor).UnixMilli())
	expect(t, s.Check(t.Context()), nil)
}

func TestMachinesStartAndSaveBehindPgBouncerAndLeaveNothingInItsSessions(t *testing.T) {
	url := pgtest.PooledURL(t)
	open := func() (*Store, error) { return OpenPostgres(t.Context(), url) }
	var machines sync.WaitGroup
	for machine := range 4 {
		machines.Go(func() {
			s := opened(t, open)
			check(t, "it listens", must(s.RiverDriver(t.Context())).SupportsListener(), false)
			for i := range 5 {
				save(t, s, scored(fmt.Sprint(machine*5+i), "ann", i, noon))
			}
		})
	}
	machines.Wait()
	s := opened(t, open)
	check(t, "games", len(must(s.Recent(t.Context(), 0, 99)).Games), 20)
	var left int
	err := s.reader.QueryRowContext(t.Context(), `SELECT (SELECT count(*) FROM pg_prepared_statements) + (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')`).Scan(&left)
	check(t, "statements and locks", must(left, err), 0)
	check(t, "a direct connection listens", must(opened(t, engines["postgres"](t)).RiverDriver(t.Context())).SupportsListener(), true)
}
