package author

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/formats/gamefile"
)

func isLink(path string) bool {
	return strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://")
}

// fetchGame opens the record behind the link of a game's page.
func fetchGame(ctx context.Context, link string) (io.ReadCloser, error) {
	address, err := url.Parse(link)
	if err != nil {
		return nil, err
	}
	prefix, id, found := strings.Cut(address.Path, "/watch/")
	if !found {
		return nil, fmt.Errorf("%s is not the link of a game on a Coil server, such as http://127.0.0.1:8080/watch/ID", address.Redacted())
	}
	address.Path, address.RawQuery = prefix+"/api/v1/snake/games/"+id+"/record", ""
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, fmt.Errorf("%s has no game %q", address.Host, id)
	}
	return nil, fmt.Errorf("%s answered with status %d for game %q", address.Host, response.StatusCode, id)
}

// inLink returns the turn or the seat that a game's link names.
func inLink(path, key string) (number int, named bool) {
	address, err := url.Parse(path)
	if err != nil || !isLink(path) {
		return 0, false
	}
	number, err = strconv.Atoi(address.Query().Get(key))
	return number, err == nil && number >= 0
}

// SnakeInLink returns the ID of the snake that a link's page would show, or "" if it names no moment.
func SnakeInLink(path string, file *gamefile.File) string {
	seat, named := inLink(path, "seat")
	if !named {
		seat = max(file.You, 0)
		_, named = inLink(path, "turn")
	}
	if snakes := file.First().Board.Snakes; named && seat < len(snakes) {
		return snakes[seat].ID
	}
	return ""
}
