package room

import (
	"bytes"
	"slices"
	"sync/atomic"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

const (
	// A round may have no time limit, so its record has these.
	maxRecordTurns = 50_000
	maxRecordBytes = 8 << 20
	// A round that is given up sooner, as when its settings are being tried out, is not kept.
	worthKeepingTurns = 30
)

// Finished is a round that has ended, or was given up.
type Finished struct {
	Header    *record.Header
	FirstTurn int
	Last      record.Frame
	Result    *record.Result // nil if it was given up
	Lines     []byte         // its record, in Coil's format
	Guests    []string       // the tokens of those whose game it is
	Seats     map[string]int // by token, of those who played a snake or seated a bot
	// Run is set for a solo game or a daily challenge.
	Run *Run
	// Feats has what each guest has earned, by their token.
	Feats map[string][]string
}

// Keeper stores a round, and must not wait. Unless it returns an error, it calls done later
// on another goroutine: with nil once the round is safe, or with why it is not yet.
type Keeper func(round Finished, done func(error)) error

// transcript writes a round's record as it is played. As text, a turn takes a tenth of the
// memory that a [record.Record] would.
type transcript struct {
	lines   bytes.Buffer
	encoder *coilfile.Encoder // nil once the round has been handed over
	first   int
	// latest is written only when the next frame comes, because a player who leaves may yet end the round on it.
	latest record.Frame
}

func newTranscript(h record.Header, first record.Frame) *transcript {
	t := &transcript{first: first.Turn, latest: first}
	t.encoder = coilfile.NewEncoder(&t.lines, gamefile.Of(record.New(h, first)))
	return t
}

func (t *transcript) turns() int { return t.latest.Turn - t.first }

func (t *transcript) full() bool { return t.turns() > maxRecordTurns || t.lines.Len() > maxRecordBytes }

func (t *transcript) writeLatest() {
	if !t.full() {
		t.encoder.Add(t.latest)
	}
}

// add follows writeLatest. It does not keep answers. People's seldom differ from the last turn's, so frames share them.
func (t *transcript) add(b rules.Board, answers []record.Seat) {
	seats := t.latest.Seats
	if t.latest = t.latest.Next(b, answers); !slices.Equal(seats, t.latest.Seats) {
		seats = slices.Clone(t.latest.Seats)
	}
	t.latest.Seats = seats
}

// frameOf returns the latest frame with another board, which differs if a player has left since.
func (t *transcript) frameOf(b rules.Board) record.Frame {
	f := record.Frame{Turn: t.latest.Turn, Board: b, Seats: slices.Clone(t.latest.Seats), Props: t.latest.Props}
	for seat, s := range b.Snakes {
		if s.Eliminated() && t.latest.Board.Snakes[seat].Alive() {
			f.Seats[seat].OutOn = f.Turn
		}
	}
	return f
}

// finish returns the whole record.
func (t *transcript) finish(b rules.Board, result *record.Result) []byte {
	if t.latest = t.frameOf(b); t.full() {
		result = nil
	} else {
		t.encoder.Add(t.latest)
	}
	_ = t.encoder.End(result) // a buffer takes everything
	lines := t.lines.Bytes()
	t.encoder, t.lines = nil, bytes.Buffer{}
	return lines
}

// keepRound hands the round over to be stored, if there is one and it has not been.
func (r *Room) keepRound(result *record.Result) {
	rd := r.round
	if rd == nil || rd.transcript.encoder == nil || rd.transcript.turns() == 0 {
		return
	}
	if givenUp := result == nil && r.session.Context().Err() == nil; givenUp && rd.transcript.turns() < worthKeepingTurns && r.mode != Daily {
		return
	}
	if result == nil && rd.keptTurn == rd.game.Turn() {
		return
	}
	finished := r.finish(rd.header, rd.transcript, result)
	note := func(err error) {
		if rd.saved = (wireSaved{Game: rd.header.ID}); err != nil {
			rd.saved = wireSaved{Error: err.Error()}
		} else if run := finished.Run; run != nil {
			rd.saved.Scores, rd.saved.Unranked = run.Table, run.Unranked
		}
	}
	// The keeper serves every room, so it must not wait for this one. Its last word counts, whichever post comes first.
	var latest atomic.Pointer[error]
	done := func(err error) {
		latest.Store(&err)
		r.session.PostAsync(func() { note(*latest.Load()) })
	}
	if err := r.keeper(finished, done); err != nil {
		note(err)
	}
}

// finish ends a transcript of the round.
func (r *Room) finish(header *record.Header, t *transcript, result *record.Result) Finished {
	rd := r.round
	finished := Finished{Header: header, Result: result, Lines: t.finish(copyBoard(rd.game.Board()), result), Guests: r.guestsOf(rd), Seats: rd.seatsOfGuests()}
	finished.FirstTurn, finished.Last = t.first, t.latest
	if r.mode.forOne() {
		finished.Run = r.describeRun(result != nil)
	}
	finished.Feats = r.featsOf(result)
	return finished
}

// guestsOf returns those who played or seated a bot, and the owner, who may only have watched.
func (r *Room) guestsOf(rd *round) (tokens []string) {
	people := []*player{r.owner}
	for _, s := range rd.seats {
		people = append(people, s.player.controller(), s.player.seatedBy)
	}
	for _, p := range people {
		if p != nil && p.Token != "" && !slices.Contains(tokens, p.Token) {
			tokens = append(tokens, p.Token)
		}
	}
	return tokens
}

// seatsOfGuests prefers the snake that a person steered to a bot of theirs.
func (rd *round) seatsOfGuests() map[string]int {
	seats := map[string]int{}
	for seat, s := range rd.seats {
		if by := s.player.seatedBy; by != nil {
			seats[by.Token] = seat
		}
	}
	for seat, s := range rd.seats {
		if s.player.Token != "" {
			seats[s.player.Token] = seat
		}
	}
	return seats
}
