package connect

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/players/process"
)

// Target is a server's league, or one of its rooms.
type Target struct {
	origin, room string
	entry        entry // if the link was a bot's secret one
}

var botPage = regexp.MustCompile(`^/league/bots/(\d+)/?$`)

// ParseTarget reads any link to a server. With no scheme, a name on the internet gets https.
func ParseTarget(link string) (t Target, err error) {
	full := strings.TrimSpace(link)
	if !strings.Contains(full, "://") {
		host, _, _ := strings.Cut(full, "/")
		local := strings.Contains(host, ":") || !strings.Contains(host, ".") || net.ParseIP(host) != nil
		full = map[bool]string{true: "http://", false: "https://"}[local] + full
	}
	u, err := url.Parse(full)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || !strings.Contains(link, "://") && process.Names(link) {
		return t, fmt.Errorf("%q is not a server's link; give that first, as in: coil connect https://club.example bot.py --name Fern", link)
	}
	t.origin = u.Scheme + "://" + strings.ToLower(u.Host)
	if code, ok := strings.CutPrefix(u.Path, "/r/"); ok {
		t.room = strings.Trim(code, "/")
	}
	if page := botPage.FindStringSubmatch(u.Path); page != nil && u.Fragment != "" {
		t.entry.Token = u.Fragment
		t.entry.Bot, err = strconv.ParseInt(page[1], 10, 64)
	}
	return t, err
}

func (t Target) socketURL() string {
	if t.room != "" {
		return t.origin + "/api/v1/snake/rooms/" + url.PathEscape(t.room) + "/connect"
	}
	return t.origin + "/api/v1/snake/connect"
}

// entry is a bot's place in a league. It is stored as this JSON, so only add to it.
type entry struct {
	Bot   int64  `json:"bot"`
	Token string `json:"token"`
}

func entryPath(origin, name string) (string, error) {
	dir, err := os.UserConfigDir()
	hash := sha256.Sum256([]byte(origin + " " + strings.ToLower(strings.TrimSpace(name))))
	return filepath.Join(dir, "coil", "connections", fmt.Sprintf("%x.json", hash[:8])), err
}

// entryOf returns the link's own entry, or the stored one, or else the zero value.
func (t Target) entryOf(name string) (e entry, err error) {
	if t.entry.Token != "" {
		_ = t.entry.save(t.origin, name) // the link works without
		return t.entry, nil
	}
	path, _ := entryPath(t.origin, name)
	if text, missing := os.ReadFile(path); missing == nil && json.Unmarshal(text, &e) != nil {
		return e, fmt.Errorf("%s is broken; give the bot's secret link as the server, or remove that file", path)
	}
	return e, nil
}

func (e entry) save(origin, name string) error {
	path, err := entryPath(origin, name)
	if err != nil {
		return err
	}
	text, err := json.Marshal(e)
	return errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600))
}
