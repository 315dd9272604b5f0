package pgtest

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"
)

// Pair starts a primary and its standby, and returns a URL that names both. switchOver
// promotes the standby, and brings the first host back as a read-only server.
func Pair(t testing.TB) (both string, switchOver func()) {
	t.Helper()
	URL(t) // only for its checks, and a server to copy
	first, second := newFolder(t), newFolder(t)
	startCopy(t, folder, first)
	startCopy(t, first, second, "--write-recovery-conf")
	return "postgres://coil@/postgres?host=" + url.QueryEscape(first+","+second), func() {
		t.Helper()
		must(t, control(first, "stop", "--mode", "fast"))
		must(t, os.WriteFile(filepath.Join(first, "standby.signal"), nil, 0o600))
		must(t, control(first, "start"))
		must(t, control(second, "promote"))
	}
}

// Own starts a server that no other test uses, with an empty database. It can be stopped and started again.
func Own(t testing.TB) (link string, stop, start func()) {
	t.Helper()
	URL(t) // only for its checks, and a server to copy
	home := newFolder(t)
	startCopy(t, folder, home)
	return "postgres://coil@/postgres?host=" + url.QueryEscape(home),
		func() { must(t, control(home, "stop", "--mode", "fast")) }, func() { must(t, control(home, "start")) }
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func control(home string, args ...string) error {
	return run("pg_ctl", append(args, "--pgdata", home, "--log", filepath.Join(home, "log"),
		"--options", fmt.Sprintf("-c listen_addresses='' -c fsync=false -k '%s'", home))...)
}

func startCopy(t testing.TB, from, to string, args ...string) {
	t.Helper()
	must(t, run("pg_basebackup", append(args, "--host", from, "--username", "coil", "--pgdata", to, "--checkpoint", "fast", "--no-sync")...))
	must(t, os.Remove(filepath.Join(to, ".s.PGSQL.5432.lock"))) // it is the other server's
	t.Cleanup(func() { _ = control(to, "stop", "--mode", "immediate") })
	must(t, control(to, "start"))
}
