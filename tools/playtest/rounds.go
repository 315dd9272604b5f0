package main

import (
	"context"
	"log"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/live/stage"
	"github.com/coil-arena/coil/internal/players/humanlike"
	"github.com/coil-arena/coil/snake"
)

// round is a game between a scripted person, in seat 0, and rivals.
type round struct {
	game    game.Game
	tick    time.Duration
	limit   time.Duration
	drivers []func(bot.Position) snake.Move
}

func newRound(mode room.Mode, change room.SettingsChange, person humanlike.Skill, rivals []stage.Rival) *round {
	rivals = append([]stage.Rival{{Skill: person}}, rivals...)
	ids := make([]string, len(rivals))
	for seat := range ids {
		ids[seat] = strconv.Itoa(seat)
	}
	g, settings, err := room.Deal(mode, change, ids)
	if err != nil {
		log.Fatal(err)
	}
	r := &round{game: g, tick: time.Duration(settings.TickMs) * time.Millisecond, limit: time.Duration(settings.RoundSeconds) * time.Second}
	for _, rival := range rivals {
		r.drivers = append(r.drivers, r.driverOf(rival))
	}
	return r
}

func (r *round) driverOf(rival stage.Rival) func(bot.Position) snake.Move {
	b, err := bot.Named(rival.Bot)
	if err != nil {
		player := humanlike.New(rival.Skill, rand.Uint64())
		return func(p bot.Position) snake.Move { return player.Move(p, r.tick) }
	}
	return func(p bot.Position) snake.Move {
		ctx, cancel := context.WithTimeout(context.Background(), r.tick*4/5)
		defer cancel()
		return b.Move(ctx, p)
	}
}

func (r *round) over() bool { return r.game.Over() || r.game.Elapsed()+r.tick > r.limit }

func (r *round) personAlive() bool { return r.game.Board().Snakes[0].Alive() }

func (r *round) playTurn() {
	moves := make([]snake.Move, len(r.drivers))
	for seat, drive := range r.drivers {
		if r.game.Board().Snakes[seat].Alive() {
			moves[seat] = drive(bot.View(r.game, seat))
		}
	}
	r.game = r.game.Update(moves...)
}

// winRate returns the share of rounds that the person wins, and how long they last for them.
func winRate(mode room.Mode, change room.SettingsChange, person humanlike.Skill, rivals []stage.Rival, rounds int) (float64, time.Duration) {
	wins, played := 0, time.Duration(0)
	for range rounds {
		r := newRound(mode, change, person, rivals)
		for !r.over() && r.personAlive() {
			r.playTurn()
		}
		if leader, _ := r.game.Leader(); leader == "0" {
			wins++
		}
		played += r.game.Elapsed()
	}
	return float64(wins) / float64(rounds), played / time.Duration(rounds)
}

// roundBreak is a result and a countdown.
const roundBreak = 6 * time.Second

// idleShare returns how much of the time a casual player is out or between rounds, beside
// another like them and two careful ones.
func idleShare(mode room.Mode, rounds int) float64 {
	var idle, total time.Duration
	others := []stage.Rival{{Skill: humanlike.Casual}, {Skill: humanlike.Careful}, {Skill: humanlike.Careful}}
	for range rounds {
		r := newRound(mode, room.SettingsChange{}, humanlike.Casual, others)
		for !r.over() {
			if r.playTurn(); !r.personAlive() {
				idle += r.tick
			}
		}
		idle, total = idle+roundBreak, total+roundBreak+r.game.Elapsed()
	}
	return float64(idle) / float64(total)
}
