package room

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live/daily"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// scoreGrace is how long a solo game waits for a reload, before its score so far is stored.
const scoreGrace = 3 * time.Second

// Run is how one person's game counts.
type Run struct {
	// Table names the settings of a solo game, under which it compares with others.
	Table  string
	Points int
	// Ticks is when it scored its last point, and Times when it reached each goal.
	Ticks int
	Times map[string]int
	// Unranked says why it does not count: "paused" or "turnBased".
	Unranked string
	// Day is set if it uses up a try at a daily challenge.
	Day   string
	Medal int
}

// The scores that a run is timed to. A full board is a goal too.
var goals = [...]int{25, 50, 100}

// run is what a round for one person keeps track of.
type run struct {
	solo      bool
	challenge *daily.Challenge
	lastMeal  int
	splits    [len(goals)]int
	paused    bool // and then gone on with
	tried     bool // it has used up a try
}

func (rd *round) noteSplits(before game.Game) {
	if score := rd.soloScore(); score > before.Score(rd.game.Board().Snakes[0].ID) {
		rd.run.lastMeal = rd.game.Turn()
		if goal := slices.Index(goals[:], score); goal >= 0 {
			rd.run.splits[goal] = rd.game.Turn()
		}
	}
}

func (r *Room) describeRun(ended bool) *Run {
	rd := r.round
	run := &Run{Points: rd.soloScore(), Ticks: rd.run.lastMeal, Times: map[string]int{}}
	for i, turn := range rd.run.splits {
		if turn > 0 {
			run.Times[strconv.Itoa(goals[i])] = turn
		}
	}
	if ended && rd.game.Over() && rd.alive(0) {
		run.Times["full"] = rd.game.Turn()
	}
	switch {
	case rd.settings.turnBased():
		run.Unranked = "turnBased"
	case rd.run.paused:
		run.Unranked = "paused"
	}
	if r.mode == Solo {
		run.Table = rd.table()
	} else if !rd.run.tried {
		rd.run.tried, run.Day, run.Medal = true, rd.run.challenge.Day, rd.run.challenge.Medal(run.Points)
	}
	return run
}

// featsOf names a stage's stars as in "star:4:1". They count only on the stage's own terms.
func (r *Room) featsOf(result *record.Result) map[string][]string {
	rd := r.round
	if result == nil || result.Winner == record.Nobody || rd.seats[result.Winner].player.Token == "" {
		return nil
	}
	winner, own := rd.seats[result.Winner].player, rd.settings
	var feats []string
	if r.mode == Party {
		feats = []string{"party"}
	}
	if r.mode == Stage && own.setStage(&own.Stage) == nil && own == rd.settings {
		for star, earned := range rd.stars(winner.ID) {
			if earned {
				feats = append(feats, fmt.Sprintf("star:%d:%d", own.Stage, star+1))
			}
		}
	}
	return map[string][]string{winner.Token: feats}
}

// table is stored with scores, so its form must never change.
func (rd *round) table() string {
	s, b := rd.settings, rd.game.Board()
	if (s.Map == "standard" || s.Map == "empty") && !rd.game.Ruleset().Royale {
		s.HazardDamage = rules.Classic().HazardDamage // with no hazards, it makes no difference
	}
	more := ""
	if s.Apples != 0 {
		more = fmt.Sprint("&apples=", s.Apples)
	}
	if s.Twists != 0 {
		more += "&twists=" + strings.Join(s.Twists.names(), ",")
	}
	return fmt.Sprintf("ruleset=%s&map=%s&size=%dx%d&tickMs=%d&wrap=%t&hazardDamage=%d&roundSeconds=%d&turnSeconds=%d",
		s.Ruleset, s.Map, b.Width, b.Height, s.TickMs, s.Wrap, s.HazardDamage, s.RoundSeconds, s.TurnSeconds) + more
}

func (rd *round) soloScore() int { return rd.game.Score(rd.game.Board().Snakes[0].ID) }

// scoreAtRisk reports whether a solo game stands still with a score that has not been stored.
func (r *Room) scoreAtRisk() bool {
	return r.mode.forOne() && r.phase.name == paused && r.round.soloScore() > r.round.keptScore
}

// countTry stores a daily challenge that has stopped, or a player could leave bad tries open in other tabs.
func (r *Room) countTry() {
	if r.mode == Daily && r.round.game.Turn() > 0 && !r.round.run.tried {
		r.keepSoFar()
	}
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
