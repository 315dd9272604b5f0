package league

import (
	"context"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/match"
)

var errPrivate = refuse(Forbidden, "only the host may use a bot at a private or local address, unless the host allows its network on the league's page")

// reach has the connections to bots. Each choice of networks has its own, so that none
// outlives the choice that let it be opened.
type reach struct {
	host *outbound.Lean

	mu     sync.Mutex
	guests map[string]*outbound.Lean
}

func newReach() *reach {
	return &reach{host: outbound.NewTimed(outbound.Anywhere()), guests: map[string]*outbound.Lean{}}
}

// timedExpert thinks no longer than the full one does in an ordinary game.
var timedExpert = regexp.MustCompile(`^expert:([1-3]?\d?\d|400)ms$`)

// bot makes no request.
func (r *reach) bot(p policy, address string, byHost bool) (*match.Bot, error) {
	if timedExpert.MatchString(address) {
		return match.Parse(address, nil)
	}
	r.mu.Lock()
	if r.guests[p.networks] == nil {
		r.guests[p.networks] = outbound.NewTimed(outbound.Public(p.ranges()))
	}
	gate := match.Gate{Host: r.host, Guest: r.guests[p.networks]}
	r.mu.Unlock()
	return gate.Parse(address, byHost)
}

// thinks reports whether a bot would keep one of our processors busy.
func thinks(address string) bool {
	if !strings.HasPrefix(address, "expert") || match.IsURL(address) {
		return false
	}
	b, err := match.Parse(address, nil)
	return err == nil && b.Thinks()
}

func (r *reach) each(do func(*outbound.Lean)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do(r.host)
	for _, transport := range r.guests {
		do(transport)
	}
}

func (r *reach) sweepUntil(ctx context.Context) {
	for sleep(ctx, 5*time.Second) {
		r.each((*outbound.Lean).Sweep)
	}
}

func (r *reach) close() { r.each((*outbound.Lean).CloseIdleConnections) }
