//go:build !unix

package pgtest

import "os/exec"

const sharedTemp = ""

func handOver(string) error { return nil }

func dropPrivileges(*exec.Cmd) {}
