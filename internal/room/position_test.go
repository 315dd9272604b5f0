package room

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/gamefile"
)

func positionOf(t *testing.T, text string, seat int) Position {
	file, err := gamefile.Read("board", strings.NewReader(text), gamefile.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	return Position{Header: file.Header, Frame: file.First(), Seat: seat, Rival: "simple"}
}

func TestARoomPlaysOnFromAPosition(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tbl := newTable(t)
		defer tbl.hub.Close()
		var err error
		if tbl.room, err = tbl.hub.OpenAt(positionOf(t, "turn: 87\nruleset: wrapped\n"+openField+"\nA: id=Fern health=12", 1), SettingsChange{}); err != nil {
			t.Fatal(err)
		}
		ann := tbl.join("Ann")
		start := func() []any {
			return []any{ann.names(), ann.Board.Turn, ann.Board.Snakes[0].Body[0], ann.Board.Snakes[1].Health, ann.Settings.Wrap}
		}
		want := []any{[]string{"Ann", "Fern"}, 87, [2]int{2, 5}, 12, true}
		tbl.check("the start", start(), want)
		tbl.wait(countdownLength + 5*time.Second)
		ann.steer("s")
		tbl.check("turn by turn", []any{ann.Board.Turn, ann.path(0)}, []any{88, "s"})
		ann.checkAgainstSnapshot()

		ann.send(`{"type":"bot","bot":"simple"}`)
		ann.checkError("every snake of this position has a player")
		ann.send(`{"type":"settings","settings":{"turnSeconds":0}}`)
		ann.send(`{"type":"start"}`)
		tbl.check("a rematch", start(), want)
		ann.send(`{"type":"settings","settings":{"ruleset":"standard"}}`)
		ann.send(`{"type":"start"}`)
		tbl.check("other rules", []int{ann.Board.Turn, ann.Board.Width, ann.Settings.Seats}, []int{0, 11, maxSeated})
	})
}

func TestAPositionThatARoomCannotPlayIsRefused(t *testing.T) {
	hub := newTable(t).hub
	defer hub.Close()
	rival := func(name string) Position {
		p := positionOf(t, openField, 0)
		p.Rival = name
		return p
	}
	for want, p := range map[string]Position{
		"no snake in seat 2":        positionOf(t, openField, 2),
		"each side must be from 3":  positionOf(t, "> A > B", 0),
		"at least two parts":        positionOf(t, "A . .\n. . .\n> B .", 0),
		"the game is over":          positionOf(t, openField+"\nB: out=wall-collision", 0),
		`unknown map "moon"`:        positionOf(t, "map: moon\n"+openField, 0),
		"cannot be played on 8x8":   positionOf(t, "map: arcade_maze\n"+openField, 0),
		"need a built-in bot":       rival("bot.invalid"),
		`unknown bot "expert:99GB"`: rival("expert:99GB"),
	} {
		if _, err := hub.OpenAt(p, SettingsChange{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := hub.OpenAt(rival("simple"), SettingsChange{Size: new(20)}); !strings.Contains(fmt.Sprint(err), "the position decides") {
		t.Errorf("got %v", err)
	}
}
