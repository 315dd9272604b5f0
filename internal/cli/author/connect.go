package author

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/connect"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/players/process"
	"github.com/coil-arena/coil/match"
)

func newConnectCommand() *cobra.Command {
	var client connect.Client
	var wait time.Duration
	cmd := &cobra.Command{
		Use:   "connect SERVER BOT --name NAME",
		Short: "Play in a league or a room, from a computer that takes no connections",
		Long: `Enter a bot in a server's league, or seat it in a room, over one connection that goes out.

SERVER is the server's link, a room's link, or a bot's secret link. BOT is any that "coil play" takes.
It connects again by itself, and reloads a file when it is saved. While it is away, the bot is paused.`,
		Example: `  coil connect https://club.example bot.py --name Fern
  coil connect https://club.example/r/K7MQ4DXW3B 'run:go run .' --name Fern`,
		Args: command.Needs("the server's link", "the bot"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if client.Target, err = connect.ParseTarget(args[0]); err != nil {
				return err
			}
			if strings.TrimSpace(client.Name) == "" {
				return errors.New("give the bot a name, such as --name Fern")
			}
			var printing sync.Mutex
			client.Out, client.Log = lockedWriter{&printing, cmd.OutOrStdout()}, lockedWriter{&printing, cmd.ErrOrStderr()}
			if client.Bot, client.Info, err = connectable(cmd, args[1], wait); err != nil {
				return err
			}
			return client.Run(cmd.Context())
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&client.Name, "name", "n", "", "the bot's `NAME`, by which Coil also remembers it")
	flags.StringVar(&client.Code, "code", "", "the league's invite `CODE`, if it has one")
	flags.BoolVarP(&client.Verbose, "verbose", "v", false, "show all that the bot prints")
	waitFlag(flags, &wait)
	return cmd
}

// connectable returns a bot that has answered a greeting.
func connectable(cmd *cobra.Command, argument string, wait time.Duration) (b connect.Bot, _ battlesnake.Info, err error) {
	var player match.Player
	transport := outbound.NewLean(outbound.Anywhere())
	switch {
	case process.Names(argument):
		started, err := startBot(cmd, argument, transport)
		if err != nil {
			return nil, battlesnake.Info{}, err
		}
		b, player = started, started
	case players.IsURL(argument):
		client, err := battlesnake.NewClient(argument, transport)
		if err = cmp.Or(refuseOtherFile(argument), err); err != nil {
			return nil, battlesnake.Info{}, err
		}
		b, player = connect.Served{Client: client}, match.Remote(client)
	default:
		builtIn, err := bot.Named(argument)
		return connect.BuiltIn{Bot: builtIn}, battlesnake.Info{Author: "coil"}, err
	}
	e := players.Enter(player)
	err = greet(cmd, []*players.Entrant{e}, wait)
	return b, battlesnake.Info{Author: e.Author, Color: e.Look.Color, Head: e.Look.Head, Tail: e.Look.Tail}, err
}

type lockedWriter struct {
	mu *sync.Mutex
	to io.Writer
}

func (w lockedWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(text)
}
