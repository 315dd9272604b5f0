// Command coil is a snake arena. Run "coil serve" and open the link that it prints.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/coil-arena/coil/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
