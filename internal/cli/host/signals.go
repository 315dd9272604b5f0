package host

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// errConsoleClosing is the cause of a stop on Windows, which ends the process five seconds later.
var errConsoleClosing = errors.New("the console is closing")

// UntilSignal returns a context that ends at the first signal to stop. A second one ends the
// process at once, unless the command asks for it.
func UntilSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	stops, hangups := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(stops, stopSignals...)
	// A terminal that closes sends several of these, so none counts as a second. Under nohup they stay ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(hangups, syscall.SIGHUP)
	}
	go func() {
		var cause error
		select {
		case got := <-stops:
			if got == syscall.SIGTERM && runtime.GOOS == "windows" {
				cause = errConsoleClosing
			}
		case <-hangups:
		}
		signal.Ignore(syscall.SIGPIPE) // whatever read the log may have had the same signal
		signal.Stop(stops)
		cancel(cause)
	}()
	return ctx
}
