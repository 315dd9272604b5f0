//go:build !linux

package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"time"
)

// Here a child runs only JavaScript, and keeps to its limits by itself.

var errNotLinux = errors.New("only Linux can confine it, so its host would have to run Coil on Linux or in Docker")

func confinedPython() ([]string, error)   { return nil, errNotLinux }
func becomePython(string, []string) error { return errNotLinux }
func confineJavaScript()                  {}

func ownCommand() (*exec.Cmd, error) {
	self, err := os.Executable()
	return exec.CommandContext(context.Background(), self), err
}

func (*child) limit() error                         { return nil }
func (*child) processorTime() (time.Duration, bool) { return 0, false }
func (*child) isAsleep() bool                       { return false }
func (*child) freeze(bool)                          {}
