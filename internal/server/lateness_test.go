package server

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/expert/review"
	"github.com/coil-arena/coil/internal/server/api"
)

// openDuel has many turns to review, and no end.
var openDuel = `{"coil":1,"width":11,"height":11,"ruleset":"classic","classic":true,"wrap":true,"players":[{"id":"a"},{"id":"b"}]}
{"snakes":[{"seat":0,"health":9,"body":[[1,0],[0,0]]},{"seat":1,"health":9,"body":[[3,5],[2,5]]}]}
` + strings.Repeat(`{"moves":"ee"}`+"\n", 300)

// BenchmarkTicksDuringReviews times a room's ticks at its player, in alternating stretches
// with and without the server reviewing.
func BenchmarkTicksDuringReviews(b *testing.B) {
	const tick, stretch = 20 * time.Millisecond, 100
	h := startHost(b, Config{})
	id := strings.TrimPrefix(h.bring(openDuel), api.SnakePath+"/games/")
	ann := h.dial(h.openRoom(`{"mode":"solo","settings":{"size":48,"tickMs":20,"wrap":true}}`).Code, "Ann")
	ann.send(`{"type":"steer","dir":"forward"}`)

	var late [2][]time.Duration
	for b.Loop() {
		for reviewing := range late {
			ctx, stop := context.WithCancel(b.Context())
			stored, _ := h.coil.config.Store.Load(ctx, id)
			var load sync.WaitGroup
			load.Go(func() {
				for reviewing == 1 && ctx.Err() == nil {
					_, _ = review.Run(ctx, stored.Record, review.Options{Scheduler: h.coil.config.Gauge}) // it is cut off
				}
			})
			// Ticks keep to a schedule, so the earliest shows where that lies.
			offsets, began := make([]time.Duration, stretch), time.Now()
			for i := range offsets {
				ann.await(`"moves"`)
				offsets[i] = time.Since(began) - time.Duration(i)*tick
			}
			for _, offset := range offsets {
				late[reviewing] = append(late[reviewing], offset-slices.Min(offsets))
			}
			stop()
			load.Wait()
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, unit := range []string{"p99-ms-idle", "p99-ms-reviewing"} {
		slices.Sort(late[i])
		b.ReportMetric(late[i][len(late[i])*99/100].Seconds()*1000, unit)
	}
}
