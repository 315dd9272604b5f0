package server

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"

	"github.com/coil-arena/coil/internal/server/guard"
)

const hostCookie = "coil_host"

// ShortestSafeToken is the length from which the host's token cannot be found by trying.
const ShortestSafeToken = 16

// HostPath returns the path that makes a browser the host's.
func (s *Server) HostPath() string { return "/host?token=" + url.QueryEscape(s.config.HostToken) }

// isHost goes by the token. A request from loopback proves nothing to a public server: a
// proxy's come from there too.
func isHost(r *http.Request) bool { return guard.CallerOf(r.Context()).Host }

func presentedToken(r *http.Request) string {
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return token
	}
	cookie, err := r.Cookie(hostCookie)
	if err != nil {
		return ""
	}
	token, _ := url.QueryUnescape(cookie.Value)
	return token
}

// isHostToken counts tries only at a token that is short enough to be found. Those of bots'
// owners come in the same header, but are long.
func (s *Server) isHostToken(from *guard.Caller, token string) (right bool) {
	compare := func() bool {
		right = subtle.ConstantTimeCompare([]byte(token), []byte(s.config.HostToken)) == 1
		return right
	}
	if token == "" || max(len(token), len(s.config.HostToken)) >= ShortestSafeToken {
		return compare()
	}
	return from.Guess(compare) == nil && right
}

// serveHostLink moves the token into a cookie, and so out of the address bar. With no token it
// shows the host's page, which holds nothing until it has asked the API.
func (s *Server) serveHostLink(page, refuse http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("token") {
			page(w, r)
			return
		}
		if !s.isHostToken(guard.CallerOf(r.Context()), r.FormValue("token")) {
			refuse(w, r)
			return
		}
		setSecret(w, r, hostCookie, url.QueryEscape(s.config.HostToken), http.SameSiteStrictMode)
		http.Redirect(w, r, "/#host", http.StatusSeeOther)
	}
}
