package load_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/cli/load"
)

const api = "/api/v1/snake"

// keepBusy gives a server all the other work that it can take until ctx ends: rooms of
// thinking bots, league games between them, quick league games, reviews and workshop bots.
func (p *process) keepBusy(ctx context.Context, work *sync.WaitGroup, games *atomic.Int64) {
	for range 4 {
		work.Go(func() { p.watchExperts(ctx) })
	}
	work.Go(func() { p.runWorkshopBots(ctx) })
	for i := range 9 {
		work.Go(func() {
			for ctx.Err() == nil {
				bots := `"simple","simple"`
				if i == 0 {
					bots = `"expert:20ms","expert:20ms"`
				}
				var game struct{ ID string }
				must(p, p.ask("POST", api+"/games", `{"bots":[`+bots+`]}`, &game))
				p.await(ctx, api+"/games/"+game.ID, "finished")
				if games.Add(1); i == 1 && ctx.Err() == nil {
					must(p, p.ask("POST", api+"/games/"+game.ID+"/review", "", &struct{}{}))
					p.await(ctx, api+"/games/"+game.ID+"/review", "done")
				}
			}
		})
	}
}

func (p *process) await(ctx context.Context, path, status string) {
	for answer := (struct{ Status string }{}); answer.Status != status && ctx.Err() == nil; {
		time.Sleep(50 * time.Millisecond)
		must(p, p.ask("GET", path, "", &answer))
	}
}

func (p *process) watchExperts(ctx context.Context) {
	var room struct{ Code string }
	must(p, p.ask("POST", api+"/rooms", `{"settings":{"wins":20}}`, &room))
	//nolint:bodyclose // Dial closes it
	conn, _, err := websocket.Dial(ctx, fmt.Sprintf("%s%s/rooms/%s/socket", p.url, api, room.Code), nil)
	must(p, err)
	defer conn.CloseNow()
	const expert = `{"type":"bot","bot":"expert"}`
	for _, command := range []string{`{"type":"watch"}`, expert, expert, `{"type":"start"}`} {
		must(p, conn.Write(ctx, websocket.MessageText, []byte(command)))
	}
	for err == nil {
		_, _, err = conn.Read(ctx)
	}
}

func (p *process) runWorkshopBots(ctx context.Context) {
	const run = `{"language":"javascript","source":"function move(state) { return {move: ['up', 'right', 'down', 'left'][state.turn % 4]} }","rival":"simple"}`
	author := []string{"Authorization", "Bearer " + hostToken, "Cookie", "coil_guest=the-secret-of-an-author"}
	status, body := call(p.Context(), "PUT", p.url+api+"/workshop/author", `{"name":"Fern","language":"javascript"}`, author...)
	for status == http.StatusOK && !strings.Contains(body, `"outcome":"failed"`) && ctx.Err() == nil {
		status, body = call(p.Context(), "POST", p.url+api+"/workshop/runs", run, author...)
	}
	if ctx.Err() == nil {
		p.Error(status, body)
	}
}

func tryBusy(b *testing.B, f figures) trial {
	coil := spawnCoil(b, noCap)
	defer coil.stop()
	ctx, stop := context.WithCancel(b.Context())
	var work sync.WaitGroup
	var games atomic.Int64
	coil.keepBusy(ctx, &work, &games)
	time.Sleep(2 * time.Second)
	f.add("games/s-alone", float64(games.Swap(0))/2)
	began := time.Now()
	t := coil.bear("busy", load.Plan{Players: *players})
	f.add("games/s-beside", float64(games.Load())/time.Since(began).Seconds())
	stop()
	work.Wait()
	return t
}
