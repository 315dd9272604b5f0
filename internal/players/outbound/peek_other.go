//go:build !unix

package outbound

import "net"

// Here a [Lean] leaves everything to net/http.
const canPeek = false

func isQuiet(net.Conn) bool { return false }
