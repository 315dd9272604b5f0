package api

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// OriginForOthers starts a link that the sender of r can pass on. A loopback link would lead
// each who got it to their own machine.
func (routes *Router) OriginForOthers(r *http.Request) string {
	origin := OriginOf(r)
	switch {
	case !visitor.IsLoopbackName(origin.Hostname()):
		return origin.String()
	case len(routes.origins) > 0:
		return routes.origins[0].String()
	}
	return cmp.Or(routes.lanOrigin, origin.String())
}

// OriginOf returns the scheme and host by which a request reached the server.
func OriginOf(r *http.Request) *url.URL {
	if guard.CallerOf(r.Context()).TLS {
		return &url.URL{Scheme: "https", Host: r.Host}
	}
	return &url.URL{Scheme: "http", Host: r.Host}
}

// WatchPath returns the path of a game's page.
func WatchPath(id string) string { return "/watch/" + id }
