package bot

import (
	"context"
	"math"
	"slices"

	"github.com/coil-arena/coil/snake"
)

// Simple looks one move ahead. Like [Random] it avoids walls and bodies. It also
// avoids dead ends and head-to-heads that it would not win, takes a sure kill,
// and otherwise goes for the nearest food.
type Simple struct{}

// Move goes forward when every move hits something.
func (Simple) Move(_ context.Context, p Position) snake.Move {
	if !p.playable() {
		return snake.Forward
	}
	var memory scratch
	f := newField(&p, &memory)
	me := &p.Board.Snakes[p.Seat]
	heading, _ := me.Heading()
	prospects := make([]prospect, 0, 4)
	for _, direction := range p.shuffledDirections() {
		if target := f.step(me.Body[0], direction); f.open(target) {
			prospects = append(prospects, prospect{direction: direction, target: target})
		}
	}
	f.explore(prospects)

	best, bestMerit := snake.Forward, merit{math.MinInt}
	for _, way := range prospects {
		direction, target, meeting := way.direction, way.target, f.meetingAt(way.target)
		m := merit{
			oneIf(!f.fatal(me, target)),
			oneIf(meeting.winsGame),
			min(way.room, len(me.Body)),
			oneIf(!meeting.risky),
			oneIf(meeting.sureKill),
			-max(f.damage(target), 0),
			-way.foodDistance,
			// People find a snake that zigzags for no reason hard to read.
			oneIf(direction == heading),
		}
		if slices.Compare(m[:], bestMerit[:]) > 0 {
			best, bestMerit = direction, m
		}
	}
	return best
}

// merit ranks a move: the first entry that differs decides.
type merit [8]int

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// meeting is what other heads could do about a cell this turn.
type meeting struct {
	risky    bool // a snake at least as long can enter it
	sureKill bool // a shorter snake has nowhere else to go
	winsGame bool // and that snake is the last rival
}

func (f *field) meetingAt(target snake.Point) meeting {
	var m meeting
	rivals := 0
	for seat := range f.Board.Snakes {
		rival := &f.Board.Snakes[seat]
		if seat == f.Seat || !onBoard(&f.Board, rival) {
			continue
		}
		rivals++
		reaches, exits := false, 0
		for _, direction := range snake.Directions() {
			if next := f.step(rival.Body[0], direction); f.open(next) && !f.fatal(rival, next) {
				exits++
				reaches = reaches || next == target
			}
		}
		shorter := len(rival.Body) < len(f.Board.Snakes[f.Seat].Body)
		m.risky = m.risky || reaches && !shorter
		m.sureKill = m.sureKill || reaches && shorter && exits == 1
	}
	m.winsGame = m.sureKill && rivals == 1
	return m
}
