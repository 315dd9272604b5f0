// Package web is the browser client, embedded: plain ES modules, styles and page
// templates. It holds no Go logic and knows no route.
package web

import (
	"embed"
	"io/fs"
)

//go:embed pages styles model view controller icon.svg
var files embed.FS

// Files returns the client's files. Their names and content are not a stable API.
func Files() fs.FS { return files }
