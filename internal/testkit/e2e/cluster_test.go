package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func TestWhenOneOfTwoServersStopsNobodyHasToClick(t *testing.T) {
	t.Parallel()
	database := pgtest.URL(t)
	start := func() *site {
		games, err := store.OpenPostgres(t.Context(), database)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = games.Close() })
		return startSiteOf(t, func(c *server.Config) {
			c.Store, c.PeerAddr, c.Arena = games, "127.0.0.1:0", arena.Terms{Side: 60, Places: 9}
		})
	}
	front, holder := start(), start()
	link := holder.openRoom("friends", stepByStep)
	first := phone(t, holder.URL+"/arena")
	first.await(`arena?.number`)

	owner, guest := pair(t, front.URL+link[len(holder.URL):])
	wanderer := phone(t, front.URL+"/arena")
	wanderer.await(`arena?.number === %d`, eval[int](first, `arena.number`))
	first.do(chromedp.Navigate("about:blank"))
	name := eval[string](guest, `room.player(room.you).name`)

	holder.coil.Drain(t.Context(), time.Hour)
	holder.coil.Close()
	for _, p := range []page{owner, guest} {
		p.await(`room.restored && !room.goodbye && room.settings.size === 48`)
		p.awaitText("#seats", "2 of 16")
	}
	guest.expect(`room.player(room.you).name === %q && !room.isOwner`, name)
	owner.click("#start")
	guest.await(`room.phase.name === "playing"`)
	turn := eval[int](wanderer, `arena.viewport.turn`)
	wanderer.await(`arena.viewport.turn !== %d && !arena.goodbye`, turn)
}
