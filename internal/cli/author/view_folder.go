package author

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/listen"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/web"
)

//go:embed view_folder.html
var folderPage string

// mostOpenGames bounds the memory of a long look through a folder. The oldest gives way.
const mostOpenGames = 16

type listedGame struct{ Name, Story string }

// browse lists a folder's games, and serves each as it is asked for.
func (v viewerFlags) browse(cmd *cobra.Command, dir string, hints gamefile.Hints) error {
	ctx := cmd.Context()
	paths, err := filesIn(dir, ".jsonl", ".coil", ".json", ".txt")
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := template.Must(template.New("").Parse(folderPage)).Execute(&page, map[string]any{"Dir": dir, "Games": listGames(dir, paths)}); err != nil {
		return err
	}
	port, err := listen.Open(ctx, v.addr)
	if err != nil {
		return err
	}
	defer port.Close()
	if terminal.Say(cmd.OutOrStdout(), "%s", port.Links().Here); !v.noOpen {
		openBrowser(port.Links().Here)
	}
	terminal.Say(cmd.ErrOrStderr(), "Open that link to choose a game. Ctrl-C stops.")

	host, _, _ := net.SplitHostPort(v.addr)
	v.addr, v.noOpen = net.JoinHostPort(host, "0"), true
	var mu sync.Mutex
	var open []*liveShow
	defer func() {
		mu.Lock()
		defer mu.Unlock()
		for _, show := range open {
			show.stop()
		}
	}()
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.StripPrefix("/static", http.FileServerFS(web.Files())))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page.Bytes()) })
	mux.HandleFunc("GET /games/{index}", func(w http.ResponseWriter, r *http.Request) {
		i, err := strconv.Atoi(r.PathValue("index"))
		if err != nil || i < 0 || i >= len(paths) {
			http.NotFound(w, r)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		show, err := v.showSaved(ctx, paths[i], hints)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		if open = append(open, show); len(open) > mostOpenGames {
			open[0].stop()
			open = open[1:]
		}
		http.Redirect(w, r, show.link, http.StatusSeeOther)
	})
	return port.Serve(ctx, guard.HTTPServer(mux))
}

func (v *viewerFlags) showSaved(ctx context.Context, path string, hints gamefile.Hints) (*liveShow, error) {
	file, err := readQuietly(ctx, path, hints)
	if err != nil {
		return nil, err
	}
	whole := feed.New(file.Record)
	whole.Close(file.Result)
	return v.show(ctx, file, whole)
}

// listGames tells how a series' first bot fared in each game, without reading the game.
func listGames(dir string, paths []string) []listedGame {
	results, _ := runner.ReadResults(dir) // any folder of games will do
	stories := map[string]string{}
	for _, o := range results {
		story := fmt.Sprintf("%d turns", o.Turns)
		// In a field, the second bot has games of its own.
		bot, who := 0, "The first bot"
		if !slices.Contains(o.Bots, 0) {
			bot, who = 1, "The second bot"
		}
		switch seat := slices.Index(o.Bots, bot); {
		case seat < 0 || seat >= len(o.Seats):
		case o.Lost(bot):
			story = fmt.Sprintf("%s lost on turn %d (%s)", who, o.Seats[seat].OutOn, cmp.Or(o.Seats[seat].Cause, "shorter"))
		case seat == o.Winner:
			story = who + " won in " + story
		default:
			story = "A draw in " + story
		}
		stories[runner.GamePath(dir, o.Number)] = story
	}
	games := make([]listedGame, len(paths))
	for i, path := range paths {
		games[i] = listedGame{filepath.Base(path), stories[path]}
	}
	return games
}
