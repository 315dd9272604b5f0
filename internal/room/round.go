package room

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// botsOnlyLimit is how long bots play on once every person is out. Two careful
// bots could otherwise keep everyone watching for minutes.
const botsOnlyLimit = 3 * time.Second

// round is one game, and the players behind its snakes.
type round struct {
	game     game.Game
	settings Settings
	seats    []seat // in the order of the game's snakes
	clock    clock
}

type seat struct {
	player *player
	turns  steering

	// For a snake that a bot steers.
	botMove     snake.Move
	botAnswered bool
	botCancel   context.CancelFunc // set while it is thinking
}

func snakeID(p *player) string { return strconv.Itoa(p.id) }

// newRound places a snake for each player. The board grows if it is too small
// to give each of them room ahead.
func newRound(players []*player, settings Settings) *round {
	ruleset := rules.Classic()
	ruleset.Wrap = settings.Wrap
	rd := &round{settings: settings}
	for _, p := range players {
		rd.seats = append(rd.seats, seat{player: p})
	}
	for side := settings.side(len(players)); ; side += 2 {
		g := game.New(
			game.WithSize(side, side),
			game.WithRuleset(ruleset),
			game.WithMapSettings(maps.Settings{MinimumFood: len(players)}),
			game.WithTick(settings.tick()),
			game.WithSeed(rand.Uint64()),
		)
		for _, p := range players {
			g = g.Join(snakeID(p))
		}
		if rd.game = g.Start(); rd.game.Err() == nil {
			return rd
		}
	}
}

func (rd *round) alive(seat int) bool { return rd.game.Board().Snakes[seat].Alive() }

// playerOf returns the player of a snake, or nil for an ID that is not one.
func (rd *round) playerOf(id string) *player {
	for _, s := range rd.seats {
		if snakeID(s.player) == id {
			return s.player
		}
	}
	return nil
}

func (rd *round) leader() *player {
	id, _ := rd.game.Leader()
	return rd.playerOf(id)
}

// livingSeat returns the seat of p's snake in a round that is underway, or -1.
func (r *Room) livingSeat(p *player) int {
	if !r.underway() {
		return -1
	}
	i := slices.IndexFunc(r.round.seats, func(s seat) bool { return s.player == p })
	if i < 0 || !r.round.alive(i) {
		return -1
	}
	return i
}

// playTurn gathers the moves, and tells everyone what came of them.
func (r *Room) playTurn() {
	rd := r.round
	moves := make([]snake.Move, len(rd.seats))
	for i := range rd.seats {
		moves[i] = rd.seats[i].takeMove()
	}
	rd.stopThinking()
	before := rd.game
	rd.game = before.Update(moves...)
	r.broadcast(rd.encodeTick(before))
	r.judgeRound()
}

func (s *seat) takeMove() snake.Move {
	move := s.turns.pop()
	if move == snake.Forward && s.pilot() != nil {
		move = s.botMove
	}
	s.botMove, s.botAnswered = snake.Forward, false
	return move
}

func (r *Room) forfeit(p *player) {
	if i := r.livingSeat(p); i >= 0 {
		r.round.game = r.round.game.Leave(snakeID(p))
		r.broadcast(encode("out", r.round.death(i)))
		r.judgeRound()
	}
}

// judgeRound ends the round if it is decided or its time is up.
func (r *Room) judgeRound() {
	rd := r.round
	living, people, livingPeople := 0, 0, 0
	for i, s := range rd.seats {
		if rd.alive(i) {
			living++
		}
		if s.player.bot == nil {
			people++
			if rd.alive(i) {
				livingPeople++
			}
		}
	}
	botsOnly := people > 0 && livingPeople == 0
	timeIsUp := r.phase.lastTurn > 0 && rd.game.Turn() >= r.phase.lastTurn

	switch {
	case rd.game.Over() && living >= min(len(rd.seats), 2):
		r.endRound(endFull)
	case rd.game.Over():
		r.endRound(endSurvival)
	case timeIsUp && botsOnly:
		r.endRound(endBotsOnly)
	case timeIsUp:
		r.endRound(endTime)
	case botsOnly:
		if last := rd.game.Turn() + rd.settings.turnsIn(botsOnlyLimit); r.phase.lastTurn == 0 || last < r.phase.lastTurn {
			r.phase.lastTurn = last
		}
	}
}
