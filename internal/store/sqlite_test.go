package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func openIn(t *testing.T, folder string) *Store {
	return opened(t, func() (*Store, error) { return OpenFolder(t.Context(), folder) })
}

func warnsOf(s *Store, text string) bool { return strings.Contains(fmt.Sprint(s.Warnings()), text) }

func TestASecondServerOnAFolderIsWarned(t *testing.T) {
	folder := t.TempDir()
	first, second := openIn(t, folder), openIn(t, folder)
	expect(t, first.Close(), nil)
	third := openIn(t, folder)
	expect(t, second.Close(), nil)
	expect(t, third.Close(), nil)
	const other = "another Coil is serving"
	check(t, "warned", []bool{warnsOf(first, other), warnsOf(second, other), warnsOf(third, other)}, []bool{false, true, true})
	check(t, "once they have gone", len(openIn(t, folder).Warnings()), 0)
}

func TestADatabaseThatWasCutShortIsNeverSilentlyNew(t *testing.T) {
	for _, size := range []int64{0, 1, 2, 100, 4096} {
		folder := t.TempDir()
		s := openIn(t, folder)
		check(t, "warnings of a new one", len(s.Warnings()), 0)
		expect(t, s.Close(), nil)
		expect(t, os.Truncate(filepath.Join(folder, fileName), size), nil)

		if Backup(t.Context(), folder, filepath.Join(folder, "copy")) == nil {
			t.Errorf("%d bytes were backed up", size)
		}
		if size > emptyBytes {
			if _, err := OpenFolder(t.Context(), folder); err == nil {
				t.Errorf("%d bytes were opened", size)
			}
			continue
		}
		s = openIn(t, folder)
		check(t, "warned", warnsOf(s, "restore a backup"), true)
		check(t, "auto_vacuum", pragma(t, s, "auto_vacuum"), 2)
	}
}

func pragma(t *testing.T, s *Store, name string) (value int) {
	expect(t, s.writer.QueryRowContext(t.Context(), "PRAGMA "+name).Scan(&value), nil)
	return value
}

func TestACommitWaitsForTheDiskItself(t *testing.T) {
	s := openIn(t, t.TempDir())
	check(t, "synchronous and fullfsync", []int{pragma(t, s, "synchronous"), pragma(t, s, "fullfsync")}, []int{2, 1})
}
