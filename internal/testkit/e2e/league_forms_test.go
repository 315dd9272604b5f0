package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/testkit/bottest"
)

func TestTheLeaguesFormsSendOnlyWhatWasChangedAndWarnOfWhatFollows(t *testing.T) {
	t.Parallel()
	s, part := startLeagueSite(t)
	ctx, asHost, bots := t.Context(), model.Caller{Host: true}, bottest.NewStable(t)
	p := desktop(t, s.URL+"/host?token=secret")
	p.must(nil, part.Ladders.Change(ctx, asHost, 1, model.LadderChange{Paused: new(true)}))
	p.must(nil, part.Bots.ChangePolicy(ctx, asHost, model.PolicyChange{Networks: &[]string{"127.0.0.1"}}))
	ann, _, err := part.Bots.Enter(ctx, model.Caller{}, model.NewBot{Name: "Ann", URL: bots.Bot("old", 1)})
	p.must(nil, err)
	_, _, err = part.Bots.Enter(ctx, asHost, model.NewBot{Name: "Bo", URL: bots.Bot("bo", 1)})
	p.must(nil, err)

	p.do(chromedp.Navigate(s.URL + "/league/bots/4"))
	p.click("details:has(#edit) summary")
	p.expect(`Object.defineProperty(document, "hidden", { value: true })`) // so that the page does not hear of the change
	moved := bots.Bot("new", 1)
	p.must(nil, part.Bots.Change(ctx, asHost, ann.ID, model.BotChange{URL: &moved}))
	p.fill("#edit [name=name]", "Anna"+kb.Enter)
	p.awaitText("#edit", "Saved")
	p.expect(`$("#edit [name=url]").value === %q && text("#name").includes("Anna")`, moved)
	p.expect(`window.confirm = () => true`)
	p.click("details:has(#renew) summary")
	p.click("#renew")
	p.await(`$("#secret-link").value.startsWith("http://lan.example/league/bots/4#")`)

	cup, err := part.Tournaments.Add(ctx, asHost, model.NewTournament{Name: "Cup", Deadline: time.Now().Add(time.Hour), Terms: model.Terms{Everyone: true}})
	p.must(cup, err)
	bots.Intercept(func(w http.ResponseWriter, r *http.Request, _ bottest.Call) bool {
		down := strings.Contains(r.URL.Path, "bo")
		if down {
			w.WriteHeader(http.StatusBadGateway)
		}
		return down
	})
	p.must(chromedp.Call(p.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Kolkata"}))
	p.do(chromedp.Navigate(s.URL + "/league/tournaments/1"))
	p.awaitText("#table-title", "2 entrants")
	p.expect(`window.confirm = (question) => !(window.asked = question)`)
	p.click("#start")
	p.await(`/Not answering.*Bo/.test(window.asked) && text("#left-out").includes("Bo")`)
	p.expect(`$("#edit [name=deadline]").value = "2020-01-02T15:30"`)
	p.click("#edit [type=submit]")
	p.awaitText("#edit", "2020-01-02 15:30 (UTC+05:30)")

	_, _, err = part.Bots.Enter(ctx, model.Caller{}, model.NewBot{Name: "Cy", URL: bots.Bot("cy", 1)})
	p.must(nil, err)
	p.do(chromedp.Navigate(s.URL + "/league"))
	p.click(`details:has(#policy) summary`)
	p.click(`#policy [value=invite]`)
	p.fill(`#policy [name=inviteCode]`, "x")
	p.click(`#policy [value=closed]`)
	p.fill(`#policy [name=networks]`, "10.0.0.0/8"+kb.Enter)
	p.awaitText("#policy", "Saved")
	p.awaitText("#barred", "Cy")
}

func TestTheHostCancelsGamesAndSeesWhyNothingIsSaved(t *testing.T) {
	t.Parallel()
	s, part := startLeagueSite(t)
	for range 3 {
		if _, err := part.Queue.Add(t.Context(), model.Caller{Address: "192.0.2.1", People: 1}, model.NewGame{Bots: []string{"expert:400ms", "expert:400ms"}}); err != nil {
			t.Fatal(err)
		}
	}
	p := desktop(t, s.URL+"/host?token=secret")
	p.do(chromedp.Navigate(s.URL + "/host"))
	p.awaitText("#queue", "running · 192.0.2.1")
	p.click("#queue button")
	p.awaitText("#queue-note", "None is running")
	p.must(nil, s.store.Close())
	p.awaitText("#health", "database is closed")
}

func TestTickingOneYardstickLeavesTheOthersAsTheyNowAre(t *testing.T) {
	t.Parallel()
	s, part := startLeagueSite(t)
	p := desktop(t, s.URL+"/host?token=secret")
	p.do(chromedp.Navigate(s.URL + "/league/ladders/1"))
	p.await(`$("#edit [value=simple]").checked && Object.defineProperty(document, "hidden", { value: true })`)
	p.must(nil, part.Ladders.Change(t.Context(), model.Caller{Host: true}, 1, model.LadderChange{Yardsticks: &[]string{"random"}}))
	p.expect(`$("#edit [value='expert:easy']").checked = true, $("#edit").closest("details")?.setAttribute("open", ""), true`)
	p.click("#edit [type=submit]")
	p.awaitText("#edit", "Saved")
	if state, err := part.Ladders.Get(t.Context(), 1); fmt.Sprint(state.Yardsticks, err) != "[random expert:easy] <nil>" {
		t.Errorf("got %v, %v", state.Yardsticks, err)
	}
}
