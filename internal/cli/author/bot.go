package author

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/listen"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/guard"
)

func newBotCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "bot NAME",
		Short: "Serve a built-in bot as a Battlesnake",
		Long: "Serve a built-in bot as a Battlesnake: one of " + strings.Join(bot.Names(), ", ") + `.

The expert takes a level (expert:easy, expert:medium) or limits (expert:20ms,
expert:5000nodes, expert:2threads,64MB).`,
		Example:   "  coil bot simple --addr 127.0.0.1:8001\n  coil bot expert:2threads",
		Args:      command.Needs("the bot's name"),
		ValidArgs: bot.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			handler, err := players.Handler(args[0], nil)
			if err != nil {
				return err
			}
			port, err := listen.Open(cmd.Context(), addr)
			if err != nil {
				return err
			}
			defer port.Close()
			terminal.Say(cmd.OutOrStdout(), "%s is ready: %s", args[0], port.Links().Here)
			return port.Serve(cmd.Context(), guard.HTTPServer(handler))
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8000", "`HOST:PORT` to listen on; leave out the host to let other devices in")
	return cmd
}
