//go:build !windows

package terminal

// EnableEscapeCodes is needed only on Windows.
func EnableEscapeCodes() {}
