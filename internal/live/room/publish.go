package room

import (
	"slices"

	"github.com/coil-arena/coil/internal/live"
)

// told is the room as its clients last heard of it. Ticks and chat are events
// and go out as they happen; everything else is found by comparing with this.
type told struct {
	players  []wirePlayer
	owner    int
	settings Settings
	round    *round
	seats    int // of that round
	phase    phase
	saved    wireSaved
}

func (r *Room) publish() { r.publishExcept(nil) }

// publishExcept sends what has changed. Players come before the board and the
// phase, which refer to them.
func (r *Room) publishExcept(skip *player) {
	tell := func(messageType string, body any) {
		message := live.Encode(messageType, body)
		for _, p := range r.session.Players {
			if p != skip {
				p.Send(message)
			}
		}
	}
	was := r.told
	r.told = told{players: was.players, settings: r.settings, round: r.round, phase: r.phase}
	if r.owner != nil {
		r.told.owner = r.owner.ID
	}
	if r.round != nil {
		r.told.saved, r.told.seats = r.round.saved, len(r.round.seats)
	}

	samePlayers := slices.EqualFunc(r.session.Players, was.players, func(p *player, old wirePlayer) bool { return p.wire() == old })
	if !samePlayers || r.told.owner != was.owner || r.settings != was.settings || r.phase.name != was.phase.name || r.round != was.round {
		r.checkpoint()
	}
	if !samePlayers {
		r.publishPlayers(tell)
	}
	if r.told.owner != was.owner {
		tell("owner", map[string]any{"owner": r.told.owner})
	}
	if r.settings != was.settings {
		tell("settings", map[string]any{"settings": r.settings})
	}
	if r.round != was.round {
		tell("board", map[string]any{"board": r.round.wireBoard()})
	} else if r.told.seats != was.seats {
		tell("board", map[string]any{"board": r.round.wireBoard(), "back": true})
	}
	if r.phase != was.phase {
		tell("phase", map[string]any{"phase": r.wirePhase()})
	}
	if r.told.saved != was.saved && r.told.saved != (wireSaved{}) {
		tell("saved", map[string]any{"saved": r.told.saved})
	}
}

func (r *Room) publishPlayers(tell func(messageType string, body any)) {
	was := r.told.players
	r.told.players = make([]wirePlayer, len(r.session.Players))
	for i, p := range r.session.Players {
		r.told.players[i] = p.wire()
	}
	for _, old := range was {
		if !slices.ContainsFunc(r.told.players, func(p wirePlayer) bool { return p.ID == old.ID }) {
			left := map[string]any{"player": old.ID}
			if slices.ContainsFunc(r.latestRemovals(), func(gone removal) bool { return gone.ID == old.ID }) {
				left["removed"] = true
			}
			tell("left", left)
		}
	}
	for _, p := range r.told.players {
		if !slices.Contains(was, p) {
			tell("player", map[string]any{"player": p})
		}
	}
}

// snapshot is the whole room, as just published.
func (r *Room) snapshot(you *player) []byte {
	fields := map[string]any{
		"you":      you.ID,
		"host":     you.Host,
		"code":     r.code,
		"mode":     r.mode,
		"owner":    r.told.owner,
		"players":  r.told.players,
		"settings": r.settings,
		"board":    r.round.wireBoard(),
		"phase":    r.wirePhase(),
		"saved":    r.told.saved,
		"chat":     r.session.Chat,
		"restored": r.restored,
	}
	if len(r.removed) > 0 {
		fields["removed"] = r.latestRemovals()
	}
	if departed := r.departed(); departed != nil {
		fields["departed"] = departed
	}
	return live.Encode("snapshot", fields)
}

// departed returns those who have left, but still have a snake on the board.
func (r *Room) departed() (players []wirePlayer) {
	if r.round == nil {
		return nil
	}
	for _, s := range r.round.seats {
		if !slices.Contains(r.session.Players, s.player) {
			players = append(players, s.player.wire())
		}
	}
	return players
}
