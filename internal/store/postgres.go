package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	postgresConnections = 8
	connectTimeout      = 5 * time.Second
)

// OpenPostgres opens the database at a URL, and creates its tables if need be. Of several
// hosts it uses the one that takes writes, and it adapts to a pooler such as PgBouncer.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	if !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, errors.New("the database must be a URL such as postgres://user:password@host/name")
	}
	pool, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err // with the password hidden
	}
	config := pool.ConnConfig
	hosts := hostsOf(config)
	s := &Store{where: fmt.Sprintf("Postgres at %s/%s", strings.Join(hosts, ","), config.Database)}
	config.ConnectTimeout, config.OnPgError = cmp.Or(config.ConnectTimeout, connectTimeout), s.watchErrors(config.OnPgError)
	if len(hosts) > 1 && config.ValidateConnect == nil {
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}

	pooled, err := behindPooler(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", s, err)
	}
	// A pooler may give each transaction another session, so nothing may live in one: no named
	// statement, and no LISTEN. Both make a direct connection faster.
	if !pooled {
		s.listeners, err = pgxpool.NewWithConfig(ctx, pool) // it connects only when it is used
	} else if config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	s.leases = stdlib.OpenDB(*config)
	s.leases.SetMaxOpenConns(1)
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	if s.writer, s.reader = db, db; err == nil {
		err = s.checkVersion(ctx)
	}
	return s.finishOpening(ctx, err)
}

func hostsOf(config *pgx.ConnConfig) []string {
	name := func(host string, port uint16) string { return net.JoinHostPort(host, strconv.Itoa(int(port))) }
	hosts := []string{name(config.Host, config.Port)}
	for _, fallback := range config.Fallbacks {
		hosts = append(hosts, name(fallback.Host, fallback.Port))
	}
	return slices.Compact(hosts) // a host is there twice if TLS is optional
}

// watchErrors drops a connection to a server that has become read-only, so that the next one
// looks for the primary again. A handler returns whether to keep its connection.
func (s *Store) watchErrors(usual pgconn.PgErrorHandler) pgconn.PgErrorHandler {
	return func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		if err.Code == postgresDiskFull {
			s.fullAtMs.Store(time.Now().UnixMilli())
		}
		return err.Code != postgresReadOnly && usual(conn, err)
	}
}

// behindPooler goes by the process ID of the handshake, which a pooler has to make up.
func behindPooler(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)
	var backend uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&backend)
	return backend != conn.PgConn().PID(), err
}

// Shared reports whether other processes may be working on the same database.
func (s *Store) Shared() bool { return !s.sqlite }

// OwnAddress returns this computer's IP address on its way to Postgres, which the database's other clients are likely to reach too.
func (s *Store) OwnAddress(ctx context.Context) (host string, err error) {
	conn, err := s.reader.Conn(ctx)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	host = "127.0.0.1" // for a Unix socket
	err = conn.Raw(func(driver any) error {
		if own, ok := driver.(*stdlib.Conn).Conn().PgConn().Conn().LocalAddr().(*net.TCPAddr); ok {
			host = own.IP.String()
		}
		return nil
	})
	return host, err
}
