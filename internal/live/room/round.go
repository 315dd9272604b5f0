package room

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// botsOnlyLimit is how long bots play on once every person is out. Two careful
// bots could otherwise keep everyone watching for minutes.
const botsOnlyLimit = 3 * time.Second

// maxHazards ends a round. Only snail_mode comes near it, where a snake's trail has layers by
// the square of its length, and each layer costs time on every tick.
const maxHazards = 20_000

// round is one game, and the players behind its snakes.
type round struct {
	// game lies in one of the buffers, so what outlives a turn needs [round.copyFrame].
	game     game.Game
	buffers  [2]game.Buffer
	settings Settings
	seats    []seat // in the order of the game's snakes
	moves    [maxSeated]snake.Move
	clock    live.Clock

	header     *record.Header // never changed, as bots' goroutines read it
	transcript *transcript
	answers    []record.Seat // used again each turn, as garbage makes ticks late
	saved      wireSaved
	// keptScore and keptTurn are those of the last copy that was stored while it stood still.
	keptScore, keptTurn int
	run                 run
}

type seat struct {
	player *player
	turns  live.Steering
	facing snake.Move // for a person's snake that has not moved and has no heading yet

	// For a snake that a bot steers.
	thought     thought
	toldOfStart bool
	faults      fault.Counts
}

func snakeID(p *player) string { return strconv.Itoa(p.ID) }

// newRound gives the game's snakes to the players, in order.
func newRound(players []*player, settings Settings, g game.Game) *round {
	cast := make([]record.Player, len(players))
	for i, p := range players {
		cast[i] = p.recorded(settings.teamOf(i))
	}
	settings.HazardDamage = g.Ruleset().HazardDamage // a twist may have set it
	rd := &round{game: g, settings: settings, header: new(record.Describe(uuid.NewString(), g, settings.botTimeout(), cast))}
	rd.seats = make([]seat, 0, maxSeated) // a thinking bot points at its seat, which must not move
	rd.header.Party = settings.Points
	rd.transcript = newTranscript(*rd.header, record.First(g))
	rd.answers = make([]record.Seat, len(g.Board().Snakes))
	for i, s := range rd.game.Board().Snakes {
		rd.seats = append(rd.seats, seat{player: players[i]})
		if _, hasHeading := s.Heading(); !hasHeading && players[i].bot == nil {
			rd.seats[i].facing = openestWay(rd.game.Board(), s.Body[0])
		}
	}
	return rd
}

// copyFrame returns the position in memory that no later turn uses.
func (rd *round) copyFrame() record.Frame {
	return record.Frame{Turn: rd.game.Turn(), Board: copyBoard(rd.game.Board()), Seats: rd.transcript.latest.Seats}
}

func copyBoard(b rules.Board) rules.Board {
	b.Snakes, b.Food = slices.Clone(b.Snakes), slices.Clone(b.Food)
	for i := range b.Snakes {
		b.Snakes[i].Body = slices.Clone(b.Snakes[i].Body)
	}
	return b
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
	moves := rd.moves[:len(rd.seats)]
	clear(moves)
	clear(rd.answers)
	for i := range rd.seats {
		if rd.alive(i) {
			moves[i], rd.answers[i] = r.takeMove(&rd.seats[i])
			rd.seats[i].facing = snake.Forward
		}
	}
	rd.stopThinking()
	before := rd.game
	rd.transcript.writeLatest() // while the turn before it is still in its buffer
	rd.game = before.UpdateInto(&rd.buffers[before.Turn()%2], moves...)
	if r.mode == Party {
		rd.noteDeeds()
		for i := range rd.seats {
			if rd.answers[i].Points = rd.game.Points(rd.game.Board().Snakes[i].ID); !rd.alive(i) {
				rd.seats[i].turns = live.Steering{} // they were not meant for its next life
			}
		}
	}
	if r.mode.forOne() {
		rd.noteSplits(before)
	}
	rd.transcript.add(rd.game.Board(), rd.answers)
	rd.transcript.latest.Props = rd.game.Props()
	draft := tickDrafts.Get().(*tickDraft)
	r.session.Broadcast(rd.encodeTick(draft, before))
	tickDrafts.Put(draft)
	if rd.settings.Points && anyBack(before.Board(), rd.game.Board()) {
		r.session.Broadcast(live.Encode("board", map[string]any{"board": rd.wireBoard(), "back": true}))
	}
	r.judgeRound()
	if r.phase.name == playing && rd.settings.Twists == 0 && anyCarriedOff(before.Board(), rd.game.Board()) {
		r.pause() // a maze's next level needs a look first
		r.enter(countdown, countdownLength)
	}
}

// takeMove prefers a person's key, then their stand-in's move, then the way they face.
func (r *Room) takeMove(s *seat) (snake.Move, record.Seat) {
	botMove, answer := r.takeAnswer(s)
	if s.pilot() == nil {
		botMove = snake.Forward
	}
	return cmp.Or(s.turns.Pop(r.round.game.Turn()+1), botMove, s.facing), answer
}

func (r *Room) forfeit(p *player) {
	if !r.underway() || r.round.playerOf(snakeID(p)) == nil {
		return
	}
	i := r.livingSeat(p)
	r.round.game = r.round.game.Leave(snakeID(p)) // even if it is out, as it may be due back
	if i >= 0 {
		r.session.Broadcast(live.Encode("out", r.round.death(i)))
	}
	r.judgeRound()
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
	botsOnly := people > 0 && livingPeople == 0 && !rd.settings.Points
	timeIsUp := r.phase.lastTurn > 0 && rd.game.Turn() >= r.phase.lastTurn

	switch {
	case rd.game.Over() && rd.settings.Points && timeIsUp:
		r.endRound(endTime)
	case rd.game.Over() && !rd.settings.Points && living >= min(len(rd.seats), 2):
		r.endRound(endFull)
	case rd.game.Over():
		r.endRound(endSurvival)
	case len(rd.game.Board().Hazards) > maxHazards:
		r.endRound(endHazards)
	case botsOnly && (timeIsUp || r.mode == Stage):
		r.endRound(endBotsOnly)
	case timeIsUp:
		r.endRound(endTime)
	case botsOnly:
		if last := rd.game.Turn() + rd.settings.turnsIn(botsOnlyLimit); r.phase.lastTurn == 0 || last < r.phase.lastTurn {
			r.phase.lastTurn = last
		}
	}
}
