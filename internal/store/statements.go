package store

import (
	"context"
	"database/sql/driver"
)

// Parsing took half of the time that SQLite spent on a queued game. Its driver parses each
// statement anew and River prepares none, so each connection keeps them, as pgx does for Postgres.
const statementsKept = 128

type cachingConnector struct{ driver.Connector }

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.SessionResetter
	driver.Validator
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (c cachingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &cachingConn{conn.(sqliteConn), map[string]sqliteStatement{}}, nil
}

// cachingConn needs no lock: database/sql uses a connection from one goroutine at a time.
type cachingConn struct {
	sqliteConn
	idle map[string]sqliteStatement
}

func (c *cachingConn) take(ctx context.Context, query string) (sqliteStatement, error) {
	if statement, ok := c.idle[query]; ok {
		delete(c.idle, query)
		return statement, nil
	}
	statement, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.(sqliteStatement), nil
}

// giveBack keeps a statement unless it has failed.
func (c *cachingConn) giveBack(query string, statement sqliteStatement, err error) {
	if len(c.idle) >= statementsKept {
		c.forget() // those that are in regular use soon come back
	}
	if err != nil || c.idle[query] != nil {
		_ = statement.Close() // it would only repeat err
	} else {
		c.idle[query] = statement
	}
}

func (c *cachingConn) forget() {
	for _, statement := range c.idle {
		_ = statement.Close() // its last use went well
	}
	clear(c.idle)
}

func (c *cachingConn) Close() error {
	c.forget()
	return c.sqliteConn.Close()
}

func (c *cachingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := statement.ExecContext(ctx, args)
	c.giveBack(query, statement, err)
	return result, err
}

func (c *cachingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(ctx, args)
	if err != nil {
		c.giveBack(query, statement, err)
		return nil, err
	}
	return cachedRows{rows, func(err error) { c.giveBack(query, statement, err) }}, nil
}

type cachedRows struct {
	driver.Rows
	closed func(error)
}

func (r cachedRows) Close() error {
	err := r.Rows.Close()
	r.closed(err)
	return err
}
