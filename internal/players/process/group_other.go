//go:build !unix

package process

import (
	"context"
	"os/exec"
	"strconv"
)

const python = "python"

func shell(command string) []string { return []string{"cmd", "/C", command} }

// startGroup starts a command. stop ends it, with all that it has started.
func startGroup(cmd *exec.Cmd) (stop func(), err error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = exec.CommandContext(context.Background(), "taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}, nil
}
