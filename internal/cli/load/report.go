package load

import (
	"errors"
	"math"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/lab/stats"
)

// Report is what a crowd got. Its JSON is that of "coil load".
type Report struct {
	// Players got in, and Refused were politely turned away. Dropped could not connect, or lost their connection.
	Players int `json:"players"`
	Refused int `json:"refused"`
	Dropped int `json:"dropped"`
	// Causes counts the dropped by what happened.
	Causes map[string]int `json:"causes,omitempty"`
	// Rejoined counts the times that a player's game moved or their connection broke, and they got back in.
	Rejoined    int     `json:"rejoined,omitempty"`
	RejoinMaxMs float64 `json:"rejoin_max_ms,omitempty"`

	Seconds   float64 `json:"seconds"`
	JoinP99Ms float64 `json:"join_p99_ms"`
	LateP50Ms float64 `json:"late_p50_ms"`
	LateP99Ms float64 `json:"late_p99_ms"`
	LateMaxMs float64 `json:"late_max_ms"`

	// These are for one player and one second.
	Ticks float64 `json:"ticks_per_second"`
	Bytes float64 `json:"bytes_per_second"`
	Keys  float64 `json:"keys_per_second"`
}

// SmoothMs is the most that 99 ticks in 100 are late on a server that holds its players.
const SmoothMs = 20

// Held reports whether everyone got in, stayed in, and played smoothly.
func (r Report) Held() bool {
	return r.Refused+r.Dropped+r.Rejoined == 0 && r.Ticks > 0 && r.LateP99Ms < SmoothMs
}

type counts struct{ bytes, keys int }

// tally adds up a report.
type tally struct {
	mu           sync.Mutex
	so           Report
	lastAdmitted time.Time
	ticks        int
	counts       counts
	joins, late  stats.Latencies
	schedules    []*schedule
}

func (t *tally) admit(took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.so.Players++
	t.lastAdmitted = time.Now()
	t.joins.Add(took)
}

func (t *tally) rejoin(players int, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.so.Rejoined, t.so.RejoinMaxMs = t.so.Rejoined+players, max(t.so.RejoinMaxMs, float64(took.Milliseconds()))
}

func (t *tally) admitted() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.so.Players
}

func (t *tally) sinceAdmitted() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Since(t.lastAdmitted)
}

func (t *tally) lose(players int, cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if errors.Is(cause, errBusy) {
		t.so.Refused += players
		return
	}
	if t.so.Dropped += players; t.so.Causes == nil {
		t.so.Causes = map[string]int{}
	}
	t.so.Causes[cause.Error()] += players
}

func (t *tally) add(c counts) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts = counts{t.counts.bytes + c.bytes, t.counts.keys + c.keys}
}

func (t *tally) newSchedule(period time.Duration) *schedule {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := &schedule{tally: t, period: period, origin: time.Now(), earliest: never, earliestBefore: never}
	t.schedules = append(t.schedules, s)
	return s
}

func (t *tally) addTicks(offsets []time.Duration, onTime time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ticks += len(offsets)
	for _, offset := range offsets {
		t.late.Add((offset - onTime).Round(100 * time.Microsecond))
	}
}

// report must be called after everyone has left.
func (t *tally) report(took time.Duration) Report {
	for _, s := range t.schedules {
		s.settle()
	}
	tenths := func(x float64) float64 { return math.Round(x*10) / 10 }
	ms := func(d time.Duration) float64 { return tenths(d.Seconds() * 1000) }
	r := t.so
	r.Seconds, r.JoinP99Ms = tenths(took.Seconds()), ms(t.joins.Quantile(0.99))
	r.LateP50Ms, r.LateP99Ms, r.LateMaxMs = ms(t.late.Quantile(0.5)), ms(t.late.Quantile(0.99)), ms(t.late.Max())
	if each := float64(r.Players) * took.Seconds(); each > 0 {
		r.Ticks, r.Bytes, r.Keys = tenths(float64(t.ticks)/each), tenths(float64(t.counts.bytes)/each), tenths(float64(t.counts.keys)/each)
	}
	return r
}
