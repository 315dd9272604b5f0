package room

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/testkit/livetest"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
)

const testTick = 100 * time.Millisecond

// table is a room under test, on synctest's clock, with the people in it.
type table struct {
	*testing.T
	hub    *Hub
	room   *Room
	people []*person
	bots   *fakeBots
	shelf  *shelf
	// panicked fails the test, unless that has replaced it.
	panicked func(error)
}

// inRoom runs a test in a room with 100 ms ticks and any further settings, as JSON.
func inRoom(t *testing.T, mode Mode, settings string, test func(*table)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		change := SettingsChange{TickMs: new(int(testTick.Milliseconds()))}
		if err := json.Unmarshal([]byte(settings), &change); err != nil {
			t.Fatal(err)
		}
		tbl := newTable(t)
		defer tbl.hub.Close()
		var err error
		if tbl.room, err = tbl.hub.Open(mode, change); err != nil {
			t.Fatal(err)
		}
		test(tbl)
	})
}

// newTable has a hub, and no room yet.
func newTable(t *testing.T) *table {
	tbl, gate := &table{T: t, bots: &fakeBots{requests: map[string]battlesnake.Request{}}, shelf: &shelf{}}, players.NewGate(nil)
	gate.Host = tbl.bots
	tbl.panicked = func(err error) { t.Error(slog.AnyValue(err).Resolve()) }
	tbl.hub = NewHub(gate, tbl.shelf.keep, new(overload.Gauge), func(err error) { tbl.panicked(err) })
	return tbl
}

// join connects a person whose name is also their token.
func (t *table) join(name string) *person { return t.joinAs(live.Guest{Token: name, Name: name}) }

func (t *table) joinAs(guest live.Guest) *person {
	p := &person{table: t}
	p.client = t.room.Join(guest, &p.mailbox)
	t.people = append(t.people, p)
	t.wait(0)
	return p
}

// wait lets time pass, while everyone reads their messages.
func (t *table) wait(d time.Duration) {
	for {
		synctest.Wait()
		for _, p := range t.people {
			p.read()
		}
		if d <= 0 {
			return
		}
		step := min(d, testTick)
		time.Sleep(step)
		d -= step
	}
}

// inside runs action on the room's goroutine.
func (t *table) inside(action func(*Room)) {
	t.room.session.Post(func() { action(t.room) })
	t.wait(0)
}

// stage swaps the round's random board for a picture, with snake A in the first seat.
func (t *table) stage(picture string, minimumFood int) {
	t.Helper()
	board, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	t.inside(func(r *Room) {
		var players []*player
		for i, s := range r.round.seats {
			players = append(players, s.player)
			board.Snakes[i].ID = snakeID(s.player)
		}
		g := game.New(
			game.WithBoard(board),
			game.WithRuleset(r.round.game.Ruleset()),
			game.WithMapSettings(maps.Settings{MinimumFood: minimumFood}),
		).Start()
		r.round.stopThinking()
		r.round = newRound(players, r.round.settings, g)
	})
}

// openField is safe for ever with wrapping, going straight on. Its food is off both rows.
const openField = `
	. . . . . . . .
	. . . . . . . .
	> > A . . . . .
	. . . . . . . .
	. . . . . . . .
	> > B . . . . .
	. . . . . . . .
	. . . . . . . *`

// duel joins Ann and Bob, and leaves them at the start of a countdown on a picture.
func (t *table) duel(picture string) (ann, bob *person) {
	t.Helper()
	ann, bob = t.join("Ann"), t.join("Bob")
	ann.send(`{"type":"start"}`)
	t.stage(picture, 0)
	return ann, bob
}

func (t *table) check(what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// view is a room as a client knows it.
type view struct {
	You      int
	Owner    int
	Players  []wirePlayer
	Settings Settings
	Board    *wireBoard
	Phase    wirePhase
	Chat     live.Chat
	Saved    wireSaved
}

// person is a client that follows docs/protocol.md.
type person struct {
	view
	table   *table
	client  live.Presence
	mailbox livetest.Mailbox
	stalled bool
	ticks   []wireTick
	errors  []string
	faults  []string
	closed  bool
	goodbye string
}

func (p *person) send(format string, args ...any) {
	p.client.Receive(fmt.Appendf(nil, format, args...))
	p.table.wait(0)
}

func (p *person) steer(dirs ...string) {
	for _, dir := range dirs {
		p.send(`{"type":"steer","dir":%q}`, dir)
	}
}

func (p *person) drop() {
	p.client.Disconnect()
	p.table.wait(0)
}

// path returns every move that a seat was seen to make.
func (p *person) path(seat int) string {
	var path []byte
	for _, tick := range p.ticks {
		path = append(path, tick.Moves[seat])
	}
	return strings.ToLower(string(path))
}

func (p *person) names() (names []string) {
	for _, player := range p.Players {
		names = append(names, player.Name)
	}
	return names
}

func (p *person) checkError(want string) {
	p.table.Helper()
	if len(p.errors) != 1 || !strings.Contains(p.errors[0], want) {
		p.table.Errorf("got errors %q, want one with %q", p.errors, want)
	}
	p.errors = nil
}

// checkAgainstSnapshot compares what the changes added up to with the server's room.
func (p *person) checkAgainstSnapshot() {
	p.table.Helper()
	var snapshot []byte
	p.table.inside(func(r *Room) {
		me, _ := r.playerByID(p.You)
		snapshot = r.snapshot(me)
	})
	var truth view
	p.decode(snapshot, &truth)
	truth.Phase.Ms = p.Phase.Ms
	p.table.check("the client's room", p.view, truth)
}

func (p *person) read() {
	if p.stalled {
		return
	}
	messages, goodbye := p.mailbox.Read()
	for _, message := range messages {
		p.apply(message)
	}
	if goodbye != nil {
		p.closed, p.goodbye = true, goodbye.Code
	}
}

func (p *person) decode(message []byte, into any) {
	if err := json.Unmarshal(message, into); err != nil {
		p.table.Fatalf("%v in %s", err, message)
	}
}

func (p *person) apply(message []byte) {
	var m struct {
		Type, Message string
		Player        json.RawMessage
	}
	p.decode(message, &m)
	switch m.Type {
	case "snapshot", "owner", "settings":
		p.decode(message, &p.view)
	case "board":
		p.Board, p.Saved = nil, wireSaved{}
		p.decode(message, &p.view)
	case "saved":
		p.Saved = wireSaved{}
		p.decode(message, &p.view)
	case "phase":
		p.Phase = wirePhase{}
		p.decode(message, &p.view)
	case "player":
		var player wirePlayer
		p.decode(m.Player, &player)
		if i := slices.IndexFunc(p.Players, func(old wirePlayer) bool { return old.ID == player.ID }); i >= 0 {
			p.Players[i] = player
		} else {
			p.Players = append(p.Players, player)
		}
	case "left":
		p.Players = slices.DeleteFunc(p.Players, func(old wirePlayer) bool { return fmt.Sprint(old.ID) == string(m.Player) })
	case "chat":
		var line live.ChatLine
		p.decode(message, &line)
		p.Chat = append(p.Chat, line)
	case "erase":
		p.Chat = slices.DeleteFunc(p.Chat, func(line live.ChatLine) bool { return fmt.Sprint(line.Player) == string(m.Player) })
	case "out":
		var death live.Death
		p.decode(message, &death)
		p.applyDeath(&death)
	case "error":
		p.errors = append(p.errors, m.Message)
	case "fault":
		p.faults = append(p.faults, m.Message)
	case "":
		var tick wireTick
		p.decode(message, &tick)
		p.applyTick(tick)
	}
}

func (p *person) applyTick(tick wireTick) {
	p.ticks = append(p.ticks, tick)
	b := p.Board
	b.Turn = tick.Turn
	var eaten [][2]int
	for i, letter := range strings.Split(string(tick.Moves), "") {
		step, moved := map[string][2]int{"n": {0, -1}, "e": {1, 0}, "s": {0, 1}, "w": {-1, 0}}[strings.ToLower(letter)]
		if !moved {
			continue
		}
		s := &b.Snakes[i]
		head := [2]int{s.Body[0][0] + step[0], s.Body[0][1] + step[1]}
		if b.Settings.Wrap {
			head = [2]int{(head[0] + b.Width) % b.Width, (head[1] + b.Height) % b.Height}
		}
		s.Body, s.Health, s.Facing = slices.Insert(s.Body, 0, head), s.Health-b.Hunger, ""
		switch last := len(s.Body) - 1; {
		case letter == strings.ToLower(letter):
			s.Body = s.Body[:last]
		case b.DoublesTail:
			s.Body[last] = s.Body[last-1]
		}
		if slices.Contains(b.Food, head) {
			s.Score, eaten = s.Score+1, append(eaten, head)
		}
	}
	b.Food = append(slices.DeleteFunc(b.Food, func(cell [2]int) bool { return slices.Contains(eaten, cell) }), tick.Food...)
	for _, health := range tick.Health {
		b.Snakes[health[0]].Health = health[1]
	}
	for _, points := range tick.Points {
		b.Snakes[points[0]].Points = points[1]
	}
	for _, hazard := range tick.Hazards {
		b.Hazards = slices.DeleteFunc(b.Hazards, func(old [3]int) bool { return [2]int(old[:]) == [2]int(hazard[:]) })
		if hazard[2] > 0 {
			b.Hazards = append(b.Hazards, hazard)
		}
	}
	slices.SortFunc(b.Hazards, func(x, y [3]int) int { return (x[1]-y[1])*b.Width + x[0] - y[0] })
	for _, death := range tick.Out {
		p.applyDeath(death)
	}
}

func (p *person) applyDeath(death *live.Death) {
	i := slices.IndexFunc(p.Board.Snakes, func(s wireSnake) bool { return s.Player == death.Player })
	p.Board.Snakes[i].Out = death
}
