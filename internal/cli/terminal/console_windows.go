package terminal

import "golang.org/x/sys/windows"

// EnableEscapeCodes is needed by the classic console, which otherwise prints them.
func EnableEscapeCodes() {
	for _, console := range []windows.Handle{windows.Stdout, windows.Stderr} {
		var mode uint32
		if windows.GetConsoleMode(console, &mode) == nil {
			_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) // before Windows 10 there are none
		}
	}
}
