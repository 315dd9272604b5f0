package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/strain"
)

type serveCommand struct {
	addr, hostToken, keep string
	maxPlayers            int
	data                  dataFlags
	jobs                  jobsFlag
}

func newServeCommand() *cobra.Command {
	var c serveCommand
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the game to browsers, and run a league",
		Long:  "Serve the game to browsers, and run a league of bots at /league.\n\nA flag can also be set in the environment: COIL_ADDR for --addr.",
		Example: `  coil serve                # play on this computer
  coil serve --addr :8080   # let others on your network join
  coil serve --keep 30d,2GB # delete the oldest games`,
		Args:    needs(),
		PreRunE: flagsFromEnvironment,
		RunE:    c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.addr, "addr", "127.0.0.1:8080", "`HOST:PORT` to listen on; leave out the host to let other devices in")
	flags.StringVar(&c.hostToken, "host-token", "", "the `SECRET` in the host's link (default: a new one at each start)")
	flags.StringVar(&c.keep, "keep", "", "the `AGE or SIZE` beyond which the oldest games are deleted, such as 30d, 2GB or 30d,2GB (default: none are)")
	flags.IntVar(&c.maxPlayers, "max-players", server.UsualMaxPlayers(), "the most people to let in at once; fewer are while ticks run late. \"coil load\" measures what a server holds")
	c.data.register(flags)
	c.jobs.register(flags, 0, ", and 0 leaves them all to \"coil worker\"")
	return cmd
}

func (c *serveCommand) run(cmd *cobra.Command, _ []string) error {
	keep, err := store.ParseKeep(c.keep)
	if err != nil {
		return fmt.Errorf("--keep: %w", err)
	}
	config, err := c.jobs.config(cmd)
	if err != nil {
		return err
	}
	if c.maxPlayers < 1 {
		return fmt.Errorf("--max-players is %d, but must be at least 1", c.maxPlayers)
	}
	if config.Jobs == 0 && c.data.database == "" {
		return errors.New("--jobs 0 leaves the games to workers, which need --database")
	}
	port, err := listen(cmd.Context(), c.addr)
	if err != nil {
		return err
	}
	defer port.Close()
	games, err := c.data.open(cmd.Context())
	if err != nil {
		return err
	}
	defer games.Close()
	config.Gauge = new(strain.Gauge)
	part, err := league.Open(cmd.Context(), games, config)
	if err != nil {
		return err
	}
	defer part.Close()

	links := port.links()
	coil, err := server.New(server.Config{
		Store: games, Keep: keep, League: part, Log: config.Log,
		LANOrigin: links.firstLAN(), HostToken: c.hostToken, MaxPlayers: c.maxPlayers, Gauge: config.Gauge,
	})
	if err != nil {
		return err
	}
	defer coil.Close()
	go paceCollector(cmd.Context(), coil.Players)
	links.announce(cmd.OutOrStdout(), coil.HostPath())
	say(cmd.OutOrStdout(), "Games and high scores are stored in %v", games)
	if config.Jobs == 0 {
		say(cmd.OutOrStdout(), `Queued games will wait for a "coil worker" on that database.`)
	}
	return port.serve(cmd.Context(), coil)
}
