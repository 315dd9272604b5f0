package load_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/cli/load"
)

const api = "/api/v1/snake"

// keepBusy gives a server all the other work that it can take until ctx ends: rooms of
// thinking bots, league games between them, quick league games, and reviews.
func (p *process) keepBusy(ctx context.Context, work *sync.WaitGroup, games *atomic.Int64) {
	for range 4 {
		work.Go(func() { p.watchExperts(ctx) })
	}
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

// BenchmarkGivingWay measures a crowd on a server with nothing else to do, and on a busy one.
func BenchmarkGivingWay(b *testing.B) {
	f := figures{}
	for b.Loop() {
		for _, name := range []string{"idle", "busy"} {
			coil := spawnCoil(b)
			ctx, stop := context.WithCancel(b.Context())
			var work sync.WaitGroup
			var games atomic.Int64
			if name == "busy" {
				coil.keepBusy(ctx, &work, &games)
				time.Sleep(5 * time.Second)
				f.add("games/s-alone", float64(games.Swap(0))/5)
			}
			began := time.Now()
			t := coil.bear(name, load.Plan{Players: *players})
			if name == "busy" {
				f.add("games/s-beside", float64(games.Load())/time.Since(began).Seconds())
			}
			stop()
			work.Wait()
			coil.stop()
			f.add(name+"-p99-ms", t.LateP99Ms)
			f.add(name+"-lost", float64(t.Refused+t.Dropped))
		}
	}
	f.report(b)
}
