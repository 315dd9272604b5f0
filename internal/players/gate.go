package players

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/text/spell"
)

// forVisitors leaves out the expert's limits, which would let a guest spend the server's time and memory.
var forVisitors = []string{"random", "simple", "expert:easy", "expert:medium", "expert:full", "expert"}

// ErrHostOnly is the error for a guest's bot at a private address.
var ErrHostOnly = errors.New(`only the host may use a bot at a private or local address; if that is you, open the host's link that "coil serve" printed, and come back`)

// Gate gives a server's visitors the bots that they may use. Its transports keep their
// connections apart, so that a guest cannot use one that the host opened.
type Gate struct {
	Host, Guest http.RoundTripper
	// Options are for all of them, but for the transport.
	Options Options
}

// NewGate returns a gate that lets only the host reach private addresses. Its bots give way to the gauge.
func NewGate(gauge *overload.Gauge) Gate {
	return Gate{Host: outbound.Anywhere(), Guest: outbound.Public(nil), Options: Options{Gauge: gauge}}
}

// Parse is [Parse] for a visitor. Call [Entrant.Admit] before asking the bot anything.
func (g Gate) Parse(argument string, host bool) (*Entrant, error) {
	if !IsURL(argument) && !slices.Contains(forVisitors, argument) {
		return nil, fmt.Errorf("%w (a bot may also be a URL)", spell.Unknown("bot", argument, forVisitors))
	}
	if g.Options.Transport = g.Guest; host {
		g.Options.Transport = g.Host
	}
	return Parse(argument, g.Options)
}

// Close drops the idle connections.
func (g Gate) Close() {
	for _, transport := range []http.RoundTripper{g.Host, g.Guest} {
		(&http.Client{Transport: transport}).CloseIdleConnections()
	}
}

// Admit takes only what answers as a Battlesnake, so that a server cannot be made to post
// to just any site.
func (e *Entrant) Admit(ctx context.Context) error {
	switch err := e.Greet(ctx, 0); {
	case errors.Is(err, outbound.ErrPrivate):
		return ErrHostOnly
	case err != nil:
		return fmt.Errorf("the bot at %s %w", e.Address, err)
	}
	return nil
}
