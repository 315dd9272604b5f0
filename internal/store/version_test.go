package store

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func newestVersion(t *testing.T) int {
	sqlite, postgres := must(migrations.ReadDir("migrations/sqlite")), must(migrations.ReadDir("migrations/postgres"))
	check(t, "migrations for Postgres", len(postgres), len(sqlite))
	return len(sqlite)
}

// checkFixture knows what testdata's databases hold. Each was written by the Coil of its day.
func checkFixture(t *testing.T, s *Store, version int) {
	ctx := t.Context()
	check(t, "recent", ids(s.Recent(ctx, 0, 9)), "ca")
	check(t, "Ann's", ids(s.GamesOf(ctx, "ann", 0, 9)), "cba")
	check(t, "summary", must(s.Summary(ctx, "a")), sample("a", Round, noon).Summary)
	check(t, "record", must(s.Load(ctx, "b")).Last().Board.String(), must(s.Load(ctx, "a")).Last().Board.String())
	check(t, "name", must(s.Load(ctx, "b")).Players[0].Name, awkwardName+"\x00")
	check(t, "scores", standings(must(s.HighScores(ctx, "small", "ann", noon)).Today), "ann:12:c* ")
	check(t, "review", string(must(s.Review(ctx, "a", 1))), "a review")
	if version < 3 {
		check(t, "house rules", must(s.HouseRules(ctx)), HouseRules{Chat: true, Bans: []Ban{}})
	} else {
		check(t, "house rules", must(s.HouseRules(ctx)), HouseRules{Bans: []Ban{{1, "a guest", "192.0.2.7", "Mal", noon}}})
		check(t, "parked room", string(must(s.TakeRoom(ctx, "BCDFGHJKMN", noon))), `{"mode":"friends"}`)
	}
	if version >= 6 {
		p := must(s.Profile(ctx, "ann", 9))
		check(t, "profile", fmt.Sprint(p.Look, p.PuzzleRating, p.Puzzles, p.Feats, p.Times[0].Ticks, p.Days[0].Points), "{Ann 3 bow} 950 map[0a1b2c3d:true] [star:1:1] 300 17")
	}
	if version >= 7 && s.Shared() {
		check(t, "arenas", must(s.ArenaHolders(ctx)), map[int]string{1: "dead"})
		check(t, "evicted", must(s.EvictServer(ctx, "dead")), true)
		check(t, "its room", string(must(s.TakeRoom(ctx, "CCCCCCCCCC", noon))), `{"mode":"party"}`)
	}
	save(t, s, sample("d", Round, noon))
	check(t, "after saving", ids(s.Recent(ctx, 0, 9)), "dca")
}

func TestADatabaseOfEveryVersionOpens(t *testing.T) {
	for version := 1; version <= newestVersion(t); version++ {
		t.Run(fmt.Sprint("sqlite/", version), func(t *testing.T) {
			folder, packed := t.TempDir(), must(os.ReadFile(fmt.Sprintf("testdata/version%d.db.gz", version)))
			check(t, "error", os.WriteFile(filepath.Join(folder, fileName), must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))), 0o600), nil)
			checkFixture(t, opened(t, func() (*Store, error) { return OpenFolder(t.Context(), folder) }), version)
		})
		t.Run(fmt.Sprint("postgres/", version), func(t *testing.T) {
			url := pgtest.URL(t)
			conn := must(pgx.Connect(t.Context(), url))
			must(conn.Exec(t.Context(), string(must(os.ReadFile(fmt.Sprintf("testdata/version%d.sql", version))))))
			check(t, "error", conn.Close(t.Context()), nil)
			checkFixture(t, opened(t, func() (*Store, error) { return OpenPostgres(t.Context(), url) }), version)
		})
	}
}

func TestANewerDatabaseIsRefusedByNameAndLeftUntouched(t *testing.T) {
	for name, engine := range engines {
		t.Run(name, func(t *testing.T) {
			open := engine(t)
			s := must(open())
			must(s.writer.ExecContext(t.Context(), `INSERT INTO coil_versions (version_id, is_applied) VALUES (99, true)`))
			check(t, "error", s.Close(), nil)
			before, _ := os.ReadFile(s.where)

			_, err := open()
			if want := fmt.Sprintf("%v: the database is of version 99, but this Coil knows only up to version %d", s, newestVersion(t)); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v", err)
			}
			if after, _ := os.ReadFile(s.where); s.sqlite && (len(after) == 0 || !bytes.Equal(before, after)) {
				t.Error("the file has changed")
			}
		})
	}
}

func TestAFileThatIsNoDatabaseIsLeftUntouched(t *testing.T) {
	folder, text := t.TempDir(), []byte(strings.Repeat("somebody's notes\n", 100))
	path := filepath.Join(folder, fileName)
	check(t, "error", os.WriteFile(path, text, 0o600), nil)
	if _, err := OpenFolder(t.Context(), folder); !strings.Contains(fmt.Sprint(err), path+": file is not a database") {
		t.Errorf("got %v", err)
	}
	check(t, "the file", must(os.ReadFile(path)), text)
}

func TestSeveralMachinesCanStartOnAnEmptyPostgres(t *testing.T) {
	open := engines["postgres"](t)
	var starting sync.WaitGroup
	for i := range 3 {
		starting.Go(func() { save(t, opened(t, open), sample(fmt.Sprint(i), Round, noon)) })
	}
	starting.Wait()
	check(t, "games", len(ids(opened(t, open).Recent(t.Context(), 0, 9))), 3)
}

func TestPostgresErrorsHideThePassword(t *testing.T) {
	for _, url := range []string{"postgres://u:hunter2@/x?host=/no/such/folder", "postgres://u:hunter2@h:port/x", "mysql://u:hunter2@h/x"} {
		if _, err := OpenPostgres(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestABackupOfAnOpenStoreHasItsGames(t *testing.T) {
	folder, restored := t.TempDir(), t.TempDir()
	save(t, opened(t, func() (*Store, error) { return OpenFolder(t.Context(), folder) }), sample("a", Round, noon))
	to := filepath.Join(restored, fileName)
	check(t, "error", Backup(t.Context(), folder, to), nil)
	check(t, "files", len(must(os.ReadDir(restored))), 1)
	check(t, "again", fmt.Sprint(Backup(t.Context(), folder, to)), to+" exists already; remove it, or choose another name")
	check(t, "games", ids(opened(t, func() (*Store, error) { return OpenFolder(t.Context(), restored) }).Recent(t.Context(), 0, 9)), "a")
}

// A server can then start on a full disk.
func TestOpeningAnUpToDateDatabaseWritesNothing(t *testing.T) {
	folder := t.TempDir()
	if err := must(OpenFolder(t.Context(), folder)).Close(); err != nil {
		t.Fatal(err)
	}
	defer must(OpenFolder(t.Context(), folder)).Close()
	if log := must(os.Stat(filepath.Join(folder, fileName+"-wal"))); log.Size() > 0 {
		t.Errorf("it wrote %d bytes", log.Size())
	}
}
