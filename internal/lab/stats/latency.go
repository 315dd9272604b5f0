package stats

import (
	"maps"
	"math"
	"slices"
	"time"
)

// Latencies keeps durations to three digits, so its size does not grow with their number.
type Latencies struct {
	counts map[time.Duration]int
	total  int
	most   time.Duration
}

// Add counts one duration.
func (l *Latencies) Add(d time.Duration) { l.AddMany(d, 1) }

// AddMany counts a duration n times.
func (l *Latencies) AddMany(d time.Duration, n int) {
	if l.counts == nil {
		l.counts = map[time.Duration]int{}
	}
	unit := time.Microsecond
	for d >= 1000*unit {
		unit *= 10
	}
	l.counts[d.Truncate(unit)] += n
	l.total, l.most = l.total+n, max(l.most, d)
}

// Quantile returns the least duration that a share of them do not exceed, or 0 if there are none.
func (l *Latencies) Quantile(share float64) time.Duration {
	left := int(math.Ceil(share * float64(l.total)))
	for _, d := range slices.Sorted(maps.Keys(l.counts)) {
		if left -= l.counts[d]; left <= 0 {
			return d
		}
	}
	return 0
}

// Max returns the longest duration, exactly.
func (l *Latencies) Max() time.Duration { return l.most }
