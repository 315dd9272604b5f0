package socket

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// send cannot wait, so the scheduler need not know of it. Unlike a write, it skips the kernel's layer for files.
func send(fd int, p []byte) int {
	//nolint:gosec // the kernel takes a pointer
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(n) //nolint:gosec // it is at most the length
}
