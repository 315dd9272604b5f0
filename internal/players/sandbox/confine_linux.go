package sandbox

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

// A name that this processor lacks is left out.
var (
	commonCalls = strings.Fields(`read write close exit exit_group brk mmap munmap mremap mprotect madvise futex
		rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall getpid gettid getrandom getrusage times
		clock_gettime clock_getres gettimeofday time clock_nanosleep nanosleep sched_yield sched_getaffinity set_robust_list rseq`)
	pythonCalls = strings.Fields(`execve openat fcntl ioctl prlimit64 getrlimit pread64 readv writev lseek dup getdents64
		stat lstat fstat newfstatat statx access faccessat readlink readlinkat getcwd getuid geteuid getgid getegid
		arch_prctl set_tid_address setitimer select pselect6 sysinfo uname`)
	goCalls = strings.Fields(`clone tgkill epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2`)
)

// veto refuses a call, although it is listed, when all of its conditions hold.
type veto = seccomp.NameWithConditions

func when(argument uint32, operation seccomp.Operation, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: operation, Value: value}
}

func refuse(call string, conditions ...seccomp.Condition) veto {
	return veto{Name: call, Conditions: conditions}
}

func allowOnly(threads seccomp.FilterFlag, calls []string, vetoes ...veto) error {
	load := func(otherwise seccomp.Action, groups ...seccomp.SyscallGroup) error {
		return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: threads, Policy: seccomp.Policy{DefaultAction: otherwise, Syscalls: groups}})
	}
	// Each has a filter of its own. After a condition, the library compares the next call's number with an argument.
	for _, v := range vetoes {
		if err := load(seccomp.ActionAllow, seccomp.SyscallGroup{Action: seccomp.ActionErrno, NamesWithCondtions: []veto{v}}); err != nil {
			return err
		}
	}
	here, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	calls = slices.DeleteFunc(slices.Concat(commonCalls, calls), func(name string) bool { _, known := here.SyscallNames[name]; return !known })
	return load(seccomp.ActionErrno,
		// The C library falls back on clone, whose flags can be checked, only after this error.
		seccomp.SyscallGroup{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
		seccomp.SyscallGroup{Action: seccomp.ActionAllow, Names: calls})
}

// niceness leaves a child a tenth of a busy processor, so that it is slowed and never starved.
const niceness = 10

// giveWay makes this process wait for any other, and makes it the first to go when memory runs out.
func giveWay() {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		_ = unix.SchedSetAttr(id, &unix.SchedAttr{Policy: unix.SCHED_BATCH, Nice: niceness}, 0)
	}
	// What the server itself inherited is not the child's.
	_ = unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
}

// confineJavaScript is a second wall, where the kernel has one. The first is that goja is given nothing.
func confineJavaScript() {
	giveWay()
	_ = landlock.V1.RestrictPaths()
	_ = allowOnly(seccomp.FilterFlagTSync, goCalls,
		refuse("clone", when(0, seccomp.BitsNotSet, unix.CLONE_THREAD)),
		refuse("tgkill", when(0, seccomp.NotEqual, uint64(os.Getpid())))) //nolint:gosec // it is positive
}

//go:embed adapter.py
var pythonAdapter string

// becomePython returns only if it fails.
func becomePython(python string, readable []string) error {
	debug.SetGCPercent(-1) // a collection could want a thread once none can be made
	giveWay()
	args, err := syscall.SlicePtrFromStrings([]string{python, "-I", "-S", "-B", "-X", "utf8", "-c", pythonAdapter})
	if err != nil {
		return err
	}
	files := landlock.ROFiles(python, "/etc/ld.so.cache").IgnoreIfMissing()
	if err := landlock.V1.RestrictPaths(files, landlock.RODirs(readable...)); err != nil {
		return fmt.Errorf("Landlock failed (%w); it needs Linux 5.13, with landlock among the kernel's lsm", err) //nolint:staticcheck // it is a name
	}
	// Only the call below knows this, and passes it in an argument that execve does not use.
	var key [8]byte
	rand.Read(key[:])
	password := uintptr(binary.LittleEndian.Uint64(key[:]))
	const thisThread = 0 // the one that runs init, and that alone outlives execve
	err = allowOnly(thisThread, pythonCalls,
		refuse("execve", when(3, seccomp.NotEqual, uint64(password))),
		// Before Linux 6.2, Landlock lets a file that can be read be emptied.
		refuse("openat", when(2, seccomp.BitsSet, unix.O_WRONLY|unix.O_RDWR|unix.O_CREAT|unix.O_TRUNC)),
		// Others of these can have the kernel signal another process.
		refuse("fcntl", when(1, seccomp.GreaterThan, unix.F_GETFL), when(1, seccomp.NotEqual, unix.F_DUPFD_CLOEXEC)),
		refuse("ioctl", when(1, seccomp.NotEqual, unix.TCGETS), when(1, seccomp.NotEqual, fioclex)),
		refuse("prlimit64", when(2, seccomp.NotEqual, 0)))
	if err != nil {
		return fmt.Errorf("seccomp failed (%w); a container or service must allow that call", err)
	}
	var noEnvironment *byte
	//nolint:gosec // the kernel takes pointers
	_, _, errno := syscall.RawSyscall6(unix.SYS_EXECVE,
		uintptr(unsafe.Pointer(args[0])), uintptr(unsafe.Pointer(&args[0])), uintptr(unsafe.Pointer(&noEnvironment)), password, 0, 0)
	return fmt.Errorf("starting %s: %w", python, errno)
}

const fioclex = 0x5451

// findPython prints where Python is, and then the folders that it reads itself from.
const findPython = `import os, sys, sysconfig, random, hashlib
mapped = {os.path.dirname(line.split(None, 5)[5].strip()) for line in open("/proc/self/maps") if ".so" in line}
print(os.path.realpath(sys.executable), sysconfig.get_path("stdlib"), *mapped, sep="\n")`

// confinedPython returns a child's arguments, once one child has started with them.
var confinedPython = sync.OnceValues(func() ([]string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), starvedLimit)
	defer cancel()
	found, err := exec.CommandContext(ctx, "python3", "-I", "-S", "-c", findPython).Output()
	if err != nil {
		return nil, fmt.Errorf("python3 does not start (%w); its host can install it, and restart Coil", err)
	}
	args := strings.Split(strings.TrimSpace(string(found)), "\n")
	c, err := startChild(ctx, Python, args...)
	if err != nil {
		return nil, err
	}
	c.stop()
	return args, nil
})
