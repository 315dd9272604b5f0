//go:build !windows

package outbound

import "syscall"

const refused, noAddress = syscall.ECONNREFUSED, syscall.EADDRNOTAVAIL

var shortages = []syscall.Errno{noAddress, syscall.EADDRINUSE, syscall.EMFILE, syscall.ENFILE, syscall.ENOBUFS, syscall.ENOMEM}
