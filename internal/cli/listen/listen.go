// Package listen opens a port for a command, and works out the links by which it is reached.
package listen

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"
)

const shutdownTimeout = 2 * time.Second

// Port is an open port. Connections to it wait until serve takes them.
type Port struct{ net.Listener }

// Open listens on an address.
func Open(ctx context.Context, addr string) (Port, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return Port{}, fmt.Errorf("--addr is %q, but must be HOST:PORT, such as 127.0.0.1:8080 or :8080", addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return Port{}, fmt.Errorf("%w; choose another address or port with --addr", err)
	}
	return Port{listener}, nil
}

// Links returns where the port is reached.
func (p Port) Links() Links { return LinksTo(p.Addr().(*net.TCPAddr).AddrPort(), lanAddresses()) }

// Serve returns nil once ctx has ended.
func (p Port) Serve(ctx context.Context, web *http.Server) error {
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(p) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if web.Shutdown(grace) != nil {
		return web.Close()
	}
	return nil
}
