package identity

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"

	"github.com/coil-arena/coil/internal/server/guard"
)

// HostCookie holds the host's token.
const HostCookie = "coil_host"

// ShortestSafeToken is the length from which the host's token cannot be found by trying.
const ShortestSafeToken = 16

// HostSecret is the secret by which the host is known.
type HostSecret struct {
	Token string
	// Elsewhere reports whether a token is the host's on another server. Only long ones are.
	Elsewhere func(token string) bool
}

// IsHost goes by the token. A request from loopback proves nothing to a public server: a
// proxy's come from there too.
func IsHost(r *http.Request) bool { return guard.CallerOf(r.Context()).Host }

// PresentedToken returns the token in a header or a cookie, or "".
func PresentedToken(r *http.Request) string {
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return token
	}
	cookie, err := r.Cookie(HostCookie)
	if err != nil {
		return ""
	}
	token, _ := url.QueryUnescape(cookie.Value)
	return token
}

// Matches counts tries only at a token that is short enough to be found. Those of bots'
// owners come in the same header, but are long.
func (secret HostSecret) Matches(from *guard.Caller, token string) (right bool) {
	compare := func() bool {
		right = subtle.ConstantTimeCompare([]byte(token), []byte(secret.Token)) == 1 || len(token) >= ShortestSafeToken && secret.Elsewhere(token)
		return right
	}
	if token == "" || max(len(token), len(secret.Token)) >= ShortestSafeToken {
		return compare()
	}
	return from.Guess(compare) == nil && right
}

// ServeLink moves the token into a cookie, and so out of the address bar. With no token it
// shows the host's page, which holds nothing until it has asked the API.
func (secret HostSecret) ServeLink(page, refuse http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("token") {
			page(w, r)
			return
		}
		if !secret.Matches(guard.CallerOf(r.Context()), r.FormValue("token")) {
			refuse(w, r)
			return
		}
		setSecret(w, r, HostCookie, url.QueryEscape(r.FormValue("token")), http.SameSiteStrictMode)
		http.Redirect(w, r, "/#host", http.StatusSeeOther)
	}
}
