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

const guestCookie = "coil_guest="

// location is the server's word on a room or the arena.
type location struct{ Code, Server string }

func (c *crowd) request(ctx context.Context, method, link, token, body string) (found location, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, link, strings.NewReader(body))
	if err != nil {
		return found, err
	}
	if request.Header.Set("Content-Type", "application/json"); token != "" {
		request.Header.Set("Cookie", guestCookie+token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return found, c.unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices || json.NewDecoder(response.Body).Decode(&found) != nil || method == http.MethodPost && found.Code == "" {
		return found, c.unexpected(response)
	}
	return found, nil
}

var errGateway = errors.New("the proxy could not reach a server")

func (c *crowd) unexpected(response *http.Response) error {
	switch response.StatusCode {
	case http.StatusServiceUnavailable:
		return errBusy
	case http.StatusBadGateway, http.StatusGatewayTimeout:
		return fmt.Errorf("%s answered %s: %w", c.URL, response.Status, errGateway)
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
