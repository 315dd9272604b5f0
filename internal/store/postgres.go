package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	postgresConnections = 8
	connectTimeout      = 5 * time.Second
)

// OpenPostgres opens the database at a URL, and creates its tables if need be.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	if !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, errors.New("the database must be a URL such as postgres://user:password@host/name")
	}
	pool, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err // with the password hidden
	}
	config := pool.ConnConfig
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	where := fmt.Sprintf("Postgres at %s/%s", net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))), config.Database)
	s := &Store{writer: db, reader: db, where: where}
	if s.listeners, err = pgxpool.NewWithConfig(ctx, pool); err == nil { // it connects only when it is used
		err = s.checkVersion(ctx)
	}
	return s.finishOpening(ctx, err)
}
