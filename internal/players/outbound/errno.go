package outbound

import (
	"errors"
	"net"
	"slices"
	"sync"
	"syscall"
)

// IsShortage reports whether no connection could be made because this computer has run out of
// ports, files or memory. That is never a bot's fault.
func IsShortage(err error) bool {
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok || !slices.Contains(shortages, errno) {
		return false
	}
	// A computer without IPv6 says the same of ::1 as one without a free port.
	dial, ok := errors.AsType[*net.OpError](err)
	if !ok || dial.Op != "dial" {
		return false
	}
	to, _ := dial.Addr.(*net.TCPAddr)
	return errno != noAddress || to == nil || to.IP.To4() != nil || hasIPv6()
}

var hasIPv6 = sync.OnceValue(func() bool {
	addresses, _ := net.InterfaceAddrs()
	return slices.ContainsFunc(addresses, func(a net.Addr) bool { return a.String() == "::1/128" })
})

// IsRefusal reports whether nothing listens at an address.
func IsRefusal(err error) bool { return errors.Is(err, refused) }
