package e2e

import (
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

const markup = `<img src=x onerror="alert(1)">`

// shortGame has three turns. B hits the wall on the last.
func shortGame(t *testing.T) *record.Record {
	b, err := rules.ParseBoard(`
		> > A . . . .
		# # . . . . .
		. . > > B . .`)
	if err != nil {
		t.Fatal(err)
	}
	g := game.New(game.WithPosition(b, 0), game.WithRuleset(rules.Standard()), game.WithMapSettings(maps.Settings{})).Start()
	players := []record.Player{{Name: markup, Look: battlesnake.Customizations{Color: "url(/x)"}}, {Name: "Bob"}}
	r := record.New(record.Describe("g", g, 5e8, players), record.First(g))
	for !g.Over() {
		g = g.Update()
		r.Add(r.Last().Next(g.Board(), []record.Seat{{Shout: markup}, {Fault: &battlesnake.Fault{Message: "timed out"}}}))
	}
	return r
}

func startViewer(t testing.TB, r *record.Record) (string, *feed.Feed) {
	feed := feed.New(r)
	viewer, err := server.NewViewer(t.Context(), gamefile.Of(r), feed)
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(viewer)
	t.Cleanup(func() { web.CloseClientConnections(); web.Close(); viewer.Close() })
	return web.URL, feed
}

func TestAGameIsWatchedLiveThenPausedAndStepped(t *testing.T) {
	whole := shortGame(t)
	frames := slices.Collect(whole.From(0))
	link, feed := startViewer(t, record.New(whole.Header, frames[0]))
	p := desktop(t, link)
	p.awaitText("#outcome", "Live")
	for _, frame := range frames[1:] {
		feed.Add(frame)
	}
	result, _ := match.Judge(whole.Ruleset, whole.Last(), match.LongestWins)
	feed.Close(&result)
	p.awaitText("#outcome", markup+" wins")
	p.awaitText("#snakes", "Hit the wall on turn 3")
	p.awaitText("#snakes .shout", markup)
	p.awaitText("#snakes li:last-child .fault", "3 faults, the last on turn 2: timed out")
	p.expect(`!$("main img")`)

	p.press(kb.ArrowLeft)
	p.await(`text("#turn") === "2" && $("#toggle").ariaLabel === "Play"`)
	p.click("[data-action=first]")
	p.click("[data-action=forward]")
	p.awaitText("#snakes", "Length 3 · Health 99")
	p.await(`replay.turn === 1 && String(replay.board.snakes[0].body[0]) === "3,0" && replay.board.hazards.size === 2`)
	p.click("#toggle")
	p.awaitText("#turn", "3")
}

func TestOnlyTheHostSeatsALocalBotAndThenPlaysItOnAMap(t *testing.T) {
	s := startSite(t)
	link := s.openRoom("friends", `{"turnSeconds":60,"tickMs":50}`)
	p := desktop(t, link)
	seat := func() {
		p.click("#own-bot")
		p.expect(`($("#bot-url").value = %q, $("#bot-name").value = "Mine")`, s.URL+"/bots/simple")
		p.click("#seat-bot")
	}
	seat()
	p.awaitText("#bot-status", "Only the host")

	p.do(chromedp.Navigate(s.URL + "/host?token=secret"))
	p.do(chromedp.Navigate(link))
	seat()
	p.awaitText("#players", "Mine")
	p.click("#more summary")
	p.click(`[name=map][value=hz_columns]`)
	p.await(`room.settings.map === "hz_columns"`)
	p.expect(`$("[name=ruleset]").focus() ?? true`)
	p.press(kb.ArrowDown)
	p.await(`room.settings.ruleset === "standard" && !text("#edges") && text("#hazards")`)
	p.click("#start")
	p.await(`room.phase.name === "playing"`)
	p.press(",")
	p.await(`room.board.turn === 1 && room.board.hazards.size === 25 && Number(text("#health")) < 100`)
}
