package visitor

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/testkit/memtest"
)

var proxies = Proxies{netip.MustParsePrefix("127.0.0.1/32"), netip.MustParsePrefix("10.0.0.0/8")}

func request(peer, host string, headers ...string) *http.Request {
	r := &http.Request{RemoteAddr: peer, Host: host, Header: http.Header{}}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func TestOnlyATrustedProxyGivesAnAddress(t *testing.T) {
	const xff = "X-Forwarded-For"
	for _, c := range []struct {
		peer    string
		headers []string
		want    string
	}{
		{"192.0.2.1:5", []string{xff, "198.51.100.7"}, "192.0.2.1"},
		{"127.0.0.1:5", []string{xff, "198.51.100.7"}, "198.51.100.7"},
		{"127.0.0.1:5", []string{xff, "203.0.113.9, 198.51.100.7"}, "198.51.100.7"},
		{"127.0.0.1:5", []string{xff, "10.0.0.2, 198.51.100.7:80, 10.0.0.1"}, "198.51.100.7"},
		{"127.0.0.1:5", []string{xff, "203.0.113.9", xff, "198.51.100.7"}, "198.51.100.7"},
		{"127.0.0.1:5", []string{xff, "203.0.113.9, unknown"}, "127.0.0.1"},
		{"127.0.0.1:5", []string{"X-Real-IP", "198.51.100.7", "Forwarded", "for=198.51.100.7"}, "127.0.0.1"},
		{"[::ffff:10.1.1.1]:5", []string{xff, "[2001:db8:0:1:2:3:4:5]"}, "2001:db8:0:1::/64"},
		{"[fe80::1%eth0]:5", nil, "fe80::/64"},
	} {
		if v := proxies.Identify(request(c.peer, "localhost", c.headers...)); Describe(v.Address()) != c.want || v.Local {
			t.Errorf("%s %q: got %+v, want %s", c.peer, c.headers, v, c.want)
		}
	}
}

func TestARequestIsLocalOnlyWithNoSignOfAProxy(t *testing.T) {
	for r, want := range map[*http.Request]bool{
		request("127.0.0.1:5", "localhost:8080"):                            true,
		request("[::1]:5", "[::1]:8080"):                                    true,
		request("127.0.0.1:5", "coil.example.com"):                          false,
		request("127.0.0.1:5", "127.0.0.1", "X-Forwarded-For", "127.0.0.1"): false,
		request("127.0.0.1:5", "127.0.0.1", "Via", "1.1 proxy"):             false,
		request("192.0.2.1:5", "localhost"):                                 false,
	} {
		for _, trusted := range []Proxies{nil, proxies} {
			if got := trusted.Identify(r).Local; got != want {
				t.Errorf("%s asking for %s with %v: local is %t", r.RemoteAddr, r.Host, r.Header, got)
			}
		}
	}
}

func TestANameThatAnotherSiteCouldOwnIsRefused(t *testing.T) {
	listed := Origins{{Scheme: "https", Host: "coil.example.com:8443"}}
	for name, want := range map[string]bool{
		"localhost:8080": true, "192.168.1.20:8080": true, "[::1]": true, "laptop": true, "laptop.local:80": true, "COIL.example.com.": true,
		"example.com": false, "coil.example.com.example.net": false, "localhost.example.com": false, "127.0.0.1.example.com": false, "example.notlocal": false,
	} {
		if err := listed.Check(request("", name), Visitor{Proxied: true}); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, proxied := range []bool{false, true} {
		if err := Origins(nil).Check(request("", "example.com"), Visitor{Proxied: proxied}); (err == nil) != proxied {
			t.Errorf("with none listed, and proxied %t: %v", proxied, err)
		}
	}
}

func TestParsingOrigins(t *testing.T) {
	for text, want := range map[string]string{
		"https://Coil.example.com/": "https://coil.example.com <nil>", "coil.example.com": "is not a URL such as", "https://example.com/coil": "under a path",
	} {
		if got := fmt.Sprint(ParseOrigin(text)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func FuzzAddresses(f *testing.F) {
	f.Add("10.0.0.1, [2001:db8::1]:80")
	f.Add("::ffff:10.0.0.0/104")
	f.Add("https://coil.example.com:8443/")
	f.Fuzz(func(t *testing.T, text string) {
		defer memtest.Watch(t, 0, len(text))()
		sender := netip.MustParseAddr("198.51.100.7")
		for _, r := range []*http.Request{
			request("198.51.100.7:5", text, "X-Forwarded-For", text),
			request("127.0.0.1:5", text, "X-Forwarded-For", text+", 198.51.100.7"),
		} {
			if v := proxies.Identify(r); v.IP != sender || v.Local {
				t.Errorf("the sender passed for %+v", v)
			}
		}
		if addresses, err := ParseRange(text); err == nil {
			if again, err := ParseRange(Describe(addresses)); err != nil || again != addresses {
				t.Errorf("%v was read again as %v (%v)", addresses, again, err)
			}
		}
		if origin, err := ParseOrigin(text); err == nil {
			if err := (Origins{origin}).Check(request("", origin.Host), Visitor{}); err != nil || *origin != (url.URL{Scheme: origin.Scheme, Host: origin.Host}) {
				t.Errorf("%v: %v", origin, err)
			}
		}
	})
}
