package outbound

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
)

// No connection is made here: the check is given addresses as text.
func TestOnlyPublicAddressesPass(t *testing.T) {
	for address, public := range map[string]bool{
		"93.184.216.34:8000": true, "[2606:2800:220:1::1]:443": true,
		"127.0.0.2:80": false, "0.0.0.0:80": false, "10.1.2.3:80": false, "172.16.0.1:80": false, "192.168.1.1:80": false,
		"169.254.0.7:80": false, "100.64.0.1:80": false, "[::1]:80": false, "[::]:80": false, "[fd00::1]:80": false,
		"[fe80::1%eth0]:80": false, "[::ffff:127.0.0.1]:80": false, "[64:ff9b::a00:1]:80": false,
	} {
		if err := (Ranges{}).beforeDialling("", address, nil); (err == nil) != public {
			t.Errorf("%s: got %v", address, err)
		}
	}
}

func TestAllowedRangesPassAndNoOthers(t *testing.T) {
	allowed, err := ParseRanges([]string{" 192.168.1.77/24", "10.0.0.5", "fd12::/16"})
	if err != nil || allowed.String() != "192.168.1.0/24 10.0.0.5/32 fd12::/16" {
		t.Fatalf("got %v, %v", allowed, err)
	}
	for host, passes := range map[string]bool{
		"192.168.1.9": true, "::ffff:192.168.1.9": true, "10.0.0.5": true, "fd12::1": true, "93.184.216.34": true,
		"192.168.2.9": false, "10.0.0.6": false, "127.0.0.1": false,
	} {
		if err := allowed.beforeDialling("", net.JoinHostPort(host, "80"), nil); (err == nil) != passes || allowed.Bar(t.Context(), host) == passes {
			t.Errorf("%s: got %v", host, err)
		}
	}
	for _, text := range []string{"0.0.0.0/0", "169.254.0.0/16", "10.0.0.0/7", "8.8.8.8", "fe80::/10", "classroom", ""} {
		if _, err := ParseRanges([]string{text}); err == nil {
			t.Errorf("%q was allowed", text)
		}
	}
}

func get(t *testing.T, transport *http.Transport, url string) error {
	t.Helper()
	defer transport.CloseIdleConnections()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := (&http.Client{Transport: transport}).Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func TestNeitherANameNorARedirectGetsRoundTheCheck(t *testing.T) {
	private := httptest.NewServer(http.NotFoundHandler())
	defer private.Close()
	front := httptest.NewServer(http.RedirectHandler(private.URL, http.StatusTemporaryRedirect))
	defer front.Close()
	frontIsPublic := newTransport(func(network, address string, conn syscall.RawConn) error {
		if address == front.Listener.Addr().String() {
			return nil
		}
		return Ranges{}.beforeDialling(network, address, conn)
	})

	for way, err := range map[string]error{
		"address":  get(t, Public(nil), private.URL),
		"name":     get(t, Public(nil), strings.Replace(private.URL, "127.0.0.1", "localhost", 1)),
		"redirect": get(t, frontIsPublic, front.URL),
	} {
		if !errors.Is(err, ErrPrivate) {
			t.Errorf("by %s: got %v", way, err)
		}
	}
	if err := get(t, Anywhere(), front.URL); err != nil {
		t.Error(err)
	}
}
