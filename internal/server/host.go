package server

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const hostCookie = "coil_host"

// HostPath returns the path that makes a browser the host's.
func (s *Server) HostPath() string { return "/host?token=" + url.QueryEscape(s.config.HostToken) }

// isHost goes by the token. A request from loopback proves nothing to a public server: a
// proxy's come from there too.
func (s *Server) isHost(r *http.Request) bool {
	if s.config.personal && isFromThisComputer(r) {
		return true
	}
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

// isFromThisComputer also checks the name that was asked for, which a site that has pointed
// its own name at loopback cannot fake.
func isFromThisComputer(r *http.Request) bool {
	sender, err := netip.ParseAddrPort(r.RemoteAddr)
	forwarded := r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != ""
	return err == nil && sender.Addr().IsLoopback() && isLoopbackName(originOf(r).Hostname()) && !forwarded
}

func isLoopbackName(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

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
