//go:build unix

package socket

import (
	"net"
	"syscall"
)

// direct writes to a TCP connection without waiting. To any other, it writes nothing.
type direct struct {
	raw syscall.RawConn
	// These are kept, so that a write allocates nothing.
	try  func(fd uintptr) (done bool)
	rest []byte
}

func (d *direct) attach(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		d.raw, _ = tcp.SyscallConn()
	}
	d.try = func(fd uintptr) bool {
		if n, err := syscall.Write(int(fd), d.rest); err == nil {
			d.rest = d.rest[n:]
		}
		return true
	}
}

// writeAtOnce returns how much the system took. It leaves any error to the ordinary write that follows.
func (d *direct) writeAtOnce(p []byte) (n int) {
	if d.raw != nil {
		d.rest = p
		_ = d.raw.Write(d.try)
		n, d.rest = len(p)-len(d.rest), nil
	}
	return n
}
