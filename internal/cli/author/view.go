package author

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"sync"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/listen"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/record"
)

func newViewCommand() *cobra.Command {
	var viewer viewerFlags
	var hints gamefile.Hints
	cmd := &cobra.Command{
		Use:     "view FILE|DIR",
		Short:   "Replay and review a saved game, or show a position, in the browser",
		Long:    "Replay and review a saved game, or show a position, in the browser. It opens every file that \"coil move\" does, and lists the games of a folder.",
		Example: "  coil view game.jsonl",
		Args:    command.Needs("the file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if isFolder(args[0]) {
				return viewer.browse(cmd, args[0], hints)
			}
			file, err := readGame(cmd, args[0], hints)
			if err != nil {
				return err
			}
			feed := feed.New(file.Record)
			feed.Close(file.Result)
			show, err := viewer.show(cmd.Context(), file, feed)
			if err != nil {
				return err
			}
			defer show.stop()
			terminal.Say(cmd.OutOrStdout(), "%s", show.link)
			terminal.Say(cmd.ErrOrStderr(), "Open that link to watch. Ctrl-C stops.")
			<-cmd.Context().Done()
			return nil
		},
	}
	cmd.Flags().SortFlags = false
	viewer.register(cmd.Flags())
	hintFlags(cmd.Flags(), &hints)
	return cmd
}

// viewerFlags say how a game gets to a browser.
type viewerFlags struct {
	addr, boardURL string
	noOpen         bool
}

func (v *viewerFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&v.boardURL, "board-url", "", "the `URL` of a Battlesnake board viewer, to use in place of Coil's own page")
	flags.StringVar(&v.addr, "addr", "127.0.0.1:0", "`HOST:PORT` to serve the game to the browser on; port 0 is any free one")
	flags.BoolVar(&v.noOpen, "no-open", false, "print the link, and open no browser")
}

// liveShow is a game that is being served.
type liveShow struct {
	feed   *feed.Feed
	viewer *server.Viewer
	link   string
	stop   func()
}

func (v *viewerFlags) show(ctx context.Context, file *gamefile.File, feed *feed.Feed) (*liveShow, error) {
	board, err := url.Parse(v.boardURL)
	if v.boardURL != "" && (err != nil || board.Host == "" || board.Scheme != "http" && board.Scheme != "https") {
		return nil, fmt.Errorf("--board-url is %q, but must be a URL such as https://board.battlesnake.com", v.boardURL)
	}
	port, err := listen.Open(ctx, v.addr)
	if err != nil {
		return nil, err
	}
	viewer, err := server.NewViewer(ctx, file, feed)
	if err != nil {
		return nil, errors.Join(err, port.Close())
	}
	// It outlives Ctrl-C, so that watchers can be told that the game has stopped.
	serving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { _ = port.Serve(serving, guard.HTTPServer(viewer)) }) // the page says so if its server has gone

	engine := port.Links().Here
	show := &liveShow{feed: feed, viewer: viewer, link: engine + viewer.PagePath(), stop: func() { cancel(); running.Wait(); viewer.Close() }}
	if v.boardURL != "" {
		if board.RawQuery != "" {
			board.RawQuery += "&"
		}
		board.RawQuery += "engine=" + engine + "&game=" + viewer.GameID() + "&autoplay=true"
		show.link = board.String()
	}
	if !v.noOpen {
		openBrowser(show.link)
	}
	return show, nil
}

// openBrowser does not wait, because some openers last as long as the browser. If it
// fails, the printed link is enough.
func openBrowser(link string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	go func() { _ = browser.OpenURL(link) }()
}

func (v *viewerFlags) showLive(cmd *cobra.Command, game *record.Record) (*liveShow, error) {
	show, err := v.show(cmd.Context(), gamefile.Of(game), feed.New(game))
	if err == nil {
		terminal.Say(cmd.ErrOrStderr(), "Watch at %s", show.link)
		terminal.Say(cmd.ErrOrStderr(), "Coil exits once the browser has the whole game, or at Ctrl-C.")
	}
	return show, err
}

// finish waits until a browser has the whole game.
func (s *liveShow) finish(ctx context.Context, result *record.Result) {
	s.feed.Close(result)
	quiet := 3 * time.Second // enough for a reload, or for a script to fetch the frames too
	if result == nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 300*time.Millisecond)
		defer cancel()
		quiet = 0
	}
	s.viewer.Delivered(ctx, quiet)
}
