package outbound

import (
	"io"
	"net"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// stampedReader reads a connection along with the time at which the kernel received each part.
type stampedReader struct {
	raw     syscall.RawConn
	arrived *time.Time
	control [64]byte
}

func withStamps(conn net.Conn, arrived *time.Time) io.Reader {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	// Where this is refused, reads come without stamps.
	_ = raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_TIMESTAMPNS, 1) })
	return &stampedReader{raw: raw, arrived: arrived}
}

func (r *stampedReader) Read(p []byte) (n int, err error) {
	var controlBytes int
	closed := r.raw.Read(func(fd uintptr) (done bool) {
		for err = syscall.EINTR; err == syscall.EINTR; {
			n, controlBytes, _, _, err = syscall.Recvmsg(int(fd), p, r.control[:], 0)
		}
		return err != syscall.EAGAIN
	})
	switch {
	case closed != nil:
		return 0, closed
	case err != nil:
		return 0, os.NewSyscallError("read", err)
	case n == 0 && len(p) > 0:
		return 0, io.EOF
	}
	// The stamp is the only control message that was asked for.
	if *r.arrived = (time.Time{}); controlBytes >= syscall.CmsgLen(int(unsafe.Sizeof(syscall.Timespec{}))) {
		*r.arrived = time.Unix((*syscall.Timespec)(unsafe.Pointer(&r.control[syscall.CmsgLen(0)])).Unix())
	}
	return n, nil
}
