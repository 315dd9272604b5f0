package room

import (
	"bytes"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/rules"
)

// scoreGrace is how long a solo game waits for a reload, before its score so far is stored.
const scoreGrace = 3 * time.Second

// table is stored with scores, so its form must never change.
func (rd *round) table() string {
	s, b := rd.settings, rd.game.Board()
	if (s.Map == "standard" || s.Map == "empty") && !rd.game.Ruleset().Royale {
		s.HazardDamage = rules.Classic().HazardDamage // with no hazards, it makes no difference
	}
	return fmt.Sprintf("ruleset=%s&map=%s&size=%dx%d&tickMs=%d&wrap=%t&hazardDamage=%d&roundSeconds=%d&turnSeconds=%d",
		s.Ruleset, s.Map, b.Width, b.Height, s.TickMs, s.Wrap, s.HazardDamage, s.RoundSeconds, s.TurnSeconds)
}

func (rd *round) soloScore() int { return rd.game.Score(snakeID(rd.seats[0].player)) }

// scoreAtRisk reports whether a solo game stands still with a score that has not been stored.
func (r *Room) scoreAtRisk() bool {
	return r.mode == Solo && r.phase.name == paused && r.round.soloScore() > r.round.keptScore
}

// keepSoFar stores a copy of a solo game whose player has gone. If they come back, it goes on.
func (r *Room) keepSoFar() {
	rd := r.round
	rd.keptScore, rd.keptTurn = rd.soloScore(), rd.game.Turn()
	header := *rd.header
	header.ID = uuid.NewString()
	copied := &transcript{first: rd.transcript.first, latest: rd.transcript.latest}
	copied.lines.Write(bytes.Replace(rd.transcript.lines.Bytes(), []byte(rd.header.ID), []byte(header.ID), 1))
	copied.encoder = rd.transcript.encoder.Fork(&copied.lines)
	if r.keeper(r.finish(&header, copied, nil), func(error) {}) != nil {
		rd.keptTurn = 0 // so it is stored when the room closes
	}
}
