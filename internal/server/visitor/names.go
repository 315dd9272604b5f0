package visitor

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Origins are the public URLs of a server, each only a scheme and a host.
type Origins []*url.URL

// ParseOrigin reads a URL such as https://coil.example.com.
func ParseOrigin(text string) (*url.URL, error) {
	origin, err := url.Parse(strings.TrimSuffix(strings.TrimSpace(text), "/"))
	if err != nil || origin.Hostname() == "" || origin.Scheme != "http" && origin.Scheme != "https" {
		return nil, fmt.Errorf("%.100q is not a URL such as https://coil.example.com", text)
	}
	if origin.Path != "" || origin.RawQuery != "" || origin.Fragment != "" || origin.User != nil {
		return nil, fmt.Errorf("%.100q has more than a host; Coil needs a name of its own, and cannot be served under a path", text)
	}
	return &url.URL{Scheme: origin.Scheme, Host: strings.ToLower(origin.Host)}, nil
}

// Nobody can register a name under these.
var privateEndings = []string{".localhost", ".local", ".internal", ".home.arpa", ".lan"}

// Check guards against DNS rebinding, in which another site points its own name at this server,
// and so may read its answers. That takes a public name, so only those need to be listed. With
// none listed, a trusted proxy answers for the names that it passes on.
func (o Origins) Check(r *http.Request, from Visitor) error {
	name := nameOf(r)
	switch {
	case !strings.Contains(name, "."), ParseIP(name).IsValid(), len(o) == 0 && from.Proxied:
	case slices.ContainsFunc(privateEndings, func(ending string) bool { return strings.HasSuffix(name, ending) }):
	case slices.ContainsFunc(o, func(origin *url.URL) bool { return plainName(origin.Hostname()) == name }):
	default:
		return fmt.Errorf("this server does not answer to the name %.100q; if it should, start it with --public-url and the URL that people use", name)
	}
	return nil
}

// RestorePort gives a request back the port of its public URL, which nginx's usual
// "Host $host" leaves out. The request's own origin would otherwise pass for another site.
func (o Origins) RestorePort(r *http.Request) {
	if len(o) == 0 || r.Host != nameOf(r) {
		return
	}
	named := slices.DeleteFunc(slices.Clone(o), func(origin *url.URL) bool { return origin.Hostname() != r.Host })
	if i := slices.IndexFunc(named, func(origin *url.URL) bool { return origin.String() == r.Header.Get("Origin") }); i >= 0 {
		r.Host = named[i].Host
	} else if len(named) > 0 && !slices.ContainsFunc(named, func(origin *url.URL) bool { return origin.Port() == "" }) {
		r.Host = named[0].Host
	}
}

// OverTLS reports whether the browser's own connection is encrypted. It believes any proxy's
// header, as a false one misleads only its sender.
func (o Origins) OverTLS(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" ||
		slices.ContainsFunc(o, func(origin *url.URL) bool { return origin.Scheme == "https" && strings.EqualFold(origin.Host, r.Host) })
}
