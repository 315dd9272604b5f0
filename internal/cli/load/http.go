package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// openRoom returns the URL of a new room's socket.
func (c *crowd) openRoom(ctx context.Context, settings string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.api+"/rooms", strings.NewReader(`{"settings":`+settings+`}`))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return "", c.unreachable(err)
	}
	defer response.Body.Close()
	var room struct{ Code string }
	if response.StatusCode != http.StatusCreated || json.NewDecoder(response.Body).Decode(&room) != nil {
		return "", c.unexpected(response)
	}
	return c.api + "/rooms/" + url.PathEscape(room.Code) + "/socket", nil
}

func (c *crowd) unexpected(response *http.Response) error {
	switch response.StatusCode {
	case http.StatusServiceUnavailable:
		return errBusy
	case http.StatusTooManyRequests:
		return errLimited
	case http.StatusForbidden:
		return fmt.Errorf("%s answered %s; if it is a Coil server, it may lack --public-url, or have banned this address", c.URL, response.Status)
	}
	return fmt.Errorf("%s answered %s, which a Coil server would not", c.URL, response.Status)
}

// unreachable leaves out what differs between connections, so that like causes can be counted.
func (c *crowd) unreachable(err error) error {
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot reach %s: %w", c.URL, err)
}
