package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"
)

const shutdownTimeout = 2 * time.Second

// port is an open port. Connections to it wait until serve takes them.
type port struct{ net.Listener }

func listen(ctx context.Context, addr string) (port, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return port{}, fmt.Errorf("--addr is %q, but must be HOST:PORT, such as 127.0.0.1:8080 or :8080", addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return port{}, fmt.Errorf("%w; choose another address or port with --addr", err)
	}
	return port{listener}, nil
}

func (p port) links() links { return linksTo(p.Addr().(*net.TCPAddr).AddrPort(), lanAddresses()) }

// serve returns nil once ctx has ended.
func (p port) serve(ctx context.Context, web *http.Server) error {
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
