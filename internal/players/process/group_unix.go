//go:build unix

package process

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"syscall"
)

const python = "python3"

// watchdog ends the whole group once Coil's end of a pipe closes, which it does however Coil ends.
const watchdog = `(read -r _ <&3; kill -9 0) </dev/null >/dev/null 2>&1 & exec "$@" 3<&-`

func shell(command string) []string { return []string{"/bin/sh", "-c", command} }

// startGroup starts a command. stop ends it, with all that it has started.
func startGroup(cmd *exec.Cmd) (stop func(), err error) {
	if cmd.Err != nil {
		return nil, cmd.Err
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd.Path, cmd.Args = "/bin/sh", slices.Concat([]string{"sh", "-c", watchdog, "sh", cmd.Path}, cmd.Args[1:])
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirs}, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	return func() {
		// The watchdog keeps the group's number in use until now.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = ours.Close()
	}, nil
}
