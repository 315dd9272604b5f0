// Package process plays a bot that Coil starts and stops: a Python or JavaScript file, or a command
// that serves one.
//
// Only the command line may use it. A server must never run what a request names.
package process

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const runPrefix = "run:"

var fileArgument = regexp.MustCompile(`^(.+?\.(?:py|[cm]?js))(?:@(.+))?$`)

// source is what an argument names.
type source struct {
	command   string
	file, ref string
}

// Names reports whether an argument is for this package. A file's name that is also a URL, such as
// example.com/bot.js, is a file only if the file or its folder is there.
func Names(argument string) bool {
	_, ok := parse(argument)
	return ok
}

func parse(argument string) (source, bool) {
	// A host may be called run.
	if command, ok := strings.CutPrefix(argument, runPrefix); ok && (command == "" || command[0] < '0' || command[0] > '9') {
		return source{command: command}, true
	}
	parts := fileArgument.FindStringSubmatch(argument)
	if parts == nil || strings.Contains(argument, "://") {
		return source{}, false
	}
	folder, _, inFolder := strings.Cut(filepath.ToSlash(parts[1]), "/")
	_, missing := os.Stat(folder)
	isHost := missing != nil && inFolder && (strings.ContainsAny(folder, ".:") || folder == "localhost")
	return source{file: parts[1], ref: parts[2]}, !isHost
}

// Pin returns an argument with its commit in place of a branch or tag, which may move on.
func Pin(ctx context.Context, argument string) (string, error) {
	s, ok := parse(argument)
	if !ok || s.ref == "" {
		return argument, nil
	}
	commit, err := s.git(ctx, "rev-parse", "--short=8", "--verify", "--end-of-options", s.ref+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%s: git has no commit %q there: %w\nA new folder needs one first: git init && git add . && git commit -m Start", s.file, s.ref, err)
	}
	return s.file + "@" + strings.TrimSpace(string(commit)), nil
}

func (s source) git(ctx context.Context, args ...string) ([]byte, error) {
	git := exec.CommandContext(ctx, "git", args...)
	git.Dir = filepath.Dir(s.file)
	output, err := git.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(strings.TrimPrefix(strings.TrimSpace(string(failed.Stderr)), "fatal: "))
	}
	return output, err
}

// checkOut copies the file's folder, as it is in the commit, into an empty one.
func (s source) checkOut(ctx context.Context, into string) error {
	packed, err := s.git(ctx, "archive", "--format=zip", "-0", s.ref)
	if err != nil {
		return err
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	if _, err := fs.Stat(files, filepath.Base(s.file)); err != nil {
		return fmt.Errorf("commit %s has no %s", s.ref, s.file)
	}
	if err := os.CopyFS(into, files); err != nil {
		return err
	}
	// Packages are seldom committed. Where this fails, Node says which one it lacks.
	if modules, err := filepath.Abs(filepath.Join(filepath.Dir(s.file), "node_modules")); err == nil {
		_ = os.Symlink(modules, filepath.Join(into, "node_modules"))
	}
	return nil
}
