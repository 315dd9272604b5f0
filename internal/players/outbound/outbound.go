// Package outbound makes the connections to bots, and keeps guests' URLs away from
// private networks. It knows nothing of what is sent.
package outbound

import (
	"errors"
	"net"
	"net/http"
	"syscall"
	"time"
)

const maxHeaderBytes = 64 << 10

// ErrPrivate is in the error of a [Public] request that led to a private address.
var ErrPrivate = errors.New("the address is on this computer or a private network")

// Anywhere returns a transport for URLs from whoever runs Coil.
func Anywhere() *http.Transport {
	transport := newTransport(nil)
	transport.Proxy = http.ProxyFromEnvironment
	return transport
}

// Public returns a transport for URLs from anyone else. It checks the address that
// it is about to dial, so neither DNS nor a redirect gets round it. It uses no
// proxy, which would dial out of its sight.
func Public(allowed Ranges) *http.Transport { return newTransport(allowed.beforeDialling) }

func newTransport(check func(network, address string, _ syscall.RawConn) error) *http.Transport {
	// A dial outlives the request that began it, so it needs limits of its own.
	const patience = 10 * time.Second
	return &http.Transport{
		DialContext:            (&net.Dialer{Timeout: patience, Control: check}).DialContext,
		TLSHandshakeTimeout:    patience,
		IdleConnTimeout:        time.Minute,
		MaxIdleConnsPerHost:    256, // a bot may hold every seat of many games
		MaxResponseHeaderBytes: maxHeaderBytes,
	}
}
