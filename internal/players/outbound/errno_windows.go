package outbound

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// Winsock has numbers of its own. It calls 0.0.0.0 "not available", so that is no shortage here.
const refused, noAddress = windows.WSAECONNREFUSED, windows.WSAEADDRNOTAVAIL

var shortages = []syscall.Errno{windows.WSAEADDRINUSE, windows.WSAEMFILE, windows.WSAENOBUFS, windows.ERROR_NOT_ENOUGH_MEMORY}
