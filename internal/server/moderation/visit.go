package moderation

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/server/visitor"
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
	m.lastID++
	v.id, v.socket, v.presence, m.present[v] = m.lastID, socket, presence, struct{}{}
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
	m.lastID++
	m.depart(&Visit{moderator: m, arrival: arrival, id: m.lastID, name: cmp.Or(name, "A guest")})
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

// Person is a guest as the host sees them.
type Person struct {
	ID      int64     `json:"id" doc:"To ban them by. It lasts until the server stops"`
	Name    string    `json:"name"`
	Address string    `json:"address"`
	Sharing int       `json:"sharing" doc:"How many others who are connected have that address"`
	Place   string    `json:"place" enum:"arena,friends,bots,solo,stage,party,daily,league,workshop"`
	Present bool      `json:"present"`
	Host    bool      `json:"host,omitempty"`
	Banned  bool      `json:"banned,omitempty"`
	Said    string    `json:"said,omitempty" doc:"Their latest line of chat"`
	SaidAt  time.Time `json:"saidAt,omitzero"`
}

// People returns those who are connected or lately were, and whose name, address or latest line has
// the text. Who spoke last comes first, and then who came last.
func (m *Moderator) People(text string) []Person {
	people := m.everyone()
	connected := map[string]int{}
	for _, p := range people {
		if p.Present {
			connected[p.Address]++
		}
	}
	for i, p := range people {
		if people[i].Sharing = connected[p.Address]; p.Present {
			people[i].Sharing--
		}
	}
	text = strings.ToLower(strings.TrimSpace(text))
	people = slices.DeleteFunc(people, func(p Person) bool {
		return !strings.Contains(strings.ToLower(p.Name+"\n"+p.Address+"\n"+p.Said), text)
	})
	slices.SortStableFunc(people, func(a, b Person) int { return b.SaidAt.Compare(a.SaidAt) })
	return people
}

// everyone makes one person of a guest's visits.
func (m *Moderator) everyone() []Person {
	m.mu.Lock()
	defer m.mu.Unlock()
	people, places, rules := []Person{}, map[string]int{}, m.rules.Load()
	for _, v := range m.visits() {
		if v.name == "" {
			continue
		}
		_, present := m.present[v]
		now := Person{
			ID: v.id, Name: v.name, Address: visitor.Describe(visitor.AddressOf(v.arrival.IP)), Place: v.arrival.Place,
			Present: present, Host: v.arrival.Host, Banned: v.bannedBy(rules),
		}
		who := cmp.Or(v.arrival.Token, now.Address) // a program may have no cookie
		i, known := places[who]
		switch {
		case !known:
			i, places[who], people = len(people), len(people), append(people, now)
		case present && !people[i].Present: // they have left a later game, and are still in this one
			now.Said, now.SaidAt = people[i].Said, people[i].SaidAt
			people[i] = now
		}
		if v.saidAt.After(people[i].SaidAt) {
			people[i].Said, people[i].SaidAt = v.said, v.saidAt
		}
	}
	return people
}
