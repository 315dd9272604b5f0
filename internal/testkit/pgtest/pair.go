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
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	control := func(home string, args ...string) error {
		return run("pg_ctl", append(args, "--pgdata", home, "--log", filepath.Join(home, "log"),
			"--options", fmt.Sprintf("-c listen_addresses='' -c fsync=false -k '%s'", home))...)
	}
	startCopy := func(from, to string, args ...string) {
		must(run("pg_basebackup", append(args, "--host", from, "--username", "coil", "--pgdata", to, "--checkpoint", "fast", "--no-sync")...))
		must(os.Remove(filepath.Join(to, ".s.PGSQL.5432.lock"))) // it is the other server's
		t.Cleanup(func() { _ = control(to, "stop", "--mode", "immediate") })
		must(control(to, "start"))
	}
	startCopy(folder, first)
	startCopy(first, second, "--write-recovery-conf")
	return "postgres://coil@/postgres?host=" + url.QueryEscape(first+","+second), func() {
		t.Helper()
		must(control(first, "stop", "--mode", "fast"))
		must(os.WriteFile(filepath.Join(first, "standby.signal"), nil, 0o600))
		must(control(first, "start"))
		must(control(second, "promote"))
	}
}
