package room

import (
	"crypto/rand"
	"strings"
)

const (
	// A code is a room's only secret. These are 46 bits, which a person can still type.
	codeLength = 10
	// No vowels, so a code spells nothing, and no pair that looks alike.
	codeAlphabet = "BCDFGHJKMNPQRTVWXY346789"
)

func randomCode() string {
	code := make([]byte, 0, codeLength)
	for len(code) < codeLength {
		var b [1]byte
		rand.Read(b[:])
		// Skipping values past the alphabet keeps every letter equally likely.
		if i := int(b[0] % 32); i < len(codeAlphabet) {
			code = append(code, codeAlphabet[i])
		}
	}
	return string(code)
}

// ParseCode returns a code in capitals, and whether a room could have it.
func ParseCode(text string) (code string, ok bool) {
	if len(text) != codeLength {
		return "", false
	}
	code = strings.Clone(strings.ToUpper(text)) // or a room would keep the whole of a request's address
	return code, len(code) == codeLength && strings.Trim(code, codeAlphabet) == ""
}
