package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
)

const (
	fileName = "coil.db"
	readers  = 4

	// FULL makes a saved game outlast a power cut, and not only a killed process.
	forWriting = "_pragma=busy_timeout(5000)&_pragma=foreign_keys(on)&_pragma=synchronous(full)&_txlock=immediate"
	forReading = "_pragma=busy_timeout(5000)&mode=ro"
)

func openSQLite(path, options string) *sql.DB {
	// A URL's path starts with a slash, even before a Windows drive.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	connector, _ := sqlite.NewConnector(address.String()) // it fails only for malformed options, and these are ours
	return sql.OpenDB(cachingConnector{connector})
}

func databaseIn(folder string) (string, error) { return filepath.Abs(filepath.Join(folder, fileName)) }

// OpenFolder opens the SQLite database in a folder, and creates either if need be.
func OpenFolder(ctx context.Context, folder string) (*Store, error) {
	path, err := databaseIn(folder)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return nil, err
	}
	s := &Store{writer: openSQLite(path, forWriting), reader: openSQLite(path, forReading), sqlite: true, where: path}
	s.writer.SetMaxOpenConns(1)
	s.reader.SetMaxOpenConns(readers)
	s.reader.SetMaxIdleConns(readers)

	// The writer changes a file by opening it, so a reader looks first.
	if info, missing := os.Stat(path); missing == nil && info.Size() > 0 {
		err = s.checkVersion(ctx)
	} else {
		// It can be set only in an empty file, and setting it again would fail on a full disk.
		_, err = s.writer.ExecContext(ctx, "PRAGMA auto_vacuum = incremental")
	}
	if err == nil {
		_, err = s.writer.ExecContext(ctx, "PRAGMA journal_mode = wal")
	}
	return s.finishOpening(ctx, err)
}

// OpenMemory opens a store that ends with the process.
func OpenMemory(ctx context.Context) (*Store, error) {
	db, err := sql.Open("sqlite", ":memory:?"+forWriting)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each would be a database of its own
	return (&Store{writer: db, reader: db, sqlite: true, where: "memory"}).finishOpening(ctx, nil)
}

// Backup copies the database of a folder, in use or not, to a new file.
func Backup(ctx context.Context, folder, to string) error {
	path, err := databaseIn(folder)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no database at %s", path)
	}
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s exists already; remove it, or choose another name", to)
	}
	// The copy gets its name only when it is whole.
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".*.partial")
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", to, failed.Err)
	}
	defer os.Remove(partial.Name())

	db := openSQLite(path, forReading)
	defer db.Close()
	if _, err = db.ExecContext(ctx, "VACUUM INTO $1", partial.Name()); err != nil {
		err = fmt.Errorf("copying %s: %w", path, err)
	}
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}
