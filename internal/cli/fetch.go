package cli

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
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
