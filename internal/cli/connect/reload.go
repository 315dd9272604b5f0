package connect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/process"
)

const watchInterval = 300 * time.Millisecond

// reloader starts a file bot afresh whenever a file of its kind is saved in its folder. While the
// file does not load, the bot stays away, and so loses nothing.
type reloader struct {
	bot *process.Bot
	log io.Writer

	mu     sync.Mutex
	seen   string
	broken bool
	hangUp context.CancelFunc
}

// newReloader returns nil for a bot that has no file to watch.
func newReloader(b Bot, log io.Writer) *reloader {
	if b, ok := b.(*process.Bot); ok && b.File() != "" && b.Version() == "" {
		return &reloader{bot: b, log: log, seen: savedFiles(b.File()), hangUp: func() {}}
	}
	return nil
}

// check reports whether the file loads.
func (r *reloader) check(ctx context.Context) bool {
	if r == nil {
		return true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	now := savedFiles(r.bot.File())
	if now == r.seen {
		return !r.broken
	}
	r.seen = now
	r.bot.Reload()
	_, err := r.bot.Greet(ctx)
	if r.broken = errors.As(err, new(process.StartError)); !r.broken {
		terminal.Say(r.log, "Reloaded %s. New games use it.", r.bot.File())
		return true
	}
	for line := range strings.Lines(err.Error()) {
		terminal.Say(r.log, "%s", strings.TrimRight(line, "\r\n"))
	}
	terminal.Say(r.log, "The bot is paused until the file loads.")
	r.hangUp()
	return false
}

// watch hangs up if the file stops loading before ctx ends.
func (r *reloader) watch(ctx context.Context, hangUp context.CancelFunc) {
	if r == nil {
		return
	}
	r.mu.Lock()
	r.hangUp = hangUp
	r.mu.Unlock()
	for overload.Sleep(ctx, watchInterval) {
		r.check(ctx)
	}
}

// savedFiles returns a text that changes when any of them does.
func savedFiles(file string) (state string) {
	entries, _ := os.ReadDir(filepath.Dir(file)) // a folder that has gone has no files
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == filepath.Ext(file) && entry.Name()[0] != '.' {
			state += fmt.Sprintln(entry.Name(), info.ModTime().UnixNano(), info.Size())
		}
	}
	return state
}
