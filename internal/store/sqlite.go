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

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
)

const (
	fileName = "coil.db"
	lockName = "coil.lock"
	readers  = 4
	// SQLite takes a file of this size or less for a new database.
	emptyBytes = 1

	// Temporary files would fail on a full disk.
	forBoth = "_pragma=busy_timeout(5000)&_pragma=temp_store(memory)"
	// FULL makes a saved game outlast a power cut, and not only a killed process. On macOS that takes
	// fullfsync too. The log is cut back after a large game, so that a checkpoint fits in the reserve.
	forWriting = forBoth + "&_pragma=foreign_keys(on)&_pragma=synchronous(full)&_pragma=fullfsync(on)" +
		"&_pragma=journal_size_limit(4194304)&_txlock=immediate"
	forReading = forBoth + "&mode=ro"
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
	s := &Store{writer: openSQLite(path, forWriting), reader: openSQLite(path, forReading), sqlite: true, where: path, folder: filepath.Dir(path)}
	s.writer.SetMaxOpenConns(1)
	s.reader.SetMaxOpenConns(readers)
	s.reader.SetMaxIdleConns(readers)
	if !s.hasRoom(fullBytes) {
		defer s.releaseReserve()() // opening makes a few small files
	}
	if s.shareFolder() {
		s.warnings = append(s.warnings, fmt.Sprintf("another Coil is serving from %s; the two share stored games, "+
			"but each has its own rooms and arenas. Stop one, or give it another --data", s.folder))
	}

	info, missing := os.Stat(path)
	if missing == nil && info.Size() > emptyBytes {
		// The writer changes a file by opening it, so a reader looks first.
		err = s.checkVersion(ctx)
	} else {
		if missing == nil {
			s.warnings = append(s.warnings, fmt.Sprintf("%s was empty, so Coil has started a new database. "+
				"If it had games, it was cut short: stop Coil, and restore a backup", path))
		}
		// It can be set only in an empty file, and setting it again would fail on a full disk.
		_, err = s.writer.ExecContext(ctx, "PRAGMA auto_vacuum = incremental")
	}
	if err == nil {
		_, err = s.writer.ExecContext(ctx, "PRAGMA journal_mode = wal")
	}
	if s, err = s.finishOpening(ctx, err); err == nil {
		s.fillReserve()
	}
	return s, err
}

// shareFolder marks the folder as in use, and reports whether it was already. The lock
// only serves a warning, so a file system that has no locks is no error.
func (s *Store) shareFolder() (taken bool) {
	s.inUse = flock.New(filepath.Join(s.folder, lockName))
	alone, err := s.inUse.TryLock()
	// Each server keeps a shared lock, so that a third notices the second after the first has gone.
	_ = s.inUse.Unlock()
	_, _ = s.inUse.TryRLock()
	return err == nil && !alone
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
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no database at %s", path)
	case err == nil && info.Size() <= emptyBytes:
		return fmt.Errorf("%s is empty, so there is nothing to copy", path)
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
