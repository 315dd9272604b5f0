package server

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"
)

const hostCookie = "coil_host"

// HostPath returns the path that makes a browser the host's.
func (s *Server) HostPath() string { return "/host?token=" + url.QueryEscape(s.config.HostToken) }

// isHost goes by the token alone. A request from loopback proves nothing: a proxy's
// come from there too.
func (s *Server) isHost(r *http.Request) bool {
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

// serveHostLink moves the token into a cookie, and so out of the address bar.
func (s *Server) serveHostLink(refuse http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.isHostToken(r.FormValue("token")) {
			refuse(w, r)
			return
		}
		setSecret(w, r, hostCookie, url.QueryEscape(s.config.HostToken))
		http.Redirect(w, r, "/#host", http.StatusSeeOther)
	}
}
