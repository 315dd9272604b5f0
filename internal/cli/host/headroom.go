package host

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// These are how much garbage may pile up for each player. A collection scans every connection, and
// makes ticks late while it does, so they should be rare. A crowd leaves far more than its server.
const serverHeadroom, crowdHeadroom = 20 << 10, 36 << 10

// paceCollector gives the heap room by the number of players, until ctx ends. A fixed GOGC
// would also multiply the expert's tables. One that the host has set is left alone.
func paceCollector(ctx context.Context, perPlayer int, players func() int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const usual = 100
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	for percent := usual; ; {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return
		}
		metrics.Read(samples)
		live := max(samples[0].Value.Uint64()+samples[1].Value.Uint64(), 4<<20)
		// Setting it stops the program for a moment, so small changes are let go.
		if wanted := max(int(uint64(players()*perPlayer)*100/live), usual); wanted > percent*11/10 || wanted < percent*9/10 {
			percent = wanted
			debug.SetGCPercent(percent)
		}
	}
}
