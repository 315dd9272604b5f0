//go:build !unix

package socket

import "net"

// direct takes nothing here, so every message goes by the backlog.
type direct struct{}

func (direct) attach(net.Conn) {}

func (direct) writeAtOnce([]byte) int { return 0 }
