package server

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

const (
	healthRoute, readyRoute = "GET /healthz", "GET /readyz"

	checkTimeout = 2 * time.Second
	// Anyone may ask, so one look at the database serves all who do for this long.
	checkLasts = time.Second
)

// health is the latest look at the database.
type health struct {
	mu      sync.Mutex
	checked time.Time
	err     error
}

// trouble returns why games cannot be stored now. It may name files and hosts, so it is for the host.
func (s *Server) trouble(ctx context.Context) error {
	h := &s.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.checked) >= checkLasts {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), checkTimeout)
		defer cancel()
		h.err = s.store.Check(ctx)
		h.checked = time.Now()
	}
	return cmp.Or(h.err, s.clerk.Trouble())
}

// serveHealth says whether the process lives. Restarting it would mend no database.
func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	if s.door.shut.Load() {
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	} else {
		writeText(w, "ok\n")
	}
}

func (s *Server) serveReady(w http.ResponseWriter, r *http.Request) {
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
	Warnings []string `json:"warnings,omitempty" doc:"What was odd about the database when the server started"`
}

func (s *Server) reportHealth(ctx context.Context, _ *struct{}) (healthReport, error) {
	report := healthReport{Ready: true, Unsaved: s.clerk.Waiting(), Warnings: s.store.Warnings()}
	if err := s.trouble(ctx); err != nil {
		report.Ready, report.Cause = false, s.store.String()+": "+err.Error()
	}
	return report, nil
}
