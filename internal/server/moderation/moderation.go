// Package moderation is the host's say over the people on a server: who is there, who is banned, and
// whether they may chat. It knows nothing of HTTP, or of what they play.
package moderation

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/secret"
	"github.com/coil-arena/coil/internal/server/visitor"
	"github.com/coil-arena/coil/internal/store"
)

// A server that has missed the news of a change takes it up within this time.
const refreshInterval = 10 * time.Second

// Banned is said to those who are.
var Banned = live.Goodbye{Code: "banned", Message: "The host has banned you from this server."}

// ErrMuted is returned for switching chat on on a server that was opened without it.
var ErrMuted = errors.New("the server was started with --no-chat, so chat stays off")

// Moderator holds a server's rules and visits.
type Moderator struct {
	store   *store.Store
	cluster *cluster.Cluster
	muted   bool
	stop    context.CancelFunc
	running sync.WaitGroup

	refreshing sync.Mutex
	rules      atomic.Pointer[rules]

	mu       sync.Mutex
	lastID   int64
	present  map[*Visit]struct{}
	departed []*Visit // the latest last
	stopsAt  time.Time
}

// rules are the stored ones, ready to look up.
type rules struct {
	store.HouseRules
	guests    map[string]bool
	addresses []netip.Prefix
}

func (r *rules) ban(token string, ip netip.Addr) bool {
	return len(r.guests) > 0 && r.guests[secret.Fingerprint(token)] || r.banAddress(ip)
}

func (r *rules) banAddress(ip netip.Addr) bool {
	return slices.ContainsFunc(r.addresses, func(banned netip.Prefix) bool { return banned.Contains(ip) })
}

// Open reads the rules. If muted is set, chat is off whatever they say. The cluster may be nil.
// Close it before its store.
func Open(s *store.Store, others *cluster.Cluster, muted bool, log *slog.Logger) (*Moderator, error) {
	ctx, stop := context.WithCancel(context.Background())
	m := &Moderator{store: s, cluster: others, muted: muted, stop: stop, present: map[*Visit]struct{}{}}
	if err := m.refresh(ctx); err != nil {
		stop()
		return nil, err
	}
	cluster.Answer(others, askVisits, func(context.Context, struct{}) ([]sighting, error) { return m.ownSightings(), nil })
	cluster.Answer(others, askRulesChanged, func(ctx context.Context, _ struct{}) (struct{}, error) { return struct{}{}, m.refresh(ctx) })
	m.running.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(refreshInterval):
			}
			if err := m.refresh(ctx); err != nil && ctx.Err() == nil {
				log.Debug("bans could not be read again; the last ones stand", "error", err)
			}
		}
	})
	return m, nil
}

// Close stops reading the rules.
func (m *Moderator) Close() {
	m.stop()
	m.running.Wait()
}

// Rules returns those in force.
func (m *Moderator) Rules() store.HouseRules { return m.rules.Load().HouseRules }

// Bans reports whether a guest, who may have no token, or their address is banned.
func (m *Moderator) Bans(token string, ip netip.Addr) bool { return m.rules.Load().ban(token, ip) }

// SetChat switches chat on or off, and tells everyone.
func (m *Moderator) SetChat(ctx context.Context, on bool) error {
	if on && m.muted {
		return ErrMuted
	}
	if err := m.store.SetChat(ctx, on); err != nil {
		return err
	}
	return m.spread(ctx)
}

// spread applies rules that have just changed, on every server.
func (m *Moderator) spread(ctx context.Context) error {
	err := m.refresh(ctx)
	cluster.Tell(ctx, m.cluster, askRulesChanged)
	return err
}

// refresh reads the rules, and applies them to those who are here.
func (m *Moderator) refresh(ctx context.Context) error {
	m.refreshing.Lock()
	defer m.refreshing.Unlock()
	stored, err := m.store.HouseRules(ctx)
	if err != nil {
		return err
	}
	now := &rules{HouseRules: stored, guests: map[string]bool{}}
	now.Chat = now.Chat && !m.muted
	for _, ban := range stored.Bans {
		if ban.Guest != "" {
			now.guests[ban.Guest] = true
		}
		if addresses, err := visitor.ParseRange(ban.Addresses); err == nil {
			now.addresses = append(now.addresses, addresses)
		}
	}

	m.mu.Lock()
	before := m.rules.Swap(now)
	if before != nil && before.Chat != now.Chat {
		m.tellAll(chatNotice(now.Chat))
	}
	var banned []*Visit
	if before != nil && !slices.Equal(before.Bans, now.Bans) {
		banned = slices.DeleteFunc(m.visits(), func(v *Visit) bool { return v.presence == nil || !v.bannedBy(now) })
	}
	m.mu.Unlock()
	for _, v := range banned {
		v.presence.Expel(Banned)
	}
	return nil
}

// AnnounceStop tells everyone, and those who come later, by when the server will have stopped.
func (m *Moderator) AnnounceStop(at time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopsAt = at
	m.tellAll(stopNotice(at))
}

func (m *Moderator) tellAll(notice []byte) {
	for v := range m.present {
		v.socket.Send(notice) // their game drops one who is too far behind
	}
}

func chatNotice(on bool) []byte { return live.Encode("rules", map[string]bool{"chat": on}) }

func stopNotice(at time.Time) []byte {
	return live.Encode("stopping", map[string]int{"seconds": int(max(time.Until(at).Round(time.Second).Seconds(), 0))})
}
