// Package web is the browser client, embedded: a folder for each screen, with its page, styles,
// model, view and controller, and one for what they share. It holds no Go logic and knows no route.
package web

import (
	"embed"
	"io/fs"
)

//go:embed arena games home host league projector puzzles room shared tictactoe watch workshop you icon.svg
var files embed.FS

// Files returns the client's files. Their names and content are not a stable API.
func Files() fs.FS { return files }
