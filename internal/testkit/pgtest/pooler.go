package pgtest

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// PooledURL is [URL] behind a PgBouncer in transaction mode, whose few sessions take turns.
func PooledURL(t testing.TB) string {
	t.Helper()
	onPath, _ := exec.LookPath("pgbouncer")
	debians, _ := exec.LookPath("/usr/sbin/pgbouncer")
	need(t, onPath+debians != "", "PgBouncer was not found; install Debian's pgbouncer")
	direct, home := URL(t), newFolder(t)
	settings := filepath.Join(home, "pgbouncer.ini")
	err := os.WriteFile(settings, fmt.Appendf(nil, `[databases]
* = host=%s user=coil
[pgbouncer]
unix_socket_dir = %s
listen_port = 5432
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
`, folder, home), 0o644) //nolint:gosec // another user reads it
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), cmp.Or(onPath, debians), "--quiet", settings)
	dropPrivileges(cmd)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it

	pooled := strings.Replace(direct, url.QueryEscape(folder), url.QueryEscape(home), 1)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		conn, err := pgx.Connect(t.Context(), pooled)
		if err == nil {
			_ = conn.Close(t.Context())
			return pooled
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// newFolder returns one that a server of the test's own may write to.
func newFolder(t testing.TB) string {
	t.Helper()
	home, err := os.MkdirTemp(sharedTemp, "coil-pg-") //nolint:usetesting // another user must reach it
	if err == nil {
		err = handOver(home)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	return home
}
