// Package monitor tells the host what happens, in the log and as metrics.
package monitor

import (
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/limit"
)

// Monitor tells the host what happens, in the log and as metrics. docs/hosts/hosting.md lists those.
type Monitor struct {
	log      *slog.Logger
	mux      *http.ServeMux
	registry *prometheus.Registry

	requests, refusals *prometheus.CounterVec
	panics             prometheus.Counter
	// A flood must not fill the disk with news of itself.
	refusalNews, panicNews, originNews rate.Sometimes
	proxyNews                          sync.Once
}

// New serves the metrics on the mux.
func New(mux *http.ServeMux, log *slog.Logger, ticks *overload.Gauge) *Monitor {
	m := &Monitor{
		log: log, mux: mux, registry: prometheus.NewRegistry(),
		originNews:  rate.Sometimes{Interval: time.Minute},
		refusalNews: rate.Sometimes{Interval: 10 * time.Second}, panicNews: rate.Sometimes{First: 100, Interval: 10 * time.Second},
	}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)
	m.requests = add.NewCounterVec(prometheus.CounterOpts{Name: "coil_requests_total", Help: "HTTP requests that were answered."}, []string{"code"})
	m.refusals = add.NewCounterVec(prometheus.CounterOpts{Name: "coil_refusals_total", Help: "Times that a limit was met."}, []string{"limit", "scope"})
	m.panics = add.NewCounter(prometheus.CounterOpts{Name: "coil_panics_total", Help: "Bugs that ended a room, an arena, a review or a request."})
	lateness := add.NewHistogram(prometheus.HistogramOpts{
		Name: "coil_tick_lateness_seconds", Help: "How long after their time the ticks of live games were sent.",
		Buckets: []float64{.001, .002, .005, .01, .02, .05, .1, .25, 1},
	})
	ticks.Observe(func(late time.Duration) { lateness.Observe(late.Seconds()) })
	mux.HandleFunc("GET /metrics", m.serveMetrics)
	return m
}

// Gauge adds a metric that is read when it is asked for.
func (m *Monitor) Gauge(name, help string, read func() int) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
}

// QueueDepth adds the metric of a queue. It is not a number while it cannot be read, so that the others still get out.
func (m *Monitor) QueueDepth(queue string, read func() (int, error)) {
	options := prometheus.GaugeOpts{Name: "coil_queue_depth", Help: "Work that has yet to be done.", ConstLabels: prometheus.Labels{"queue": queue}}
	promauto.With(m.registry).NewGaugeFunc(options, func() float64 {
		if depth, err := read(); err == nil {
			return float64(depth)
		}
		return math.NaN()
	})
}

func (m *Monitor) serveMetrics(w http.ResponseWriter, r *http.Request) {
	if !identity.IsHost(r) {
		http.Error(w, "metrics are for the host; send the host's token as Authorization: Bearer TOKEN", http.StatusForbidden)
		return
	}
	promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}

// Served logs a request's route, and never its path or query, which may hold a secret.
func (m *Monitor) Served(r *http.Request, status int, took time.Duration) {
	m.requests.WithLabelValues(strconv.Itoa(status)).Inc()
	caller := guard.CallerOf(r.Context())
	if caller.Disbelieved {
		m.proxyNews.Do(func() {
			m.log.Warn("X-Forwarded-For is ignored; if this is your proxy, name it with --trusted-proxy, or all its clients share one address's limits", "address", caller.IP)
		})
	}
	if m.log.Enabled(r.Context(), slog.LevelDebug) {
		_, route := m.mux.Handler(r)
		m.log.Debug("request", "route", route, "status", status, "ms", took.Milliseconds(), "address", caller.IP)
	}
}

// NoteOtherOrigin explains a refusal, which behind a proxy is more likely its fault than an attack.
func (m *Monitor) NoteOtherOrigin(r *http.Request) {
	origin := r.Header.Get("Origin")
	if _, host, _ := strings.Cut(origin, "://"); origin != "" && !strings.EqualFold(host, r.Host) {
		m.originNews.Do(func() {
			m.log.Warn("a request was refused, as its page's origin is not this server; if it is, give that origin to --public-url, and have the proxy keep the Host header",
				"origin", fmt.Sprintf("%.100s", origin), "host", fmt.Sprintf("%.100s", r.Host))
		})
	}
}

// Limited counts a refusal, and logs a few.
func (m *Monitor) Limited(who *guard.Caller, by *limit.Exceeded) {
	scope := map[bool]string{false: "address", true: "overall"}[by.Overall]
	m.refusals.WithLabelValues(by.Name, scope).Inc()
	m.refusalNews.Do(func() { m.log.Warn("a limit was met", "limit", by.Name, "scope", scope, "address", who.IP) })
}

// Panicked counts a bug, and logs it.
func (m *Monitor) Panicked(err error) {
	m.panics.Inc()
	m.panicNews.Do(func() { m.log.Error("a bug ended one game or request; the server goes on", "panic", err) })
}
