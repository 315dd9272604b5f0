package cli

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/server"
)

const (
	headerTimeout   = 10 * time.Second
	idleTimeout     = 2 * time.Minute
	shutdownTimeout = 2 * time.Second
)

func newServeCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the game to browsers",
		Long:  "Serve the game to browsers.\n\nA flag can also be set in the environment: COIL_ADDR for --addr.",
		Example: `  coil serve                # play on this computer
  coil serve --addr :8080   # let others on your network join`,
		Args:    cobra.NoArgs,
		PreRunE: flagsFromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return serve(cmd.Context(), addr, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "`HOST:PORT` to listen on; leave out the host to let other devices in")
	return cmd
}

func serve(ctx context.Context, addr string, out io.Writer) error {
	listener, err := listen(ctx, addr)
	if err != nil {
		return err
	}
	defer listener.Close()

	links := linksTo(listener.Addr().(*net.TCPAddr).AddrPort(), lanAddresses())
	coil, err := server.New(server.Config{LANOrigin: links.firstLAN()})
	if err != nil {
		return err
	}
	defer coil.Close()

	web := &http.Server{Handler: coil, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	links.announce(out)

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

func listen(ctx context.Context, addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, fmt.Errorf("--addr is %q, but must be HOST:PORT, such as 127.0.0.1:8080 or :8080", addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address or port with --addr", err)
	}
	return listener, nil
}
