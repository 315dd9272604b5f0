// Package identity knows guests by a cookie, and the host by a token.
package identity

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/coil-arena/coil/internal/server/guard"
)

const (
	// GuestCookie holds a guest's secret.
	GuestCookie = "coil_guest"
	// A shorter token could be guessed, and its player taken over.
	minGuestToken  = 16
	maxGuestToken  = 64
	cookieLifetime = 365 * 24 * time.Hour
)

// KnownGuest returns the secret by which a browser is known, or "" if it has none.
func KnownGuest(r *http.Request) string {
	if c, err := r.Cookie(GuestCookie); err == nil && len(c.Value) >= minGuestToken && len(c.Value) <= maxGuestToken {
		return c.Value
	}
	return ""
}

// GuestToken gives a browser a secret if need be, and renews the one it has: its games go with it.
func GuestToken(w http.ResponseWriter, r *http.Request) string {
	token := cmp.Or(KnownGuest(r), rand.Text())
	SetGuest(w, r, token)
	return token
}

// SetGuest makes a browser the guest with a secret.
func SetGuest(w http.ResponseWriter, r *http.Request, token string) {
	setSecret(w, r, GuestCookie, token, http.SameSiteLaxMode) // an invitation is followed from another site
}

func setSecret(w http.ResponseWriter, r *http.Request, name, value string, sameSite http.SameSite) {
	http.SetCookie(w, &http.Cookie{
		Name:     name,
		Value:    value,
		Path:     "/",
		MaxAge:   int(cookieLifetime.Seconds()),
		HttpOnly: true,
		Secure:   guard.CallerOf(r.Context()).TLS,
		SameSite: sameSite,
	})
}
