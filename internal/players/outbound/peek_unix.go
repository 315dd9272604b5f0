//go:build unix

package outbound

import (
	"net"
	"syscall"
)

const canPeek = true

// isQuiet reports, without waiting, whether a connection is open and has nothing to read.
func isQuiet(conn net.Conn) (quiet bool) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return false
	}
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // on a closed connection it is not called
			var one [1]byte
			_, err := syscall.Read(int(fd), one[:])
			quiet = err == syscall.EAGAIN
		})
	}
	return quiet
}
