// Package secret lets a cookie or a room's code be recognised without being kept.
package secret

import (
	"crypto/sha256"
	"encoding/base64"
)

// Fingerprint is what databases hold in a secret's place, so its form must never change.
func Fingerprint(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return base64.RawURLEncoding.EncodeToString(hash[:16])
}
