package host

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// garbagePerPlayer is how much may pile up between collections. Each collection scans every
// connection, and makes ticks late while it does, so they should be rare.
const garbagePerPlayer = 36 << 10

// paceCollector gives the heap room by the number of players, until ctx ends. A fixed GOGC
// would also multiply the expert's tables. One that the host has set is left alone.
func paceCollector(ctx context.Context, players func() int) {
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
		if wanted := max(int(uint64(players())*garbagePerPlayer*100/live), usual); wanted > percent*11/10 || wanted < percent*9/10 {
			percent = wanted
			debug.SetGCPercent(percent)
		}
	}
}
