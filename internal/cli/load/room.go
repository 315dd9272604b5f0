package load

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"net/http"
	"net/url"
	"time"
)

const (
	roomSize = 8
	roomTick = 100 * time.Millisecond
	// On a board this large, rounds last, so that little time goes on the rests between them.
	roomSide          = 32
	usualRoundSeconds = 120
)

// table is a room's game. Its players all get the same ticks, so the first to get one applies it.
type table struct {
	schedule    *schedule
	round, turn int
	board       board
	// These are for a party that has connected again: its round, the latest snapshot's turn, and whether no match was running.
	rejoinedIn, rejoinedOn int
	idle                   bool
}

func (c *crowd) fillRoom(ctx context.Context, first, size int) {
	began := time.Now()
	var room location
	err := c.insist(ctx, func() (err error) {
		settings := fmt.Sprintf(`{"settings":{"tickMs":%d,"size":%d,"wins":20,"roundSeconds":%d}}`, roomTick.Milliseconds(), roomSide, cmp.Or(c.RoundSeconds, usualRoundSeconds))
		room, err = c.request(ctx, http.MethodPost, c.api+"/rooms", "", settings)
		return err
	})
	if err != nil {
		c.turnBack(size, err)
		return
	}
	t := &table{schedule: c.tally.newSchedule(roomTick)}
	var players []*player
	for number := first; number < first+size; number++ {
		m := &roomMind{table: t, owner: len(players) == 0}
		if m.owner && c.Tap != nil {
			m.tap = func(message []byte) { c.Tap(first/roomSize, message) }
		}
		p, err := c.join(ctx, c.api+"/rooms/"+url.PathEscape(room.Code), func() string { return room.Server }, number, began, m)
		if err != nil {
			c.turnBack(first+size-number, err) // the others would fare no better
			break
		}
		players = append(players, p)
	}
	if len(players) == 1 {
		players[0].send(`{"type":"bot","bot":"simple"}`)
	}
	if len(players) > 0 {
		players[0].send(`{"type":"start"}`)
	}
	c.play(ctx, players...)
}

type roomMind struct {
	table     *table
	owner     bool
	tap       func([]byte)
	id, round int
}

func (m *roomMind) show(message []byte) {
	if m.tap != nil {
		m.tap(message)
	}
}

func (m *roomMind) begin(_ *player, message []byte) error {
	m.show(message)
	var snapshot struct {
		You   int
		Board *struct{ Turn int }
		Phase struct{ Name string }
	}
	err := json.Unmarshal(message, &snapshot)
	t := m.table
	m.id, m.round, t.idle = snapshot.You, t.rejoinedIn, snapshot.Phase.Name == "lobby" || snapshot.Phase.Name == "over"
	if err != nil || snapshot.Board == nil {
		return err
	}
	t.rejoinedOn = snapshot.Board.Turn
	return t.deal(m.round, message)
}

func (m *roomMind) behind(turn int) bool {
	return m.round == m.table.rejoinedIn && turn <= m.table.rejoinedOn
}

func (m *roomMind) restart() { m.table.rejoinedIn, m.table.rejoinedOn = m.table.round+1, 0 }

func (m *roomMind) again() mind { return m }

func (m *roomMind) resume(p *player) {
	if m.table.idle {
		p.send(`{"type":"start"}`)
	} else {
		p.send(`{"type":"resume"}`) // a room that stayed where it was has paused, as all were away
	}
}

func (m *roomMind) hear(p *player, messageType string, message []byte) error {
	m.show(message)
	switch {
	case messageType == "board":
		m.round++
		return m.table.deal(m.round, message)
	case messageType == "phase" && m.owner:
		var news struct{ Phase struct{ Name string } }
		if err := json.Unmarshal(message, &news); err != nil || news.Phase.Name != "over" {
			return err
		}
		p.send(`{"type":"start"}`)
	}
	return nil
}

func (t *table) deal(round int, message []byte) error {
	if round <= t.round {
		return nil
	}
	var news struct {
		Board struct {
			Turn   int
			Food   [][2]int
			Snakes []struct {
				Out    *death
				Player int
				Body   [][2]int
			}
		}
	}
	err := json.Unmarshal(message, &news)
	t.round, t.turn, t.board.snakes, t.board.food = round, news.Board.Turn, nil, pointsOf(news.Board.Food)
	for _, s := range news.Board.Snakes {
		if s.Out != nil {
			t.board.snakes = append(t.board.snakes, figure{player: s.Player})
		} else if len(s.Body) > 0 {
			t.board.snakes = append(t.board.snakes, figure{player: s.Player, body: pointsOf(s.Body)})
		}
	}
	return err
}

func (m *roomMind) tick(p *player, turn int, message []byte) error {
	m.show(message)
	t := m.table
	t.schedule.note(p, m.round, turn)
	if turn == t.turn+1 && m.round == t.round {
		var tick struct {
			Moves string
			Food  [][2]int
			Out   []death
		}
		if err := json.Unmarshal(message, &tick); err != nil {
			return err
		}
		if err := t.board.move(tick.Moves, tick.Out); err != nil {
			return err
		}
		t.turn, t.board.food = turn, append(t.board.food, pointsOf(tick.Food)...)
		t.board.survey(image.Rect(0, 0, roomSide, roomSide))
	}
	t.board.steer(p, m.id)
	return nil
}
