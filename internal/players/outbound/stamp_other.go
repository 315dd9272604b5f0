//go:build !linux

package outbound

import (
	"io"
	"net"
	"time"
)

func withStamps(conn net.Conn, _ *time.Time) io.Reader { return conn }
