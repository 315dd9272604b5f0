//go:build unix

package pgtest

import (
	"os"
	"os/exec"
	"syscall"
)

// Postgres refuses to run as root, so root runs it as nobody.
const nobody = 65534

// sharedTemp is open to that user, and short enough for a socket's path. TMPDIR may be neither.
const sharedTemp = "/tmp"

func handOver(folder string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(folder, nobody, nobody)
}

func dropPrivileges(cmd *exec.Cmd) {
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
}
