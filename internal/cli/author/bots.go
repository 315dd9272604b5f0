package author

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/players/process"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

var botHelp = "a `BOT`: a .py or .js file, FILE@COMMIT, run:COMMAND, a URL such as localhost:8000, or one of " + strings.Join(bot.Names(), ", ") + ", expert:20ms"

var errNoBot = errors.New("name a bot with --bot, such as --bot bot.py, --bot localhost:8000 or --bot simple")

func waitFlag(flags *pflag.FlagSet, wait *time.Duration) {
	flags.DurationVar(wait, "wait", 0, "how long to wait for bots that are still starting, such as 30s")
}

// parseBots pairs names with bots in order. A bot with no name gets one of its own. What is started
// for them ends with the command.
func parseBots(cmd *cobra.Command, arguments, names []string) ([]*players.Entrant, error) {
	if len(names) > len(arguments) {
		return nil, fmt.Errorf("the name %q has no bot: names and bots are paired in order", names[len(arguments)])
	}
	options := players.Options{Transport: outbound.NewLean(outbound.Anywhere())}
	bots, wished := make([]*players.Entrant, len(arguments)), make([]string, len(arguments))
	copy(wished, names)
	for i, argument := range arguments {
		b, version, err := parseBot(cmd, argument, options)
		if err != nil {
			return nil, err
		}
		b.Name = strings.TrimSuffix(cmp.Or(wished[i], b.Name), version) + version
		bots[i], wished[i] = b, b.Name
	}
	for i, name := range sanitize.Distinct(wished) {
		if i >= len(names) || names[i] == "" {
			bots[i].Name = name
		}
	}
	return bots, nil
}

func parseBot(cmd *cobra.Command, argument string, options players.Options) (b *players.Entrant, version string, err error) {
	if !process.Names(argument) {
		if err := refuseOtherFile(argument); err != nil {
			return nil, "", err
		}
		b, err = players.Parse(argument, options)
		return b, "", err
	}
	started, err := startBot(cmd, argument, options.Transport)
	if err != nil {
		return nil, "", err
	}
	return players.Enter(started), started.Version(), nil
}

// No host's name starts or ends so.
var otherFile = regexp.MustCompile(`^\.\.?(/|$)|^[^/:]+\.(go|ts|java|jar|rb|c|cpp|cs|kt|exe|lua|php|PY|JS|txt)$`)

func refuseOtherFile(argument string) error {
	if !otherFile.MatchString(argument) {
		return nil
	}
	return fmt.Errorf("%s is not a .py or .js file; start any other bot with run: and its command, such as 'run:go run .'", argument)
}

func startBot(cmd *cobra.Command, argument string, transport http.RoundTripper) (*process.Bot, error) {
	b, err := process.New(cmd.Context(), argument, transport)
	if err == nil {
		b.Verbose = cmd.Flags().Changed("verbose") || cmd.Flags().Changed("viewmap")
		b.Tell = func(line string) { terminal.Say(cmd.ErrOrStderr(), "%s", line) }
		command.AtEnd(cmd.Context(), func() { _ = b.Close() }) // at worst, a temporary folder is left
	}
	return b, err
}

// greet fails if a bot is down. One that only answers oddly may still play well.
func greet(cmd *cobra.Command, bots []*players.Entrant, wait time.Duration) error {
	errs := make([]error, len(bots))
	var greeting sync.WaitGroup
	for i, b := range bots {
		greeting.Go(func() { errs[i] = b.Greet(cmd.Context(), wait) })
	}
	greeting.Wait()
	if err := cmd.Context().Err(); err != nil {
		return err
	}

	advice := "Start it first, or give it time to start with --wait 30s."
	if wait > 0 {
		advice = fmt.Sprintf("It did not come up within %v.", wait)
	}
	var down []error
	told := map[string]bool{}
	for i, err := range errs {
		url := bots[i].Address
		switch {
		case err == nil || told[url]:
		case errors.As(err, new(process.StartError)):
			down = append(down, err)
		case errors.As(err, new(tls.RecordHeaderError)):
			down = append(down, fmt.Errorf("the bot at %s does not speak TLS; try http:// in place of https://", url))
		case outbound.IsShortage(err):
			down = append(down, fmt.Errorf("the bot at %s %w", url, err))
		case fault.IsDown(err):
			down = append(down, fmt.Errorf("the bot at %s %w\n%s", url, err, advice))
		default:
			terminal.Say(cmd.ErrOrStderr(), "GET %s %v. Going on without its colours.", url, err)
		}
		told[url] = true
	}
	return errors.Join(down...)
}
