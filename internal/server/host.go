package server

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"

	"github.com/coil-arena/coil/internal/guard"
)

const hostCookie = "coil_host"

// HostPath returns the path that makes a browser the host's.
func (s *Server) HostPath() string { return "/host?token=" + url.QueryEscape(s.config.HostToken) }

// isHost goes by the token. A request from loopback proves nothing to a public server: a
// proxy's come from there too.
func isHost(r *http.Request) bool { return guard.CallerOf(r.Context()).Host }

func (s *Server) hasHostToken(r *http.Request) bool {
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return s.isHostToken(token)
	}
	cookie, err := r.Cookie(hostCookie)
	if err != nil {
		return false
	}
	token, err := url.QueryUnescape(cookie.Value)
	return err == nil && s.isHostToken(token)
}

func (s *Server) isHostToken(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(s.config.HostToken)) == 1
}

// serveHostLink moves the token into a cookie, and so out of the address bar. With no token it
// shows the host's page, which holds nothing until it has asked the API.
func (s *Server) serveHostLink(page, refuse http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("token") {
			page(w, r)
			return
		}
		if !s.isHostToken(r.FormValue("token")) {
			refuse(w, r)
			return
		}
		setSecret(w, r, hostCookie, url.QueryEscape(s.config.HostToken), http.SameSiteStrictMode)
		http.Redirect(w, r, "/#host", http.StatusSeeOther)
	}
}
