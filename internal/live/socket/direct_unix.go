//go:build unix

package socket

import (
	"net"
	"syscall"
)

// direct writes to a TCP connection without waiting. To any other, it writes nothing.
type direct struct {
	fd  int
	raw syscall.RawConn
}

func (d *direct) attach(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		d.raw, _ = tcp.SyscallConn()
	}
	if d.raw != nil && d.raw.Control(func(fd uintptr) { d.fd = int(fd) }) != nil {
		d.raw = nil
	}
}

// writeAtOnce returns how much the system took. It leaves any error to the ordinary write that follows.
// The outlet's lock keeps the descriptor open, which spares a tick the connection's own.
func (d *direct) writeAtOnce(p []byte) int {
	if d.raw == nil || len(p) == 0 {
		return 0
	}
	return send(d.fd, p)
}
