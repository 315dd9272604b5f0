package e2e

import (
	"context"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/server"
)

func TestAfterARestartOneClickGoesOn(t *testing.T) {
	t.Parallel()
	s := startSiteOf(t, func(c *server.Config) { c.Arena = arena.Terms{Side: 60, Places: 9} })
	owner, guest := pair(t, s.openRoom("friends", stepByStep))
	wanderer := phone(t, s.URL+"/arena")
	wanderer.await(`arena?.number`)
	owner.click("#start")
	guest.await(`room.phase.name === "playing"`)

	waiting, hurry := context.WithCancel(t.Context())
	go s.coil.Drain(waiting, time.Hour)
	guest.await(`$("#toast").textContent.includes("about to stop")`)
	newcomer := desktop(t, s.URL+"/play/friends")
	newcomer.awaitText("#farewell", "Waiting for the server")
	hurry()
	s.coil.Close()
	everyone := []page{owner, guest, wanderer}
	for _, p := range everyone {
		p.awaitText("#farewell", "The server has stopped")
		p.expect(`!$("#rejoin").checkVisibility()`)
	}
	s.replace()
	for _, p := range everyone {
		p.awaitText("#farewell", "It was restarted")
	}

	newcomer.awaitText("#seats", "1 of 16")
	guest.click("#rejoin")
	guest.awaitText("#launch-hint", "goes on as soon as everyone is back")
	owner.click("#rejoin")
	owner.await(`room?.running && room.isOwner && room.board.snakes.length === 2 && room.settings.size === 48`)
	wanderer.tap("#rejoin")
	wanderer.await(`arena?.lives > 0 && !arena.goodbye`)
}

func TestAfterACrashOneClickReopensTheRoom(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	owner, guest := pair(t, s.openRoom("friends", stepByStep))
	s.setDown(true)
	s.coil.Close()
	s.replace()
	for _, p := range []page{owner, guest} {
		p.awaitText("#farewell", "restarted without warning")
		name := eval[string](p, `room.player(room.you).name`)
		p.click("#rejoin")
		p.await(`room?.settings?.size === 48 && !room.goodbye && room.player(room.you).name === %q`, name)
	}
	owner.awaitText("#seats", "2 of 16")
}

func TestTheHostBansAndSwitchesChatOff(t *testing.T) {
	t.Parallel()
	audit, s := auditor(t), startSite(t)
	ann, mal := pair(t, s.openRoom("friends", stepByStep))
	mal.say("<b>vile</b>")
	ann.awaitText("#chat-log", "vile")

	host := phone(t, s.URL+"/host")
	host.awaitText("#trouble", "Only the host")
	host.do(chromedp.Navigate(s.URL + "/host?token=secret"))
	host.tap(`#host a[href="/host"]`)
	host.awaitText("#people li", "<b>vile</b>")
	host.tap("#people li button")
	host.awaitText("#confirm", "and so 1 other player")
	audit(host, "the host's page")
	host.tap("#ban-person [type=submit]")
	mal.awaitText("#farewell", "banned you")
	ann.await(`!text("#chat-log").includes("vile") && room.players.size === 1`)
	mal.do(chromedp.Navigate(s.URL))
	mal.awaitText("h1", "Banned")

	host.tap("#chat")
	ann.await(`$("#chat-input").disabled`)
	host.tap("#bans button")
	host.awaitText("#no-bans", "Nobody")
	mal.do(chromedp.Reload())
	mal.awaitText("h1", "Snake is better")
}
