package arena

import (
	"context"

	"github.com/coil-arena/coil/internal/live"
)

// Share makes the hub one of several, before it has any arenas. It opens only those whose numbers
// it can claim, and they stand still while the lease has run out.
func (h *Hub) Share(claim func(number int) (bool, error), lease *live.Lease) {
	h.claim, h.lease = claim, lease
}

// Open reports whether the hub has the arena of a number, which it opens if no other has.
func (h *Hub) Open(number int) (bool, error) {
	mine, err := h.claim(number)
	return mine && h.open(number) != nil, err
}

// Abandon stops every arena, as other servers take them over. Their people keep their scores.
func (h *Hub) Abandon() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, a := range h.arenas {
		a.session.Stop(live.Moved)
	}
	h.arenas = nil
}

// Vacancy is what one arena has for a guest.
type Vacancy struct {
	Number int `json:"number"`
	// Known is set if they have a player there, and Full if nobody else gets in.
	Known bool `json:"known"`
	Full  bool `json:"full"`
}

// Vacancies asks each arena that is running.
func (h *Hub) Vacancies(ctx context.Context, token string) (all []Vacancy, err error) {
	for _, a := range h.all() {
		answer := make(chan Vacancy, 1)
		a.session.PostAsync(func() {
			known := a.session.Find(func(p *player) bool { return p.Token == token })
			answer <- Vacancy{Number: a.number, Known: known != nil, Full: len(a.session.Players) >= a.terms.Places}
		})
		select {
		case v := <-answer:
			all = append(all, v)
		case <-a.session.Context().Done():
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return all, nil
}
