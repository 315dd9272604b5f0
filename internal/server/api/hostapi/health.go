package hostapi

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/store"
)

// These routes are open to everyone.
const (
	HealthRoute = "GET /healthz"
	ReadyRoute  = "GET /readyz"
)

const (
	checkTimeout = 2 * time.Second
	// CheckLasts is how long one look at the database serves all who ask, as anyone may.
	CheckLasts = time.Second
)

// health is the latest look at the database.
type health struct {
	mu      sync.Mutex
	checked time.Time
	err     error
}

// trouble returns why games cannot be stored now. It may name files and hosts, so it is for the host.
func (s *API) trouble(ctx context.Context) error {
	h := &s.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.checked) >= CheckLasts {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), checkTimeout)
		defer cancel()
		h.err = s.Store.Check(ctx)
		h.checked = time.Now()
	}
	return cmp.Or(h.err, s.Saver.Trouble())
}

// serveHealth says whether the process lives. Restarting it would mend no database.
func (s *API) serveHealth(w http.ResponseWriter, _ *http.Request) {
	if s.Stopping() {
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	} else {
		api.WriteText(w, "ok\n")
	}
}

func (s *API) serveReady(w http.ResponseWriter, r *http.Request) {
	if err := s.trouble(r.Context()); err != nil {
		http.Error(w, store.ForPlayers(err).Error(), http.StatusServiceUnavailable)
	} else {
		s.serveHealth(w, r)
	}
}

type healthReport struct {
	Ready    bool     `json:"ready" doc:"Whether games can be stored"`
	Cause    string   `json:"cause,omitempty" doc:"Why they cannot"`
	Unsaved  int      `json:"unsaved" doc:"How many games wait in memory"`
	Warnings []string `json:"warnings,omitempty" doc:"What was odd about the database when the server started, and what is amiss with other servers"`
}

func (s *API) reportHealth(ctx context.Context, _ *struct{}) (healthReport, error) {
	report := healthReport{Ready: true, Unsaved: s.Saver.Waiting(), Warnings: slices.Concat(s.Store.Warnings(), s.PeerWarnings(ctx))}
	if err := s.trouble(ctx); err != nil {
		report.Ready, report.Cause = false, s.Store.String()+": "+err.Error()
	}
	return report, nil
}
