//go:build unix && !linux

package socket

import "syscall"

func send(fd int, p []byte) int {
	n, _ := syscall.Write(fd, p)
	return max(n, 0)
}
