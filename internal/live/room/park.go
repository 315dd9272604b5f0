package room

import (
	"encoding/json"
	"slices"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/server/secret"
)

// parkedRoom is what outlasts a restart, or a move to another server. It is stored as this JSON, so only add to it.
type parkedRoom[S Settings | SettingsChange] struct {
	Mode        Mode           `json:"mode"`
	Settings    S              `json:"settings"`
	InMatch     bool           `json:"inMatch,omitempty"`
	Rounds      int            `json:"rounds,omitempty"` // of that match, that were finished
	Players     []parkedPlayer `json:"players"`
	Kicked      []string       `json:"kicked,omitempty"`
	KickedNames []string       `json:"kickedNames,omitempty"` // in the same order, if known
}

// parkedPlayer is a person or a built-in bot. A bot's URL is not for the database.
type parkedPlayer struct {
	Guest   string `json:"guest,omitempty"` // a fingerprint, as in Kicked
	Bot     string `json:"bot,omitempty"`
	Name    string `json:"name"`
	Color   int    `json:"color"`
	Wins    int    `json:"wins,omitempty"`
	Owner   bool   `json:"owner,omitempty"`
	SitsOut bool   `json:"sitsOut,omitempty"`
}

func (r *Room) park() []byte {
	state := parkedRoom[Settings]{Mode: r.mode, Settings: r.settings.withoutPosition(), Players: r.expected}
	for _, gone := range r.removed {
		state.Kicked, state.KickedNames = append(state.Kicked, gone.guest), append(state.KickedNames, gone.Name)
	}
	switch {
	case r.underway():
		state.InMatch, state.Rounds = true, r.phase.round-1
	case r.phase.name == roundOver || r.interrupted():
		state.InMatch, state.Rounds = true, r.phase.round
	}
	for _, p := range r.session.Players {
		parked := parkedPlayer{Bot: p.botKind, Name: p.Name, Color: p.Color, Wins: p.wins, Owner: p == r.owner, SitsOut: p.sitsOut}
		if p.Token != "" {
			parked.Guest = secret.Fingerprint(p.Token)
		}
		if p.keyboardOf == nil && p.botKind != byURL && (p.bot == nil || r.mode != Stage) {
			state.Players = append(state.Players, parked)
		}
	}
	return live.Marshal(state)
}

// Restore opens a room that was parked. It waits in the lobby for its people.
func (h *Hub) Restore(code string, parked []byte) (*Room, error) {
	var state parkedRoom[SettingsChange]
	if err := json.Unmarshal(parked, &state); err != nil {
		return nil, err
	}
	if state.Mode == Daily {
		state.Settings = SettingsChange{WaitForKey: state.Settings.WaitForKey}
	}
	return h.open(code, state.Mode, state.Settings, func(r *Room) {
		r.restored = true
		if state.InMatch {
			r.phase = phase{name: lobby, round: state.Rounds, reason: endShutdown}
		}
		for i, guest := range state.Kicked {
			// Players are numbered afresh, so these keep clear of them.
			gone := removal{ID: -1 - i, Name: "Somebody", guest: guest}
			if i < len(state.KickedNames) {
				gone.Name = state.KickedNames[i]
			}
			r.removed = append(r.removed, gone)
		}
		for _, p := range state.Players {
			if p.Guest != "" {
				r.expected = append(r.expected, p)
			} else if b, err := r.builtIn(p.Bot); err == nil && r.checkSeatFree() == nil {
				r.add(&player{bot: b, botKind: p.Bot, Member: live.Member{Name: p.Name, Color: p.Color}, wins: p.Wins})
			}
		}
	})
}

// interrupted reports whether the room waits to go on with a match that a restart broke off.
func (r *Room) interrupted() bool { return r.phase.reason == endShutdown }

// expectedAs returns a guest's place among those who have yet to come back, or -1.
func (r *Room) expectedAs(guest live.Guest) int {
	fingerprint := secret.Fingerprint(guest.Token)
	return slices.IndexFunc(r.expected, func(p parkedPlayer) bool { return p.Guest == fingerprint })
}

// welcomeBack gives a guest what they had. Once all are back, their match goes on by itself.
func (r *Room) welcomeBack(guest live.Guest) *player {
	i := r.expectedAs(guest)
	was := r.expected[i]
	r.expected = slices.Delete(r.expected, i, i+1)
	p := r.add(&player{Member: live.Member{Token: guest.Token, Name: was.Name, Color: was.Color}, wins: was.Wins, sitsOut: was.SitsOut})
	if was.Owner {
		r.owner = p
	}
	missing := slices.ContainsFunc(r.expected, func(p parkedPlayer) bool { return !p.SitsOut })
	if r.mode.forOne() || r.mode == Stage && !missing || r.interrupted() && !missing && r.enoughPlayers() {
		r.startMatch()
	}
	return p
}
