package process

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/coil-arena/coil/internal/overload"
)

const pollInterval = 20 * time.Millisecond

// startServer gives a command a free port, and waits until it listens there.
func startServer(ctx context.Context, command string, transport http.RoundTripper) (*child, error) {
	free, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	_ = free.Close()
	c, err := start("", shell(command), "PORT="+port)
	if err != nil {
		return nil, err
	}
	address := net.JoinHostPort("localhost", port)
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
			return c, errors.Join(conn.Close(), c.speak(address, transport))
		}
		if !c.running() {
			return c, errors.New("it " + c.describeExit())
		}
		if !overload.Sleep(ctx, pollInterval) {
			return c, fmt.Errorf("%w; it must listen on the port in the variable PORT", context.Cause(ctx))
		}
	}
}
