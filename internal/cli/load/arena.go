package load

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const (
	thinkingDelay = 20 * time.Millisecond
	// A player looks at their crash for this long.
	pauseAfterDeath = time.Second
)

type arenaMind struct {
	schedule *schedule
	id       int
	// run counts the arenas that they have been in: one that has moved starts afresh.
	run   int
	view  image.Rectangle
	board board
}

type arenaTick struct {
	Gone   []int
	Moves  string
	Out    []death
	Snakes []struct {
		ID, Player int
		Head       [2]int
		Body       string
	}
	View          *[4]int
	Cleared, Food [][2]int
}

func (c *crowd) enterArena(ctx context.Context, number int) {
	locate := func() string {
		found, _ := c.request(ctx, http.MethodGet, c.api+"/arena", "", "") // any server will do, and the socket meets any error again
		return found.Server
	}
	if p, err := c.join(ctx, c.api+"/arena", locate, number, time.Now(), new(arenaMind)); err != nil {
		c.turnBack(1, err)
	} else {
		c.play(ctx, p)
	}
}

func (m *arenaMind) begin(p *player, message []byte) error {
	var snapshot struct {
		You, Arena, TickMs int
		Playing, Returned  bool
	}
	if err := json.Unmarshal(message, &snapshot); err != nil {
		return err
	}
	if !snapshot.Returned {
		m.run++
	} else if !snapshot.Playing {
		p.send(`{"type":"play"}`)
	}
	key := [2]int{snapshot.Arena, m.run}
	shared, known := p.crowd.arenas.Load(key)
	if !known {
		shared, _ = p.crowd.arenas.LoadOrStore(key, p.crowd.tally.newSchedule(time.Duration(snapshot.TickMs)*time.Millisecond))
	}
	m.id, m.schedule = snapshot.You, shared.(*schedule)
	return nil
}

func (*arenaMind) hear(*player, string, []byte) error { return nil }

func (*arenaMind) behind(int) bool { return false }

func (*arenaMind) restart() {}

func (m *arenaMind) again() mind { return &arenaMind{run: m.run} }

func (*arenaMind) resume(*player) {}

func (m *arenaMind) tick(p *player, turn int, message []byte) error {
	m.schedule.note(p, 0, turn)
	// An arena's ticks all come at once. Thinking now would hold up the others' arrival.
	time.Sleep(thinkingDelay + rand.N(thinkingDelay))
	var tick arenaTick
	if err := json.Unmarshal(message, &tick); err != nil {
		return err
	}
	if err := m.apply(&tick); err != nil {
		return err
	}
	if slices.Contains(tick.Out, death{m.id}) {
		time.AfterFunc(pauseAfterDeath, func() { p.send(`{"type":"play"}`) })
	}
	m.board.survey(m.view)
	m.board.steer(p, m.id)
	return nil
}

func (m *arenaMind) apply(tick *arenaTick) error {
	b := &m.board
	b.snakes = slices.DeleteFunc(b.snakes, func(s figure) bool { return s.body == nil || slices.Contains(tick.Gone, s.id) })
	if err := b.move(tick.Moves, tick.Out); err != nil {
		return err
	}
	for _, s := range tick.Snakes {
		body := pointsOf([][2]int{s.Head})
		for i := range len(s.Body) {
			way, _, _ := letter.Parse(s.Body[i])
			body = append(body, body[i].Step(way))
		}
		at, _ := slices.BinarySearchFunc(b.snakes, s.ID, func(s figure, id int) int { return s.id - id })
		b.snakes = slices.Insert(b.snakes, at, figure{id: s.ID, player: s.Player, body: body})
	}
	if v := tick.View; v != nil {
		if m.view = image.Rect(v[0], v[1], v[2], v[3]); !m.view.In(image.Rect(0, 0, rules.MaxSide, rules.MaxSide)) {
			return errors.New("a view is off the board")
		}
		b.food = slices.DeleteFunc(b.food, func(p snake.Point) bool { return !image.Pt(p.X, p.Y).In(m.view) })
	}
	for _, p := range pointsOf(tick.Cleared) {
		b.clear(p)
	}
	b.food = append(b.food, pointsOf(tick.Food)...)
	return nil
}
