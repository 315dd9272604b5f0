package store

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// smallDisk returns a folder on a file system of its own. Mounting one takes a namespace, so the
// test runs again in a process that has one, and here the folder is "".
func smallDisk(t *testing.T, size string) string {
	const variable = "COIL_TEST_DISK"
	if folder := os.Getenv(variable); folder != "" {
		if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size="+size); err != nil {
			t.Skip(err)
		}
		return folder
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable+"="+t.TempDir())
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := cmd.CombinedOutput()
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		t.Fatalf("%s", output)
	}
	if err != nil || strings.Contains(string(output), "--- SKIP") {
		t.Skipf("skipped: this system lets no test mount a small disk: %v %s", err, output)
	}
	return ""
}

// fillDisk takes all that is left, as another program might.
func fillDisk(t *testing.T, folder string) {
	file := must(os.OpenFile(filepath.Join(folder, "other"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	defer file.Close()
	_, err := file.Write(make([]byte, must(freeSpace(folder))+1))
	expect(t, err, syscall.ENOSPC)
}

func TestOnAFullDiskGamesCanBeDeletedAndThatMakesRoom(t *testing.T) {
	folder := smallDisk(t, "16m")
	if folder == "" {
		return
	}
	ctx, s := t.Context(), openIn(t, folder)
	reserve, saved := s.reserved(), 0
	saveUntilFull := func() {
		for ; ; saved++ {
			if err := s.Save(ctx, weighing(fmt.Sprint(saved), Round, 200_000)); err != nil {
				expect(t, ForPlayers(err), ErrDiskFull)
				break
			}
		}
		fillDisk(t, folder)
		expect(t, s.Check(ctx), ErrDiskFull)
	}
	expect(t, s.Check(ctx), nil)
	saveUntilFull()
	expect(t, s.Import(ctx, sample("file", Imported, noon), Keep{}), ErrDiskFull)
	expect(t, s.Delete(ctx, "0"), nil)
	save(t, s, sample("small", Round, noon))

	// The log is empty after a restart, so it has no room of its own to reuse.
	expect(t, s.Close(), nil)
	fillDisk(t, folder)
	s = openIn(t, folder)
	fillDisk(t, folder)
	deleted := must(s.Prune(ctx, Keep{Bytes: 1e6}, noon))
	check(t, "deleted", int(deleted), saved-1-4)
	expect(t, s.Check(ctx), nil)
	if s.reserved() < reserve-fullBytes/8 {
		t.Errorf("the reserve has %d of its %d bytes", s.reserved(), reserve)
	}
	saveUntilFull()
	expect(t, s.Delete(ctx, "small"), nil)
}
