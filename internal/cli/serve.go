package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/server"
)

func newServeCommand() *cobra.Command {
	var addr, hostToken string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the game to browsers",
		Long:  "Serve the game to browsers.\n\nA flag can also be set in the environment: COIL_ADDR for --addr.",
		Example: `  coil serve                # play on this computer
  coil serve --addr :8080   # let others on your network join`,
		Args:    needs(),
		PreRunE: flagsFromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return serve(cmd.Context(), addr, hostToken, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "`HOST:PORT` to listen on; leave out the host to let other devices in")
	cmd.Flags().StringVar(&hostToken, "host-token", "", "the `SECRET` in the host's link (default: a new one at each start)")
	return cmd
}

func serve(ctx context.Context, addr, hostToken string, out io.Writer) error {
	port, err := listen(ctx, addr)
	if err != nil {
		return err
	}
	defer port.Close()

	links := port.links()
	coil, err := server.New(server.Config{LANOrigin: links.firstLAN(), HostToken: hostToken})
	if err != nil {
		return err
	}
	defer coil.Close()
	links.announce(out, coil.HostPath())
	return port.serve(ctx, coil)
}
