package league

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// The store's samples of version 2 have a league that was stopped with games in its queue.
func TestAStoredLeagueCarriesOn(t *testing.T) {
	t.Parallel()
	const sample = "../store/testdata/version2"
	carriesOn := func(c club) {
		c.check("Ann's address, by her token", must(c.Bots.Get(c.ctx, model.Caller{Token: "anns-token"}, 4)).URL, "simple")
		c.check("the invite code", model.MatchesHash("cobra", must(c.db.Read.Policy.Get(c.ctx)).InviteHash), true)
		c.check("standings", namesOf(must(c.Ladders.AllStandings(c.ctx, 1))), "[0.Ann 0.Bo]")
		c.check("ratings", must(c.Ladders.Rebuild(c.ctx, host, 1)), model.Rebuilt{Games: 1})
		c.check("Bo's moves", must(c.Ladders.Profile(c.ctx, 1, 5)).Latency.Moves > 0, true)
		c.check("the tournament's first game", c.finished(1).Matches[0].Games[0].ID, "first")
		c.check("the game from a position", c.stored("waiting").FirstTurn, 40)
	}
	t.Run("sqlite", func(t *testing.T) {
		folder := t.TempDir()
		content := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(sample + ".db.gz")))))))
		if err := os.WriteFile(filepath.Join(folder, "coil.db"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		carriesOn(openClub(t, func() (*store.Store, error) { return store.OpenFolder(t.Context(), folder) }, Config{Jobs: 2}))
	})
	t.Run("postgres", func(t *testing.T) {
		url := pgtest.URL(t)
		conn := must(pgx.Connect(t.Context(), url))
		must(conn.Exec(t.Context(), string(must(os.ReadFile(sample+".sql")))))
		_ = conn.Close(t.Context())
		carriesOn(openClub(t, func() (*store.Store, error) { return store.OpenPostgres(t.Context(), url) }, Config{Jobs: 2}))
	})
}
