//go:build !windows

package terminal

func EnableEscapeCodes() {}
