package overload

import (
	"context"
	"fmt"
	"os"
	"time"
)

// Ticks are on time until the processors are nearly all taken, and then very late. So lateness alone warns too late.
const (
	// These are percentages of the machine's time. Other work pauses above the first, and no player gets in above the second.
	pressedUse, saturatedUse = 70, 85

	useInterval = 250 * time.Millisecond
	// The use follows a change within about this many intervals.
	useSmoothing = 4
)

// WatchProcessors has the gauge go by the use of the machine's processors too, whenever there is a
// crowd, until ctx ends. With few players, a search may take all that is left. It needs Linux.
func (g *Gauge) WatchProcessors(ctx context.Context, crowded func() bool) {
	before, ok := readProcessors()
	for use := 0; ok && Sleep(ctx, useInterval); {
		now, _ := readProcessors()
		if now.all <= before.all {
			continue
		}
		latest := int(100 * (now.used - before.used) / (now.all - before.all))
		if use, before = (use*(useSmoothing-1)+latest+useSmoothing/2)/useSmoothing, now; crowded() {
			g.NoteUse(use)
		} else {
			g.NoteUse(0)
		}
	}
}

// NoteUse takes the percentage of the processors' time that is in use.
func (g *Gauge) NoteUse(percent int) { g.use.Store(int64(percent)) }

// Saturated reports whether the processors have no time for more players.
func (g *Gauge) Saturated() bool { return g.use.Load() > saturatedUse }

type processorTime struct{ used, all int64 }

// readProcessors counts the time of niced processes as free, as they give way.
func readProcessors() (t processorTime, ok bool) {
	file, err := os.Open("/proc/stat")
	if err != nil {
		return t, false
	}
	defer file.Close()
	line := make([]byte, 256)
	n, _ := file.Read(line)
	var user, nice, system, idle, disk, interrupts, soft, stolen int64
	_, err = fmt.Sscanf(string(line[:n]), "cpu %d %d %d %d %d %d %d %d", &user, &nice, &system, &idle, &disk, &interrupts, &soft, &stolen)
	t.used = user + system + interrupts + soft + stolen
	t.all = t.used + nice + idle + disk
	return t, err == nil
}
