package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/testkit/bottest"
)

func startLeagueSite(t *testing.T) (*site, *league.League) {
	var part *league.League
	s := startSiteOf(t, func(config *server.Config) {
		var err error
		if part, err = league.Open(t.Context(), config.Store, league.Config{Jobs: 4}); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(part.Close)
		config.League, config.LANOrigin = part, "http://lan.example"
	})
	return s, part
}

func (p page) fill(selector, text string) {
	p.Helper()
	p.click(selector)
	p.expect(`$(%q).select() ?? true`, selector)
	p.press(text)
}

func TestFromEnteringABotToReviewingItsLoss(t *testing.T) {
	t.Parallel()
	s, part := startLeagueSite(t)
	audit, url := auditor(t), bottest.NewStable(t).Bot("hidden", 1)
	host := desktop(t, s.URL+"/host?token=secret")
	host.click(`.bar a[href="/league"]`)
	host.click(`details:has(#policy) summary`)
	host.click(`#policy [value=invite]`)
	host.fill(`#policy [name=inviteCode]`, "cobra")
	host.fill(`#policy [name=networks]`, "127.0.0.1"+kb.Enter)
	host.awaitText("#policy", "Saved")

	student := phone(t, s.URL+"/league")
	student.fill(`#enter [name=name]`, "<b>Ann</b>")
	student.fill(`#enter [name=url]`, url+kb.Enter)
	student.awaitText("#enter", "needs an invite code")
	student.fill(`#enter [name=inviteCode]`, "cobra"+kb.Enter)
	student.awaitText("#entered", "It answered “up”")
	student.awaitText("#ladders", "<b>Ann</b>")
	student.expect(`!text("main").includes("For the host") && document.documentElement.scrollWidth <= innerWidth`)
	link := eval[string](student, `$("#secret-link").value`)

	host.expect(`document.querySelectorAll("details").forEach((box) => (box.open = true)) ?? true`)
	audit(host, "the league")
	host.click(`#ladders a.button`)
	host.fill(`#edit [name=gamesPerHour]`, "20000"+kb.Enter)
	host.await(`text("#standings tr:has(a[href^='/league/bots/4']) .place").match(/\d/)`)
	host.click("#pause")
	host.awaitText("#idle", "paused")
	host.click("#rebuild")
	host.awaitText("#toast", "all were right")
	audit(host, "a ladder")

	owner := desktop(t, strings.Replace(link, s.config.LANOrigin, s.URL, 1))
	owner.awaitText("#trial", "It answered")
	owner.expect(`location.hash === "" && $("#curve polyline") && text("#deaths").includes("Ran into itself") && text("#rivals").includes("simple")`)
	owner.click("#pause")
	owner.awaitText("#name", "paused")
	owner.click("#contests input")
	owner.await(`text("#standing").includes("–")`)
	if standings, err := part.Ladders.AllStandings(t.Context(), 1); err != nil || len(standings) != 3 {
		t.Errorf("the ladder has %v, %v", standings, err)
	}
	audit(owner, "a bot")

	student.do(chromedp.Navigate(s.URL + "/league/bots/1#wrong"))
	student.awaitText("#toast", "is wrong")
	student.expect(`!text("#owner")`)
	student.do(chromedp.Navigate(s.URL + "/league/ladders/9"))
	student.awaitText("#trouble", "no such page")

	owner.click("#games a")
	owner.awaitText("#moments", "Ann")
}

func TestTheProjectorShowsATournamentWithoutGivingItAway(t *testing.T) {
	t.Parallel()
	s, part := startLeagueSite(t)
	audit, bots, asHost := auditor(t), bottest.NewStable(t), model.Caller{Host: true}
	ctx := t.Context()
	if err := part.Ladders.Change(ctx, asHost, 1, model.LadderChange{Paused: new(true)}); err != nil {
		t.Fatal(err)
	}
	for lastTurn, name := range []string{"Ann", "Bo", "Cy"} {
		if _, _, err := part.Bots.Enter(ctx, asHost, model.NewBot{Name: name, URL: bots.Bot(name, lastTurn+1)}); err != nil {
			t.Fatal(err)
		}
	}
	p := desktop(t, s.URL+"/host?token=secret")
	p.do(chromedp.Navigate(s.URL + "/league"))
	p.click(`details:has(#new-tournament) summary`)
	p.fill(`#new-tournament [name=bestOf]`, "1")
	p.fill(`#new-tournament [name=name]`, "Cup"+kb.Enter)
	p.awaitText("#table-title", "3 entrants")
	p.expect(`window.confirm = () => true`)
	p.click("#start")
	p.awaitText("#status", "ready to watch")
	const untold = `!$(".won") && !text("main").includes("champion")`
	p.expect(untold)

	p.click("#projector")
	p.awaitText("#banner", "Press Play")
	p.expect(untold + ` && text("#versus").includes("turn 0") && text(".current").includes("Bo")`)
	audit(p, "the projector")
	p.await(`["offsetWidth", "offsetHeight"].every((side) => $("#board")[side] <= $(".board-space")[side])`)
	p.press(kb.ArrowRight)
	p.await(`/Cy. wins/.test(text("#banner h2"))`)
	p.expect(`document.querySelectorAll(".won").length === 1`)
	p.press(kb.ArrowRight)
	p.awaitText("#banner", "Final")
	p.do(chromedp.Reload())
	p.awaitText("#banner", "Final")
	p.expect(`performance.getEntriesByType("resource").every(({ name }) => !/tournaments\/1(\?shown=[^1])?$/.test(name))`)
	p.press(" ")
	p.awaitText("#banner", "is the champion")
	p.expect(`text("#banner h2").includes("Cy")`)
	p.press(kb.ArrowLeft)
	p.await(`document.querySelectorAll(".won").length === 1`)

	p.click("#name")
	p.click("#reveal")
	p.awaitText("#status", "is the champion")
	p.expect(`document.querySelectorAll(".replays a").length === 2`)
	audit(p, "a tournament")
}
