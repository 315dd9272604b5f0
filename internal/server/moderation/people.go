package moderation

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/secret"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// The questions that servers ask each other.
const askVisits, askRulesChanged = "visits", "rules-changed"

// sighting is a visit as servers tell each other of it, so rename no field.
type sighting struct {
	ID                int64
	Guest             string // a fingerprint, or "" for a program with no cookie
	IP                netip.Addr
	Name, Place, Said string
	SaidAt            time.Time
	Present, Host     bool
}

func (m *Moderator) ownSightings() (all []sighting) {
	m.mu.Lock()
	for _, v := range m.visits() {
		if _, present := m.present[v]; v.name != "" {
			all = append(all, sighting{v.id, v.arrival.Token, v.arrival.IP, v.name, v.arrival.Place, v.said, v.saidAt, present, v.arrival.Host})
		}
	}
	m.mu.Unlock() // games wait for it
	for i, s := range all {
		if s.Guest != "" {
			all[i].Guest = secret.Fingerprint(s.Guest)
		}
	}
	return all
}

// sightings returns those of every server that answers, the latest first.
func (m *Moderator) sightings(ctx context.Context) []sighting {
	all := m.ownSightings()
	for _, reply := range cluster.Ask[[]sighting](ctx, m.cluster, m.cluster.Peers(), askVisits, struct{}{}) {
		all = append(all, reply.Value...)
	}
	slices.SortStableFunc(all, func(a, b sighting) int { return cmp.Compare(b.ID, a.ID) })
	return all
}

// Person is a guest as the host sees them.
type Person struct {
	ID      int64     `json:"id" doc:"To ban them by. It lasts until their server stops"`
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
func (m *Moderator) People(ctx context.Context, text string) []Person {
	people := m.everyone(ctx)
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
func (m *Moderator) everyone(ctx context.Context) []Person {
	people, places, rules := []Person{}, map[string]int{}, m.rules.Load()
	for _, s := range m.sightings(ctx) {
		now := Person{
			ID: s.ID, Name: s.Name, Address: visitor.Describe(visitor.AddressOf(s.IP)), Place: s.Place,
			Present: s.Present, Host: s.Host, Banned: !s.Host && (rules.guests[s.Guest] || rules.banAddress(s.IP)),
		}
		who := cmp.Or(s.Guest, now.Address)
		i, known := places[who]
		switch {
		case !known:
			i, places[who], people = len(people), len(people), append(people, now)
		case s.Present && !people[i].Present: // they have left a later game, and are still in this one
			now.Said, now.SaidAt = people[i].Said, people[i].SaidAt
			people[i] = now
		}
		if s.SaidAt.After(people[i].SaidAt) {
			people[i].Said, people[i].SaidAt = s.Said, s.SaidAt
		}
	}
	return people
}
