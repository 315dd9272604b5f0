//go:build !windows

package cli

func enableEscapeCodes() {}
