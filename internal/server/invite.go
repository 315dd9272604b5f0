package server

import (
	"cmp"
	"net/http"
	"net/url"

	"rsc.io/qr"

	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/visitor"
)

func (s *Server) inviteLink(r *http.Request, rm *room.Room) string {
	return s.originForOthers(r) + "/r/" + rm.Code()
}

// originForOthers starts a link that the sender of r can pass on. A loopback link would lead
// each who got it to their own machine.
func (s *Server) originForOthers(r *http.Request) string {
	origin := originOf(r)
	switch {
	case !visitor.IsLoopbackName(origin.Hostname()):
		return origin.String()
	case len(s.config.Origins) > 0:
		return s.config.Origins[0].String()
	}
	return cmp.Or(s.config.LANOrigin, origin.String())
}

// originOf returns the scheme and host by which a request reached the server.
func originOf(r *http.Request) *url.URL {
	if guard.CallerOf(r.Context()).TLS {
		return &url.URL{Scheme: "https", Host: r.Host}
	}
	return &url.URL{Scheme: "http", Host: r.Host}
}

func (s *Server) serveInviteQR(w http.ResponseWriter, r *http.Request) {
	rm, problem := s.findRoom(r.Context(), r.PathValue("code"))
	if problem != nil {
		writeProblem(w, problem)
		return
	}
	code, err := qr.Encode(s.inviteLink(r, rm), qr.L)
	if err != nil {
		http.Error(w, "the link is too long for a QR code", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(code.PNG())
}
