package room

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// shelf takes rounds, and says nothing of them until a test does.
type shelf struct {
	rounds []Finished
	done   []func(error)
}

func (s *shelf) keep(round Finished, done func(error)) error {
	s.rounds, s.done = append(s.rounds, round), append(s.done, done)
	return nil
}

// kept reads the only round that was handed over.
func (t *table) kept() *gamefile.File {
	t.Helper()
	if len(t.shelf.rounds) != 1 {
		t.Fatalf("%d rounds were kept", len(t.shelf.rounds))
	}
	file, err := formats.Read(t.Context(), "round", bytes.NewReader(t.shelf.rounds[0].Lines), gamefile.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

const headingForWalls = `
	> > A . . . . .
	. . . . . . . .
	. . . > > B * .`

func TestARoundIsShownAsSavedOnlyOnceItIs(t *testing.T) {
	inRoom(t, Friends, `{"wins":1}`, func(t *table) {
		ann, bob := t.duel(headingForWalls)
		t.wait(countdownLength + time.Second)
		file := t.kept()
		t.check("the record", []any{file.Last().Turn, file.Result, file.Last().Board.Snakes[1].State.Cause, file.Players[1]},
			[]any{3, &record.Result{Winner: 0}, snake.OutOfBounds, record.Player{Name: "Bob", Skin: 2, Person: true}})
		t.check("whose it is", []any{t.shelf.rounds[0].Guests, t.shelf.rounds[0].Run == nil}, []any{[]string{"Ann", "Bob"}, true})
		t.check("before it is saved", ann.Saved, wireSaved{})

		t.shelf.done[0](errors.New("the disk is full"))
		t.wait(0)
		t.check("after a failure", bob.Saved, wireSaved{Error: "the disk is full"})
		t.shelf.done[0](nil)
		t.wait(0)
		t.check("once saved", []wireSaved{ann.Saved, t.join("Cy").Saved}, []wireSaved{{Game: file.ID}, {Game: file.ID}})
	})
}

func TestPlayGoesOnWhileNothingIsSaved(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, _ := t.duel(headingForWalls)
		t.wait(2*countdownLength + roundOverLength + 3*testTick)
		t.check("the next round", []any{ann.Phase.Round, ann.Board.Turn > 0}, []any{2, true})
		t.shelf.done[0](nil)
		t.wait(0)
		t.check("news of the round before", ann.Saved, wireSaved{})
	})
}

func TestAPlayerWhoLeavesIsOutInTheRecord(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		_, bob := t.duel(openField)
		t.wait(countdownLength + 4*testTick)
		bob.send(`{"type":"leave"}`)
		last := t.kept().Last()
		t.check("the end", []any{last.Turn, last.Seats[1].OutOn, last.Board.Snakes[1].State.Cause, t.kept().Result.Winner}, []any{5, 5, snake.Forfeit, 0})
	})
}

func TestARoundThatIsGivenUpIsKeptUnlessItWasShort(t *testing.T) {
	inRoom(t, Solo, `{"wrap":true}`, func(t *table) {
		ann := t.join("Ann")
		t.wait(countdownLength + 5*testTick)
		ann.send(`{"type":"start"}`)
		t.stage("> > A * . .\n. . . . . .", 0)
		t.wait(countdownLength + worthKeepingTurns*testTick)
		t.hub.Close()
		round := t.shelf.rounds[0]
		t.check("the round", []any{t.kept().Result == nil, round.Run.Points, round.Run.Table},
			[]any{true, 1, "ruleset=classic&map=standard&size=6x2&tickMs=100&wrap=true&hazardDamage=14&roundSeconds=0&turnSeconds=0"})
	})
}

func TestARecordHasEachRequestAsItWasSentAndEachFault(t *testing.T) {
	inRoom(t, Friends, `{"wins":1}`, func(t *table) {
		ann := t.joinAs(live.Guest{Token: "Ann", Name: "Ann", Host: true})
		ann.send(`{"type":"bot","bot":"bot.invalid?move=right&delay=30ms","name":"Good"}`)
		ann.send(`{"type":"bot","bot":"bot.invalid?move=sideways","name":"Bad"}`)
		ann.send(`{"type":"watch"}`)
		ann.send(`{"type":"start"}`)
		t.stage(headingForWalls, 0)
		t.wait(countdownLength + time.Second)
		file := t.kept()
		frame, _ := file.At(2)
		t.check("latency", frame.Seats[0].Latency, 30*time.Millisecond)
		t.check("the request", file.Request(frame, 0), t.bots.requests["Good 2"])
		t.check("guests", t.shelf.rounds[0].Guests, []string{"Ann"})
		if lines := string(t.shelf.rounds[0].Lines); strings.Contains(lines, "bot.invalid") || !strings.Contains(lines, `"kind":"unknown move"`) {
			t.Errorf("the record is\n%s", lines)
		}
	})
}

func TestAnEndlessRoundsRecordStops(t *testing.T) {
	b, _ := rules.ParseBoard("> A .")
	tr := newTranscript(record.Header{Players: make([]record.Player, 1)}, record.Frame{Board: b, Seats: make([]record.Seat, 1)})
	for range maxRecordTurns + 10 {
		tr.writeLatest()
		tr.add(b, make([]record.Seat, 1))
	}
	lines := tr.finish(b, &record.Result{})
	if n := bytes.Count(lines, []byte("\n")); n != maxRecordTurns+3 || !bytes.HasSuffix(lines, []byte(`{"end":{"stopped":true}}`+"\n")) {
		t.Errorf("%d lines, ending in %s", n, lines[len(lines)-40:])
	}
}
