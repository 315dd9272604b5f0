package arena

import (
	"encoding/json"
	"fmt"
	"image"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/testkit/livetest"
	terrain "github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/snake"
)

// venue is a hub under test, on synctest's clock, with the people in it.
type venue struct {
	*testing.T
	hub    *Hub
	people []*person
	// panicked fails the test, unless that has replaced it.
	panicked func(error)

	mu   sync.Mutex
	kept []Score
}

func inHub(t *testing.T, terms Terms, test func(*venue)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		v := &venue{T: t, panicked: func(err error) { t.Error(slog.AnyValue(err).Resolve()) }}
		terms.Seed = 1
		v.hub = NewHub(terms, func(s Score) {
			v.mu.Lock()
			defer v.mu.Unlock()
			v.kept = append(v.kept, s)
		}, new(overload.Gauge), func(err error) { v.panicked(err) })
		defer v.hub.Close(false)
		test(v)
	})
}

// join connects a person whose name is also their token.
func (v *venue) join(name string) *person { return v.joinAs(live.Guest{Token: name, Name: name}, 0) }

func (v *venue) joinAs(guest live.Guest, wish int) *person {
	p := &person{venue: v}
	p.client = v.hub.Join(guest, wish, &p.mailbox)
	v.people = append(v.people, p)
	v.wait(0)
	return p
}

// wait lets time pass, while everyone reads their messages.
func (v *venue) wait(d time.Duration) {
	for {
		synctest.Wait()
		for _, p := range v.people {
			p.read()
		}
		if d <= 0 {
			return
		}
		time.Sleep(min(d, tickLength))
		d -= tickLength
	}
}

// inside runs action on the first arena's goroutine.
func (v *venue) inside(action func(*arena)) {
	a := v.hub.all()[0]
	a.session.Post(func() { action(a) })
	synctest.Wait()
}

// stage gives the first arena's snakes these bodies, on a board with no food. Connect
// again to see it.
func (v *venue) stage(bodies ...[]snake.Point) {
	v.inside(func(a *arena) {
		b := a.game.Board()
		b.Food, b.Snakes = nil, slices.Clone(b.Snakes)
		for seat, body := range bodies {
			b.Snakes[seat].Body = body
			a.lives[seat].place(b.Snakes[seat])
		}
		a.game = game.New(game.Arena(), game.WithPosition(b, a.game.Turn()), game.WithMapSettings(terrain.Settings{})).Start()
	})
}

// heading returns a straight body.
func heading(way snake.Move, x, y, length int) []snake.Point {
	body := []snake.Point{{X: x, Y: y}}
	for i := range length - 1 {
		body = append(body, body[i].Step(snake.Backward.From(way)))
	}
	return body
}

func (v *venue) check(what string, got, want any) {
	v.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		v.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

type seenSnake struct {
	wireSnake
	Cells [][2]int
}

// person is a client that follows docs/protocol.md.
type person struct {
	venue   *venue
	client  live.Presence
	mailbox livetest.Mailbox
	stalled bool

	You, Arena, Color int
	Name              string
	Playing           bool
	Chat              []live.ChatLine
	Rank              int
	wireScores

	turn    int
	view    image.Rectangle
	snakes  []seenSnake
	food    map[[2]int]bool
	deaths  []live.Death
	path    string // of their own snake
	bytes   int    // of ticks
	errors  []string
	goodbye string
}

func (p *person) send(format string, args ...any) {
	p.client.Receive(fmt.Appendf(nil, format, args...))
	p.venue.wait(0)
}

func (p *person) steer(dirs ...string) {
	for _, dir := range dirs {
		p.send(`{"type":"steer","dir":%q}`, dir)
	}
}

// circle keeps a short snake safe where it is.
func (p *person) circle(d time.Duration) {
	for ; d > 0; d -= 2 * tickLength {
		p.steer("left")
		p.send(`{"type":"play"}`)
		p.venue.wait(2 * tickLength)
	}
}

func (p *person) own() *seenSnake {
	if i := slices.IndexFunc(p.snakes, func(s seenSnake) bool { return s.Player == p.You }); i >= 0 {
		return &p.snakes[i]
	}
	return nil
}

func (p *person) checkError(want string) {
	p.venue.Helper()
	if len(p.errors) != 1 || !strings.Contains(p.errors[0], want) {
		p.venue.Errorf("got errors %q, want one with %q", p.errors, want)
	}
	p.errors = nil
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
		p.goodbye = goodbye.Code
	}
}

func (p *person) apply(message []byte) {
	decode := func(into any) {
		if err := json.Unmarshal(message, into); err != nil {
			p.venue.Fatalf("%v in %s", err, message)
		}
	}
	var m struct{ Type, Message string }
	switch decode(&m); m.Type {
	case "snapshot", "scores", "profile":
		p.Leaders = nil
		decode(p)
	case "chat":
		p.Chat = append(p.Chat, live.ChatLine{})
		decode(&p.Chat[len(p.Chat)-1])
	case "erase":
		var erased struct{ Player int }
		decode(&erased)
		p.Chat = slices.DeleteFunc(p.Chat, func(line live.ChatLine) bool { return line.Player == erased.Player })
	case "error":
		p.errors = append(p.errors, m.Message)
	case "":
		var tick wireTick
		decode(&tick)
		p.bytes += len(message)
		p.applyTick(tick)
	}
}

func stepped(cell [2]int, letter byte) [2]int {
	step := map[string][2]int{"n": {0, -1}, "e": {1, 0}, "s": {0, 1}, "w": {-1, 0}}[strings.ToLower(string(letter))]
	return [2]int{cell[0] + step[0], cell[1] + step[1]}
}

func (p *person) applyTick(tick wireTick) {
	p.turn = tick.Turn
	p.snakes = slices.DeleteFunc(p.snakes, func(s seenSnake) bool { return slices.Contains(tick.Gone, s.ID) })
	p.venue.check("moves", len(tick.Moves), len(p.snakes))
	for i := range p.snakes {
		s, letter := &p.snakes[i], tick.Moves[i]
		if s.Cells = slices.Insert(s.Cells, 0, stepped(s.Cells[0], letter)); letter >= 'a' {
			s.Cells = s.Cells[:len(s.Cells)-1]
		}
		if s.Player == p.You {
			p.path += string(letter)
		}
	}
	for _, death := range tick.Out {
		p.deaths = append(p.deaths, *death)
		p.snakes = slices.DeleteFunc(p.snakes, func(s seenSnake) bool { return s.Player == death.Player })
	}
	for _, s := range tick.Snakes {
		cells := [][2]int{s.Head}
		for i := range len(s.Body) {
			cells = append(cells, stepped(cells[i], s.Body[i]))
		}
		p.snakes = append(p.snakes, seenSnake{s, cells})
	}
	slices.SortFunc(p.snakes, func(a, b seenSnake) int { return a.ID - b.ID })
	if v := tick.View; v != nil {
		p.view = image.Rect(v[0], v[1], v[2], v[3])
	}
	food := map[[2]int]bool{}
	for cell := range p.food {
		if image.Pt(cell[0], cell[1]).In(p.view) && !slices.Contains(tick.Cleared, cell) {
			food[cell] = true
		}
	}
	for _, cell := range tick.Food {
		food[cell] = true
	}
	p.food = food
}

// checkAgainstTheBoard compares what the ticks added up to with all that is in view.
func (p *person) checkAgainstTheBoard() {
	p.venue.Helper()
	inView := func(cell snake.Point) bool { return image.Pt(cell.X, cell.Y).In(p.view) }
	food, bodies, needed := map[[2]int]bool{}, map[int][][2]int{}, map[int]bool{}
	p.venue.inside(func(a *arena) {
		for _, cell := range a.game.Board().Food {
			if inView(cell) {
				food[[2]int{cell.X, cell.Y}] = true
			}
		}
		for seat, s := range a.game.Board().Snakes {
			// One that has yet to move is shown with the next tick.
			if l := a.lives[seat]; s.Alive() && l.move != 0 {
				if bodies[l.id] = live.Cells(s.Body); slices.ContainsFunc(s.Body, inView) {
					needed[l.id] = true
				}
			}
		}
	})
	if !maps.Equal(p.food, food) {
		p.venue.check("food", p.food, food)
	}
	for _, s := range p.snakes {
		if delete(needed, s.ID); !slices.Equal(s.Cells, bodies[s.ID]) {
			p.venue.check("a snake", s.Cells, bodies[s.ID])
		}
	}
	p.venue.check("snakes in view that were not shown", len(needed), 0)
}
