package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os/signal"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/listen"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/store"
)

type serveCommand struct {
	addr, hostToken, keep     string
	drain                     time.Duration
	public                    publicFlags
	data                      dataFlags
	jobs                      jobsFlag
	relayAddr, peerAddr, name string
	log                       logFlags
}

var serverName = regexp.MustCompile(`^[\w.-]{0,40}$`)

func newServeCommand() *cobra.Command {
	var c serveCommand
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the game to browsers, and run a league",
		Long:  "Serve the game to browsers, and run a league of bots at /league.\n\nA flag can also be set in the environment: COIL_ADDR for --addr.",
		Example: `  coil serve                # play on this computer
  coil serve --addr :8080   # let others on your network join
  coil serve --keep 30d,2GB # delete the oldest games
  coil serve --public-url https://coil.example.com --trusted-proxy 127.0.0.1`,
		Args:    command.Needs(),
		PreRunE: command.FlagsFromEnvironment,
		RunE:    c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.addr, "addr", "127.0.0.1:8080", "`HOST:PORT` to listen on; leave out the host to let other devices in")
	flags.StringVar(&c.hostToken, "host-token", "", "the `SECRET` in the host's link (default: that of the other servers on the database, or a new one)")
	c.data.register(flags)
	flags.StringVar(&c.keep, "keep", "", "the `AGE or SIZE` beyond which the oldest games are deleted, such as 30d, 2GB or 30d,2GB (default: none are)")
	c.public.register(flags)
	c.jobs.register(flags, 0, ", and 0 leaves them all to \"coil worker\"")
	flags.StringVar(&c.relayAddr, "relay-addr", "", "with --database, the `HOST:PORT` at which workers reach connected bots (default: a free port, at this computer's address towards the database)")
	flags.StringVar(&c.peerAddr, "peer-addr", "", "with --database, the `HOST:PORT` at which other servers reach this one (default: a free port, at this computer's address towards the database)")
	flags.StringVar(&c.name, "server-name", "", "with --database, the `NAME` by which a proxy knows this server, so that it can send players straight to their game")
	flags.DurationVar(&c.drain, "drain", 30*time.Second, "the most `TIME` that running rounds get to finish, after Ctrl-C, SIGTERM or SIGHUP")
	c.log.register(cmd)
	return cmd
}

// configure checks the flags, before anything is opened.
func (c *serveCommand) configure(cmd *cobra.Command) (site server.Config, queue league.Config, err error) {
	if site, err = c.public.config(); err != nil {
		return site, queue, err
	}
	if site.Keep, err = store.ParseKeep(c.keep); err != nil {
		return site, queue, fmt.Errorf("--keep: %w", err)
	}
	switch queue, err = c.jobs.config(cmd, c.log); {
	case err != nil:
	case queue.Jobs == 0 && c.data.database == "":
		err = errors.New("--jobs 0 leaves the games to workers, which need --database")
	case c.peerAddr+c.name != "" && c.data.database == "":
		err = errors.New("--peer-addr and --server-name are for servers that share a --database")
	case !serverName.MatchString(c.name):
		err = fmt.Errorf("--server-name is %.60q, but must have at most 40 letters, digits, dots, hyphens and underscores", c.name)
	case c.drain < 0:
		err = fmt.Errorf("--drain is %v, but must be 0s or more", c.drain)
	}
	queue.Gauge = new(overload.Gauge)
	site.PeerAddr, site.Name = c.peerAddr, c.name
	site.HostToken, site.Log, site.Gauge = c.hostToken, queue.Log, queue.Gauge
	return site, queue, err
}

func (c *serveCommand) run(cmd *cobra.Command, _ []string) error {
	ctx := cmd.Context()
	site, queue, err := c.configure(cmd)
	if err != nil {
		return err
	}
	port, err := listen.Open(ctx, c.addr)
	if err != nil {
		return err
	}
	defer port.Close()
	if site.Store, err = c.data.open(ctx); err != nil {
		return err
	}
	defer site.Store.Close()
	queue.RelayAddr = c.relayAddr
	if site.League, err = league.Open(ctx, site.Store, queue); err != nil {
		return err
	}
	defer site.League.Close()
	links := port.Links()
	if site.LANOrigin = links.FirstLAN(); len(site.Origins) > 0 {
		links.Public = site.Origins[0].String()
	}
	coil, err := server.New(site)
	if err != nil {
		return err
	}
	defer coil.Close()

	go paceCollector(ctx, serverHeadroom, coil.Players)
	go site.Gauge.WatchProcessors(ctx, coil.Crowded)
	links.Announce(cmd.OutOrStdout(), coil.HostPath())
	terminal.Say(cmd.OutOrStdout(), "Games and high scores are stored in %v", site.Store)
	if queue.Jobs == 0 {
		terminal.Say(cmd.OutOrStdout(), `Queued games will wait for a "coil worker" on that database.`)
	}
	site.Log.Info("serving", "version", command.Version(), "addr", port.Addr().String(), "max_players", site.MaxPlayers)
	for _, warning := range site.Store.Warnings() {
		site.Log.Warn(warning)
	}
	if c.hostToken != "" && len(c.hostToken) < identity.ShortestSafeToken {
		site.Log.Warn("--host-token is short enough to be guessed", "characters", len(c.hostToken), "safe_from", identity.ShortestSafeToken)
	}
	if slices.ContainsFunc(site.Proxies, func(proxy netip.Prefix) bool { return proxy.Bits() == 0 }) {
		site.Log.Warn("--trusted-proxy takes in everyone, so anyone can claim any address, and get round limits and bans")
	}
	return c.serveAndDrain(ctx, port, coil, site.Log)
}

// serveAndDrain goes on after ctx has ended, for as long as rounds do.
func (c *serveCommand) serveAndDrain(ctx context.Context, port listen.Port, coil *server.Server, log *slog.Logger) error {
	serving, drained := context.WithCancel(context.WithoutCancel(ctx))
	defer drained()
	defer context.AfterFunc(ctx, func() {
		defer drained()
		// A second signal ends the wait, and not the process, so that the rounds are still saved.
		patient, stop := signal.NotifyContext(serving, stopSignals...)
		defer stop()
		atMost := c.drain
		if errors.Is(context.Cause(ctx), errConsoleClosing) {
			atMost = min(atMost, time.Second) // the rest of the time is for saving
		}
		coil.Drain(patient, atMost)
	})()
	web := guard.HTTPServer(coil)
	web.ConnState, web.ErrorLog = coil.ConnState, slog.NewLogLogger(log.Handler(), slog.LevelWarn)
	return port.Serve(serving, web)
}
