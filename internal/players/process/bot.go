package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/match"
)

const (
	// startLimit is long enough for a command that compiles first.
	startLimit    = 2 * time.Minute
	slowStart     = 5 * time.Second
	greetingLimit = 3 * time.Second
)

// Bot is a [match.Player] with a process for each game that it sits in at once. Close it.
type Bot struct {
	// Tell gets each line that belongs to no turn: of a slow start, of an error in start or end, and
	// if Verbose is set of all that end prints. It is called by one goroutine at a time.
	Tell    func(line string)
	Verbose bool

	ctx       context.Context
	source    source
	profile   match.Profile
	version   string
	transport http.RoundTripper
	scratch   string // holds a commit's files

	mu    sync.Mutex
	idle  []*child
	seats map[seat]*child
	// reloaded is when its source last changed.
	reloaded time.Time
	told     map[string]bool
}

type seat struct{ game, snake string }

// StartError is why a bot could not be started, with what it printed.
type StartError struct{ error }

// New returns the bot of an argument that [Names] accepts, and starts nothing yet. Once ctx ends,
// nothing more is started.
func New(ctx context.Context, argument string, transport http.RoundTripper) (*Bot, error) {
	argument, err := Pin(ctx, argument)
	if err != nil {
		return nil, err
	}
	s, _ := parse(argument)
	b := &Bot{ctx: ctx, source: s, transport: transport, seats: map[seat]*child{}, told: map[string]bool{}, Tell: func(string) {}, profile: match.Profile{Address: argument}}
	b.profile.Name = cmp.Or(s.file, argument)
	switch _, missing := os.Stat(s.file); {
	case s.ref != "":
		if b.scratch, err = os.MkdirTemp("", "coil-bot-"); err != nil {
			return nil, err
		}
		if err := s.checkOut(ctx, b.scratch); err != nil {
			return nil, errors.Join(err, b.Close())
		}
		b.version, b.source.file = "@"+s.ref, filepath.Join(b.scratch, filepath.Base(s.file))
	case s.file != "" && missing != nil:
		return nil, fmt.Errorf("there is no file %s; \"coil init\" writes a starter, and a host of that name needs http:// before it", s.file)
	case s.file == "" && strings.TrimSpace(s.command) == "":
		return nil, errors.New(`run: needs a command, in quotes, such as "run:go run ."`)
	}
	return b, nil
}

// Version returns "@" and its commit, to follow its name, or "" if it runs from the work tree.
func (b *Bot) Version() string { return b.version }

// File returns the file that it runs, or "" for a command.
func (b *Bot) File() string { return b.source.file }

// Profile implements [match.Player].
func (b *Bot) Profile() match.Profile { return b.profile }

// take returns a process that is in no game.
func (b *Bot) take() (*child, error) {
	b.mu.Lock()
	for len(b.idle) > 0 {
		c := b.idle[len(b.idle)-1]
		if b.idle = b.idle[:len(b.idle)-1]; c.running() && c.born.After(b.reloaded) {
			b.mu.Unlock()
			return c, nil
		}
		c.stop()
	}
	b.mu.Unlock()

	ctx, cancel := context.WithTimeoutCause(b.ctx, startLimit, fmt.Errorf("it was not ready after %v", startLimit))
	defer cancel()
	advice := "to listen on the port in the variable PORT"
	if b.source.file != "" {
		advice = "to load. Its top level must end: it should start no server or endless loop"
	}
	defer time.AfterFunc(slowStart, func() { b.tellOnce(fmt.Sprintf("Waiting for %s %s.", b.profile.Address, advice), "") }).Stop()
	var c *child
	var err error
	if b.source.file != "" {
		c, err = startFile(ctx, b.source.file)
	} else {
		c, err = startServer(ctx, b.source.command, b.transport)
	}
	if err == nil {
		return c, nil
	}
	printed := ""
	if c != nil {
		c.stop()
		printed = "\n" + c.takePrinted()
	}
	return nil, StartError{fmt.Errorf("%s could not start: %w%s", b.profile.Address, err, printed)}
}

// tellOnce keeps a long series from repeating itself. With no news, it tells only what was printed.
func (b *Bot) tellOnce(news, printed string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.told[news] {
		return
	}
	for line := range strings.Lines(printed) {
		b.Tell(b.profile.Name + " | " + strings.TrimRight(line, "\r\n"))
	}
	if b.told[news] = news != ""; news != "" {
		b.Tell(news)
	}
}

func (b *Bot) release(c *child) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.idle = append(b.idle, c)
}

// Greet starts a process, however long ctx allows. If that fails, its error is a [StartError].
func (b *Bot) Greet(context.Context) (battlesnake.Info, error) {
	c, err := b.take()
	if err != nil {
		return battlesnake.Info{}, err
	}
	defer b.release(c)
	ctx, cancel := context.WithTimeout(b.ctx, greetingLimit)
	defer cancel()
	info, err := c.client.Info(ctx) //nolint:contextcheck // starting may have used the caller's time up
	if printed := c.takePrinted(); c.raised != "" || !c.running() {
		c.stop()
		return info, StartError{fmt.Errorf("%s failed as it was greeted\n%s", b.profile.Address, printed)}
	}
	return info, err
}

// Reload has later games use new processes.
func (b *Bot) Reload() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reloaded = time.Now()
}

// Stop ends every process, once no call is under way. Later calls start new ones.
func (b *Bot) Stop() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, c := range slices.AppendSeq(b.idle, maps.Values(b.seats)) {
		c.stop()
	}
	b.idle, b.seats = nil, map[seat]*child{}
}

// Close is Stop for good.
func (b *Bot) Close() error {
	b.Stop()
	return os.RemoveAll(b.scratch)
}
