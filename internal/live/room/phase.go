package room

import (
	"errors"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

type phaseName string

// A match goes lobby → countdown → playing → roundOver → countdown → … → over.
const (
	lobby     phaseName = "lobby"
	countdown phaseName = "countdown"
	playing   phaseName = "playing"
	paused    phaseName = "paused"
	roundOver phaseName = "roundOver"
	over      phaseName = "over"
)

// Why a round or a match ended.
const (
	endSurvival = "survival" // at most one snake was left, or alone, none
	endFull     = "full"
	endTime     = "time"
	endHazards  = "hazards"
	endBotsOnly = "botsOnly"
	endTooFew   = "tooFew"
	endShutdown = "shutdown" // the match can go on
)

const (
	countdownLength = 3 * time.Second
	roundOverLength = 3 * time.Second
)

// phase is where a room is in its match.
type phase struct {
	name     phaseName
	round    int
	until    time.Time // when the countdown, the rest or the wait for moves ends
	lastTurn int       // the turn on which the round is cut off, or 0
	awaiting uint16    // a bit for each seat whose move is overdue
	winner   int
	reason   string
}

// enter changes phase within a round. If length is not 0, the alarm ends the phase.
func (r *Room) enter(name phaseName, length time.Duration) {
	r.phase = phase{name: name, round: r.phase.round, lastTurn: r.phase.lastTurn}
	r.alarm.Stop()
	if length > 0 {
		r.phase.until = time.Now().Add(length)
		r.alarm.Reset(length)
	}
}

func (r *Room) onAlarm() {
	switch r.phase.name {
	case countdown:
		r.play()
	case playing:
		r.onTickDue()
	case roundOver:
		if !r.draining.Load() {
			r.startRound()
		}
	}
}

func (r *Room) underway() bool {
	return slices.Contains([]phaseName{countdown, playing, paused}, r.phase.name)
}

func (r *Room) enoughPlayers() bool {
	if r.mode.forOne() || r.settings.Seats == 1 || r.settings.Ruleset == "solo" || r.opening != nil && r.opening.setup.Ruleset.Solo {
		return len(r.seated()) >= 1
	}
	return len(r.seated()) >= 2
}

// closeRound ends the round for bots and for storage. The result is nil if it was given up.
func (r *Room) closeRound(result *record.Result) {
	r.releaseBots()
	r.keepRound(result)
}

func (r *Room) startMatch() {
	r.closeRound(nil)
	r.seatStage()
	if !r.interrupted() {
		r.resetScores()
	}
	r.startRound()
}

func (r *Room) resetScores() {
	for _, p := range r.session.Players {
		p.wins, p.deeds, p.voted = 0, [len(deeds)]int{}, false
	}
	for i := range r.expected {
		r.expected[i].Wins = 0
	}
	r.phase.round = 0
}

func (r *Room) startRound() {
	if !r.enoughPlayers() {
		r.toLobby(endTooFew)
		return
	}
	dealt := r.deal() // which may change the settings
	r.round = newRound(r.seated(), r.settings, dealt)
	r.round.run = run{solo: r.mode == Solo, challenge: r.challenge}
	r.phase.round++
	r.phase.lastTurn = 0
	if limit := r.settings.RoundSeconds; limit > 0 {
		r.phase.lastTurn = r.round.game.Turn() + r.settings.turnsIn(time.Duration(limit)*time.Second)
	}
	r.countDown()
}

// countDown has no end of its own where the first key is waited for.
func (r *Room) countDown() {
	switch {
	case r.waitsForKey():
		r.enter(countdown, 0)
	case r.mode == Party && r.phase.name == roundOver:
		r.enter(countdown, partyBreak)
	default:
		r.enter(countdown, countdownLength)
	}
}

func (r *Room) waitsForKey() bool { return r.settings.WaitForKey && r.people() == 1 }

// judge gives a round to the longest living snake, or in a party to the one with the most points.
func (rd *round) judge() record.Result {
	if !rd.settings.Points {
		result, _ := match.Judge(rd.game.Ruleset(), rd.transcript.frameOf(rd.game.Board()), match.LongestWins)
		return result
	}
	id, decided := rd.game.Leader()
	return record.Result{Winner: slices.IndexFunc(rd.seats, func(s seat) bool { return snakeID(s.player) == id }), Draw: !decided}
}

func (r *Room) endRound(reason string) {
	rd := r.round
	result := rd.judge()
	r.closeRound(&result)
	var winner *player
	switch {
	case result.Winner != record.Nobody:
		winner = rd.seats[result.Winner].player
	case len(rd.seats) == 1 && rd.alive(0): // it has beaten the board or the clock
		winner = rd.seats[0].player
	}
	for i, s := range rd.seats {
		if s.player == winner || rd.settings.Teams && winner != nil && rd.settings.teamOf(i) == rd.settings.teamOf(result.Winner) {
			s.player.wins++
		}
	}
	oneRound := len(rd.seats) == 1 || r.mode == Stage || rd.settings.Points && r.settings.Wins == 1
	switch {
	case oneRound || winner != nil && winner.wins >= r.settings.Wins:
		r.enter(over, 0)
	case r.mode == Party:
		r.enter(roundOver, partyBreak)
	default:
		r.enter(roundOver, roundOverLength)
	}
	if r.phase.reason = reason; winner != nil {
		r.phase.winner = winner.ID
	}
}

func (r *Room) toLobby(reason string) {
	r.closeRound(nil)
	r.alarm.Stop()
	r.round, r.phase = nil, phase{name: lobby, reason: reason}
}

func (r *Room) pause() {
	if r.phase.name != countdown && r.phase.name != playing {
		return
	}
	r.enter(paused, 0)
	r.countTry()
	for i := range r.round.seats {
		r.round.seats[i].turns = live.Steering{}
	}
}

func (r *Room) onStart(*player, command) error {
	if r.draining.Load() {
		return errDraining
	}
	if !r.enoughPlayers() && r.mode != Stage {
		return errors.New("a match needs two snakes: invite a friend or add a bot")
	}
	r.startMatch()
	return nil
}

func (r *Room) onStop(*player, command) error {
	r.toLobby("")
	return nil
}

func (r *Room) onPause(*player, command) error {
	if r.people() > 1 {
		return errors.New("a game can be paused only while you have the room to yourself")
	}
	r.pause()
	return nil
}

func (r *Room) onResume(*player, command) error {
	if r.phase.name == paused {
		r.round.run.paused = r.round.run.paused || r.round.transcript.turns() > 0
		r.countDown()
	}
	return nil
}
