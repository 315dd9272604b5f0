package room

import (
	"errors"
	"slices"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const (
	partySeconds, partyTickMs = 90, 170
	// partyBreak is each half of the break between two rounds: the result, and the countdown.
	partyBreak = 1500 * time.Millisecond
	mostAwards = 4
)

// setPoints gives each way to play a party its own length.
func (s *Settings) setPoints(points *bool) {
	switch {
	case points == nil || *points == s.Points:
	case *points:
		s.Points, s.Wins, s.RoundSeconds = true, 1, partySeconds
	default:
		s.Points, s.Teams, s.Wins, s.RoundSeconds = false, false, usualWins, usualSeconds
	}
}

func (s Settings) checkParty() error {
	switch {
	case s.Teams && !s.Points:
		return errors.New("teams play for points, so switch points on too")
	case s.Points && s.RoundSeconds == 0:
		return errors.New("a round for points needs a time limit")
	}
	return nil
}

// teamOf deals seats out in turn. Teams count from 1, and 0 is none.
func (s Settings) teamOf(seat int) int {
	if !s.Teams {
		return 0
	}
	return 1 + seat%2
}

func (s Settings) partyOption(ids []string) game.Option {
	var teams [][]string
	if s.Teams {
		teams = make([][]string, 2)
		for seat, id := range ids {
			teams[s.teamOf(seat)-1] = append(teams[s.teamOf(seat)-1], id)
		}
	}
	return game.Party(time.Duration(s.RoundSeconds)*time.Second, teams...)
}

// onRematch is a vote, which starts a match once most of those who play have cast it.
func (r *Room) onRematch(sender *player, _ command) error {
	switch {
	case r.mode != Party || r.phase.name != over:
		return errors.New("a rematch is voted on when a party's match is over")
	case sender.watching:
		return errors.New("take a seat before you vote")
	}
	sender.voted = true
	return nil
}

func (r *Room) startIfVoted() {
	if r.mode != Party || r.phase.name != over || r.draining.Load() {
		return
	}
	lead := 0
	for _, p := range r.seated() {
		if p.voted {
			lead++
		} else if p.Connected() {
			lead--
		}
	}
	if lead > 0 {
		r.startMatch()
	}
}

// The deeds that earn an award, in the order in which awards are given.
var deeds = [...]string{"kills", "apples", "walls", "bites", "bumps"}

// noteDeeds counts what the last turn did towards the awards.
func (rd *round) noteDeeds() {
	count := func(p *player, deed string) { p.deeds[slices.Index(deeds[:], deed)]++ }
	for _, e := range rd.game.Events() {
		p := rd.seats[e.Seat].player
		if e.Ate {
			count(p, "apples")
		}
		switch other := rd.playerOf(e.State.By); {
		case e.State.Cause == snake.OutOfBounds:
			count(p, "walls")
		case other == p:
			count(p, "bites")
		case other != nil:
			count(p, "bumps")
			count(other, "kills")
		}
	}
}

type wireAward struct {
	For    string `json:"for"`
	Player int    `json:"player"`
	Count  int    `json:"count"`
}

// awards go to those who did something most often. A tie goes to one who has none yet.
func (rd *round) awards() (awards []wireAward) {
	for deed, name := range deeds {
		merit := func(s seat) int {
			if slices.ContainsFunc(awards, func(a wireAward) bool { return a.Player == s.player.ID }) {
				return 2 * s.player.deeds[deed]
			}
			return 2*s.player.deeds[deed] + 1
		}
		best := slices.MaxFunc(rd.seats, func(a, b seat) int { return merit(a) - merit(b) }).player
		if best.deeds[deed] > 0 && len(awards) < mostAwards {
			awards = append(awards, wireAward{For: name, Player: best.ID, Count: best.deeds[deed]})
		}
	}
	return awards
}

// anyBack reports whether a snake that was out has come back.
func anyBack(was, now rules.Board) bool {
	for seat, s := range now.Snakes {
		if s.Alive() && was.Snakes[seat].Eliminated() {
			return true
		}
	}
	return false
}
