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
	f := newField(&p)
	me := &p.Board.Snakes[p.Seat]
	heading, _ := me.Heading()
	queue := make([]snake.Point, 0, 128)

	best, bestMerit := snake.Forward, merit{math.MinInt}
	for i, direction := range p.shuffledDirections() {
		target := f.step(me.Body[0], direction)
		if !f.open(target, 1) {
			continue
		}
		meeting := f.meetingAt(target)
		room, foodDistance := f.explore(target, uint8(i+1), queue)
		m := merit{
			oneIf(!f.fatal(me, target)),
			oneIf(meeting.winsGame),
			min(room, len(me.Body)),
			oneIf(!meeting.risky),
			oneIf(meeting.sureKill),
			-max(f.damage(target), 0),
			-foodDistance,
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
			if next := f.step(rival.Body[0], direction); f.open(next, 1) && !f.fatal(rival, next) {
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

// explore searches outward from the next head position, through cells that will
// be open by the time they are reached. It stops once it has found both food and
// room for the whole snake.
func (f *field) explore(start snake.Point, visit uint8, queue []snake.Point) (room, foodDistance int) {
	const noFood = math.MaxInt
	needed := len(f.Board.Snakes[f.Seat].Body)
	foodDistance = noFood
	f.at(start).visit = visit
	queue = append(queue, start)

	for distance := 1; room < len(queue); distance++ {
		for layerEnd := len(queue); room < layerEnd; room++ {
			here := queue[room]
			if f.at(here).food {
				foodDistance = min(foodDistance, distance)
			}
			for _, direction := range snake.Directions() {
				next := f.step(here, direction)
				if f.open(next, distance+1) && f.at(next).visit != visit && f.damage(next) < snake.MaxHealth {
					f.at(next).visit = visit
					queue = append(queue, next)
				}
			}
		}
		if room >= needed && (foodDistance != noFood || len(f.Board.Food) == 0) {
			break
		}
	}
	return room, foodDistance
}
