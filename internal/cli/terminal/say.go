// Package terminal is what the commands show: safe lines, coloured boards, a game's commentary
// and a series' progress. It reads no flag.
package terminal

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/coil-arena/coil/internal/text/sanitize"
)

// Say prints one line, in which users' text cannot act on the terminal.
func Say(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, sanitize.Line(fmt.Sprintf(format, args...)))
}

// IsTerminal reports whether a person is likely to be watching.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
