// Package pgtest starts a real Postgres for a package's tests. Only tests import it.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
)

var (
	folder    string // the server's data and its socket
	databases atomic.Int32
	durable   atomic.Bool // a benchmark must pay for the disk, as users do
)

// URL returns the address of a new, empty database. Call Stop when the tests have ended.
// Without Postgres it skips the test, or with CI set fails it.
func URL(t testing.TB) string {
	t.Helper()
	need(t, programs() != "", "Postgres was not found; install Debian's postgresql, or put its initdb on the path")
	if _, measuring := t.(*testing.B); measuring {
		durable.Store(true)
	}
	if err := start(); err != nil {
		t.Fatal(err)
	}
	conn, err := pgx.Connect(t.Context(), address("postgres"))
	if err != nil {
		t.Fatal(err)
	}
	name := fmt.Sprint("test", databases.Add(1))
	_, err = conn.Exec(t.Context(), "CREATE DATABASE "+name)
	if err := errors.Join(err, conn.Close(t.Context())); err != nil {
		t.Fatal(err)
	}
	return address(name)
}

func need(t testing.TB, found bool, missing string) {
	t.Helper()
	switch {
	case found:
	case os.Getenv("CI") != "":
		t.Fatal("CI is set, but " + missing)
	default:
		t.Skip("skipped: " + missing)
	}
}

// Stop ends the server, if one was started.
func Stop() {
	if folder != "" {
		_ = run("pg_ctl", "stop", "--pgdata", folder, "--mode", "immediate") // it may never have started
		_ = os.RemoveAll(folder)
	}
}

// Stopping is for a TestMain that hands its tests to another runner.
type Stopping struct{ M *testing.M }

// Run runs the tests, and then calls [Stop].
func (s Stopping) Run() int {
	defer Stop()
	return s.M.Run()
}

// Restart drops every connection, as a crash does.
func Restart(t testing.TB) {
	t.Helper()
	if err := run("pg_ctl", "restart", "--pgdata", folder, "--log", filepath.Join(folder, "log"), "--mode", "immediate"); err != nil {
		t.Fatal(err)
	}
}

func address(database string) string {
	return "postgres://coil@/" + database + "?host=" + url.QueryEscape(folder)
}

// programs returns the folder of the server's programs, which Debian keeps off the path.
var programs = sync.OnceValue(func() string {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil && found == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		return ""
	}
	return filepath.Dir(found[len(found)-1])
})

// start listens on no port, so that test runs cannot collide.
var start = sync.OnceValue(func() (err error) {
	if folder, err = os.MkdirTemp(sharedTemp, "coil-pg-"); err != nil {
		return err
	}
	if err := handOver(folder); err != nil {
		return err
	}
	if err := run("initdb", "--pgdata", folder, "--username", "coil", "--auth", "trust", "--no-sync", "--locale", "C", "--encoding", "UTF8"); err != nil {
		return err
	}
	options := fmt.Sprintf("-c listen_addresses='' -c fsync=%t -k '%s'", durable.Load(), folder)
	return run("pg_ctl", "start", "--pgdata", folder, "--log", filepath.Join(folder, "log"), "--options", options)
})

func run(program string, args ...string) error {
	cmd := exec.CommandContext(context.Background(), filepath.Join(programs(), program), args...)
	cmd.Dir = folder
	dropPrivileges(cmd)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}
