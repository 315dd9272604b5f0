package pages

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/live/stage"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/web"
)

// Go's own table can be overridden by the system's, and Windows often calls
// JavaScript text/plain, which browsers refuse as a module.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".png":  "image/png",

	".webmanifest": "application/manifest+json",
}

// site is the web client, ready to send.
type site struct {
	static map[string]asset // by path under /static/
	pages  map[string]asset // by template name
}

type asset struct {
	contentType    string
	etag           string
	plain, gzipped []byte
}

// sites are by whether they have a league. Packing one is most of the work of starting a server.
var sites = map[bool]func() (site, error){
	false: sync.OnceValues(func() (site, error) { return loadSite(false) }),
	true:  sync.OnceValues(func() (site, error) { return loadSite(true) }),
}

func loadSite(hasLeague bool) (site, error) {
	s := site{static: map[string]asset{}, pages: map[string]asset{}}
	templates, err := template.ParseFS(web.Files(), "*/*.html")
	if err != nil {
		return s, err
	}
	boards, err := mapChoices()
	if err = cmp.Or(err, s.addThumbnails(boards)); err != nil {
		return s, err
	}
	choices := map[string]any{"Rulesets": rules.All(), "Maps": maps.All(), "MapChoices": boards, "Stages": stage.All, "League": hasLeague, "Yardsticks": bots.Yardsticks()}
	for _, name := range []string{
		"home", "room", "arena", "watch", "games", "tictactoe", "no-game", "not-host", "no-room", "no-page", "host", "banned",
		"league", "ladder", "bot", "tournament", "projector", "workshop", "class", "puzzles", "you",
	} {
		var page bytes.Buffer
		if err := templates.ExecuteTemplate(&page, name+".html", choices); err != nil {
			return s, err
		}
		if s.pages[name], err = newAsset(".html", page.Bytes()); err != nil {
			return s, err
		}
	}
	err = fs.WalkDir(web.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".html") || strings.HasSuffix(name, ".test.js") {
			return err
		}
		content, err := fs.ReadFile(web.Files(), name)
		if err == nil {
			s.static[name], err = newAsset(path.Ext(name), content)
		}
		return err
	})
	return s, err
}

func (s site) serveStatic(w http.ResponseWriter, r *http.Request) {
	if file, ok := s.static[r.PathValue("name")]; ok {
		file.serve(w, r, http.StatusOK)
	} else {
		http.NotFound(w, r)
	}
}

// A page with a preview is packed for each request, and a packer takes most of a megabyte.
var packers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func newAsset(extension string, content []byte) (asset, error) {
	var packed bytes.Buffer
	packer := packers.Get().(*gzip.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	_, err := packer.Write(content)
	err = errors.Join(err, packer.Close())
	hash := sha256.Sum256(content)
	return asset{
		contentType: contentTypes[extension],
		etag:        fmt.Sprintf(`W/"%x"`, hash[:8]),
		plain:       content,
		gzipped:     packed.Bytes(),
	}, err
}

// serve has the browser check back each time, so a new binary never meets an old module.
func (a asset) serve(w http.ResponseWriter, r *http.Request, status int) {
	header := w.Header()
	header.Set("Content-Type", a.contentType)
	header.Set("Cache-Control", "no-cache")
	if header.Get("Set-Cookie") != "" {
		header.Set("Cache-Control", "private, no-cache")
	}
	header.Add("Vary", "Accept-Encoding")
	if status == http.StatusOK {
		header.Set("ETag", a.etag)
		if r.Header.Get("If-None-Match") == a.etag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}
	body := a.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = a.gzipped
	}
	w.WriteHeader(status)
	_, _ = w.Write(body) // a browser that has gone cannot be told
}
