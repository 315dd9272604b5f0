package moderation

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

// Some who have gone stay listed, so that leaving is no way to dodge a ban.
const maxDeparted = 200

var errChatOff = errors.New("the host has switched chat off")

// Arrival is somebody who connects to a game.
type Arrival struct {
	Token string
	IP    netip.Addr
	Host  bool
	// Place is the kind of game. It is never a room's code, which not even the host is told.
	Place string
}

// Visit is one connection to a game.
type Visit struct {
	moderator *Moderator
	arrival   Arrival

	// The moderator's lock guards these.
	id         int64
	name, said string
	saidAt     time.Time
	socket     live.Socket
	presence   live.Presence
}

// Expect returns a visit that is not listed before [Visit.Begin].
func (m *Moderator) Expect(arrival Arrival) *Visit { return &Visit{moderator: m, arrival: arrival} }

// Begin lists a visit, once its game has sent the snapshot, and tells it what it has missed.
// It reports whether the game let them in.
func (v *Visit) Begin(socket live.Socket, presence live.Presence) (admitted bool) {
	m := v.moderator
	m.mu.Lock()
	v.id, v.socket, v.presence, m.present[v] = m.nextID(), socket, presence, struct{}{}
	rules, admitted := m.rules.Load(), v.name != ""
	if !rules.Chat {
		socket.Send(chatNotice(false))
	}
	if !m.stopsAt.IsZero() {
		socket.Send(stopNotice(m.stopsAt))
	}
	m.mu.Unlock()
	if v.bannedBy(rules) { // since they knocked
		presence.Expel(Banned)
	}
	return admitted
}

// End says that the connection is closed.
func (v *Visit) End() {
	m := v.moderator
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.present, v)
	if v.name == "" { // turned away
		return
	}
	m.depart(v)
}

// Note lists somebody who has done something without connecting to a game.
func (m *Moderator) Note(arrival Arrival, name string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.departed, func(v *Visit) bool { return v.arrival == arrival }); i >= 0 {
		m.departed[i].name = cmp.Or(name, m.departed[i].name)
		return
	}
	m.depart(&Visit{moderator: m, arrival: arrival, id: m.nextID(), name: cmp.Or(name, "A guest")})
}

// nextID goes by the clock, so that an ID of another server, or from before a restart, is nobody's here.
func (m *Moderator) nextID() int64 {
	m.lastID = max(m.lastID+1, time.Now().UnixMicro())
	return m.lastID
}

func (m *Moderator) depart(v *Visit) {
	if m.departed = append(m.departed, v); len(m.departed) > maxDeparted {
		// The silent go first, so that comings and goings cannot push an offender off the list.
		first := max(slices.IndexFunc(m.departed[:maxDeparted*3/4], func(v *Visit) bool { return v.said == "" }), 0)
		m.departed = slices.Delete(m.departed, first, first+1)
	}
}

// Named is as in [live.Policy].
func (v *Visit) Named(name string) {
	v.moderator.mu.Lock()
	defer v.moderator.mu.Unlock()
	v.name = name
}

// AllowChat is as in [live.Policy].
func (v *Visit) AllowChat(text string) error {
	if !v.moderator.rules.Load().Chat {
		return errChatOff
	}
	v.moderator.mu.Lock()
	defer v.moderator.mu.Unlock()
	v.said, v.saidAt = text, time.Now()
	return nil
}

func (v *Visit) bannedBy(r *rules) bool {
	return !v.arrival.Host && r.ban(v.arrival.Token, v.arrival.IP)
}

// visits needs the lock. It returns the latest first.
func (m *Moderator) visits() []*Visit {
	all := slices.AppendSeq(slices.Clone(m.departed), maps.Keys(m.present))
	slices.SortFunc(all, func(a, b *Visit) int { return cmp.Compare(b.id, a.id) })
	return all
}

// InPlace returns the names of some who are connected to a kind of game, and how many are.
func (m *Moderator) InPlace(place string, most int) (names []string, count int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for v := range m.present {
		if v.arrival.Place != place || v.name == "" {
			continue
		}
		if count++; len(names) < most {
			names = append(names, v.name)
		}
	}
	return names, count
}
