package server

import (
	"crypto/rand"
	"net/http"
	"time"
)

const (
	guestCookie = "coil_guest"
	// A shorter token could be guessed, and its player taken over.
	minGuestToken = 16
	maxGuestToken = 64
	guestLifetime = 365 * 24 * time.Hour
)

// guestToken returns the secret by which a browser is known, and gives it one if need be.
func guestToken(w http.ResponseWriter, r *http.Request) string {
	if c, err := r.Cookie(guestCookie); err == nil && len(c.Value) >= minGuestToken && len(c.Value) <= maxGuestToken {
		return c.Value
	}
	token := rand.Text()
	http.SetCookie(w, &http.Cookie{
		Name:     guestCookie,
		Value:    token,
		Path:     "/",
		MaxAge:   int(guestLifetime.Seconds()),
		HttpOnly: true,
		Secure:   overTLS(r),
		SameSite: http.SameSiteLaxMode,
	})
	return token
}

// overTLS trusts the proxy header: a false one misleads only its sender.
func overTLS(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https"
}
