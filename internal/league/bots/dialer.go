package bots

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/players/tunnel"
)

// ErrPrivate is the refusal of a guest's bot at an address that the host has not allowed.
var ErrPrivate = model.Refuse(model.Forbidden, "only the host may use a bot at a private or local address, unless the host allows its network on the league's page")

// Dialer has the connections to bots. Each choice of networks has its own, so that none
// outlives the choice that let it be opened.
type Dialer struct {
	// Meter must be started while a bot is being timed.
	Meter overload.Meter
	// Tunnels are the bots that have connected to this process.
	Tunnels      tunnel.Registry
	host, relays *outbound.Lean

	mu     sync.Mutex
	guests map[string]*outbound.Lean
}

// NewDialer returns one with no connections yet.
func NewDialer() *Dialer {
	direct := outbound.Anywhere()
	direct.Proxy = nil
	return &Dialer{relays: outbound.NewTimed(direct), host: outbound.NewTimed(outbound.Anywhere()), guests: map[string]*outbound.Lean{}}
}

// timedExpert thinks no longer than the full one does in an ordinary game.
var timedExpert = regexp.MustCompile(`^expert:([1-3]?\d?\d|400)ms$`)

// Player returns the one at an address, for one game. It makes no request.
func (d *Dialer) Player(networks, address string, byHost bool) (*players.Entrant, error) {
	options := players.Options{Meter: &d.Meter}
	if timedExpert.MatchString(address) || slices.Contains(yardsticks, address) {
		return players.Parse(address, options)
	}
	d.mu.Lock()
	if d.guests[networks] == nil {
		d.guests[networks] = outbound.NewTimed(outbound.Public(rangesOf(networks)))
	}
	gate := players.Gate{Host: d.host, Guest: d.guests[networks], Options: options}
	d.mu.Unlock()
	return gate.Parse(address, byHost)
}

// Entered is [Dialer.Player] for an address that the league itself has stored, which may be a tunnel's.
func (d *Dialer) Entered(networks, address string, byHost bool) (*players.Entrant, error) {
	if !tunnel.IsAddress(address) {
		return d.Player(networks, address, byHost)
	}
	link, transport := d.Tunnels.Reach(address, d.relays)
	return players.Parse(link, players.Options{Meter: &d.Meter, Transport: transport})
}

func rangesOf(networks string) outbound.Ranges {
	ranges, _ := outbound.ParseRanges(strings.Fields(networks)) // they were checked when they were stored
	return ranges
}

// IsBarred reports whether a guest's player is at a private address outside the allowed networks.
func IsBarred(ctx context.Context, networks string, p *players.Entrant) bool {
	const lookupTimeout = 3 * time.Second
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	address, err := url.Parse(p.Address)
	return p.Address != "" && (err != nil || rangesOf(networks).Bar(ctx, address.Hostname()))
}

func (d *Dialer) each(do func(*outbound.Lean)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	do(d.host)
	do(d.relays)
	for _, transport := range d.guests {
		do(transport)
	}
}

// Sweep closes the connections that have been idle for long.
func (d *Dialer) Sweep() { d.each((*outbound.Lean).Sweep) }

// Close closes all that are idle.
func (d *Dialer) Close() {
	d.each((*outbound.Lean).CloseIdleConnections)
	d.Tunnels.Close()
}
