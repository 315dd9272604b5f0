// Package sandbox runs a stranger's source code as a player, in a child process that can do
// nothing but answer. docs/hosts/sandbox.md says what that promises.
//
// The child is this same program, started under another name. It runs JavaScript itself, or
// confines itself and becomes Python.
package sandbox

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// Language is what a program is written in.
type Language string

// The languages.
const (
	Python     Language = "python"
	JavaScript Language = "javascript"
)

// MaxSourceBytes is the most that a program may be.
const MaxSourceBytes = 64 << 10

// Program is a bot's one file.
type Program struct {
	Language Language `json:"language" enum:"python,javascript"`
	Source   string   `json:"source" maxLength:"65536" doc:"It defines move, and perhaps info, start and end"`
}

// Clean returns a program as it is stored and run, or says why it cannot be.
func (p Program) Clean() (Program, error) {
	p.Source = strings.ReplaceAll(strings.TrimPrefix(p.Source, "\ufeff"), "\r\n", "\n")
	switch {
	case p.Language != Python && p.Language != JavaScript:
		return p, fmt.Errorf("the language is %.20q, but must be %q or %q", p.Language, Python, JavaScript)
	case len(p.Source) > MaxSourceBytes:
		return p, fmt.Errorf("the code has %d bytes, over the limit of %d", len(p.Source), MaxSourceBytes)
	case strings.ContainsRune(p.Source, 0):
		return p, errors.New("the code has a NUL character; save it as UTF-8 text")
	}
	return p, nil
}

// Check says why this computer cannot run a language, and what to do about it, or returns nil.
func (l Language) Check() error {
	if l != Python {
		return nil
	}
	if _, err := confinedPython(); err != nil {
		return fmt.Errorf("this server cannot run Python safely: %w; write the bot in JavaScript, or play it with coil connect", err)
	}
	return nil
}

// childName is the first argument of a child.
const childName = "coil-sandbox"

// This is here and not in main, so that every program and test that can start a child can be one.
func init() {
	if len(os.Args) < 2 || os.Args[0] != childName {
		return
	}
	var err error
	if Language(os.Args[1]) == Python {
		err = becomePython(os.Args[2], os.Args[3:])
	} else {
		confineJavaScript()
		err = serveJavaScript(os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(1)
}
