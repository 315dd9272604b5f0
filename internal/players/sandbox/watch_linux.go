package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// ownCommand starts this very program, even if an upgrade has replaced its file.
func ownCommand() (*exec.Cmd, error) {
	cmd := exec.CommandContext(context.Background(), "/proc/self/exe")
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	return cmd, nil
}

// limit lets a child grow by so much from where it has started.
func (c *child) limit() error {
	sizes, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", c.process.Pid))
	if err != nil {
		return err
	}
	resource, field, more := unix.RLIMIT_AS, 0, maxMemoryBytes
	if c.language == JavaScript {
		// Go reserves far more than it uses, and its heap has garbage too. The child watches the true limit.
		resource, field, more = unix.RLIMIT_DATA, 5, 4*maxMemoryBytes
	}
	pages, err := strconv.Atoi(strings.Fields(string(sizes))[field])
	const openFiles = 32
	for resource, most := range map[int]int{resource: pages*os.Getpagesize() + more, unix.RLIMIT_NOFILE: openFiles, unix.RLIMIT_CORE: 0, unix.RLIMIT_FSIZE: 0} {
		err = cmp.Or(err, unix.Prlimit(c.process.Pid, resource, &unix.Rlimit{Cur: uint64(most), Max: uint64(most)}, nil)) //nolint:gosec // it is positive
	}
	return err
}

func (c *child) processorTime() (total time.Duration, known bool) {
	// This is what clock_getcpuclockid returns.
	clock := int32(^c.process.Pid<<3 | 2) //nolint:gosec // a process's number has 22 bits
	var now unix.Timespec
	err := unix.ClockGettime(clock, &now)
	return time.Duration(now.Nano()), err == nil
}

// isAsleep tells a program that waits from one that has not been given a processor. JavaScript cannot wait.
func (c *child) isAsleep() bool {
	if c.language != Python {
		return false
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", c.process.Pid))
	return bytes.HasPrefix(status[bytes.LastIndexByte(status, ')')+1:], []byte(" S"))
}

func (c *child) freeze(frozen bool) {
	switch {
	case c.language != Python: // its adapter is out of the program's reach
	case frozen:
		_ = c.process.Signal(syscall.SIGSTOP)
	default:
		_ = c.process.Signal(syscall.SIGCONT)
	}
}
