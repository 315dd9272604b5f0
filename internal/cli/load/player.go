package load

import (
	"bytes"
	"context"
	crypto "crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/snake"
)

const (
	// A browser pings this often, to show the time that takes.
	pingInterval = 2 * time.Second
	// After this many with no message, it takes its connection for dead.
	silentPings = 4
	// It waits this long to be told where its game is, and then asks again.
	lookupPatience = 5 * time.Second
	// Keys come at any time up to this long after the tick that called for them.
	longestReaction = 50 * time.Millisecond
)

// mind follows a game for one player, and answers it.
type mind interface {
	// begin takes the snapshot.
	begin(p *player, snapshot []byte) error
	tick(p *player, turn int, message []byte) error
	hear(p *player, messageType string, message []byte) error
	// behind reports whether others of the party have had a later snapshot than this turn.
	behind(turn int) bool

	// After a lost connection, the party's first is restarted, all begin again, and the first resumes.
	restart()
	again() mind
	resume(p *player)
}

// guest is who a player is, through all their connections.
type guest struct {
	number int
	token  string
	// place is the URL of their room, or of the arena.
	place string
}

// player is one connection. Its fields belong to the goroutine that reads it.
type player struct {
	guest
	crowd  *crowd
	conn   *websocket.Conn
	mind   mind
	stay   func() bool // calls off leaving
	buffer bytes.Buffer
	counts counts
	// arrived is when the latest message did.
	arrived time.Time
	// silence counts the pings since it began to wait for a message, from 1. It is 0 while it does not.
	silence atomic.Int32
}

// join connects a player, who leaves when ctx ends. locate gives the name of their server.
func (c *crowd) join(ctx context.Context, place string, locate func() string, number int, began time.Time, m mind) (p *player, err error) {
	who := guest{number: number, token: crypto.Text(), place: place}
	err = c.insist(ctx, func() (err error) {
		p, err = c.connectTo(ctx, who, locate(), m)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.tally.admit(time.Since(began))
	p.stayUntil(ctx)
	return p, nil
}

func (p *player) stayUntil(ctx context.Context) {
	p.stay = context.AfterFunc(ctx, p.leave)
	time.AfterFunc(rand.N(pingInterval), p.keepPinging)
}

// play returns once a party has had its first tick, and follows their game until all are out. They get
// the same ticks, so one goroutine reads for each in turn, which halves what a crowd costs.
func (c *crowd) play(ctx context.Context, party ...*player) {
	followTick := func() {
		for i := 0; i < len(party); i++ {
			switch err := party[i].followTick(); {
			case err == nil:
			case ctx.Err() == nil && (errors.Is(err, errMoved) || errors.Is(err, errBroken)):
				party = c.rejoin(ctx, party, err)
				return
			default:
				if party[i].end(); ctx.Err() == nil {
					c.tally.lose(1, err)
				}
				party = slices.Delete(party, i, i+1)
				i--
			}
		}
	}
	var alarms []*time.Timer
	for _, p := range party {
		alarms = append(alarms, time.AfterFunc(patience, p.hangUp))
	}
	followTick()
	for _, alarm := range alarms {
		alarm.Stop()
	}
	c.playing.Go(func() {
		for len(party) > 0 {
			followTick()
		}
	})
}

func (p *player) end() {
	p.stay()
	p.crowd.tally.add(p.counts)
	p.hangUp()
}

func (p *player) hangUp() { _ = p.conn.CloseNow() }

// connect asks where the game is now.
func (c *crowd) connect(ctx context.Context, who guest, m mind) (*player, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupPatience)
	defer cancel()
	found, err := c.request(ctx, http.MethodGet, who.place, who.token, "")
	if err != nil {
		return nil, err
	}
	return c.connectTo(ctx, who, found.Server, m)
}

func (c *crowd) connectTo(ctx context.Context, who guest, server string, m mind) (*player, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	link := fmt.Sprintf("%s/socket?name=Load+%d&color=%d", who.place, who.number+1, who.number%16)
	if server != "" {
		link += "&server=" + url.QueryEscape(server)
	}
	//nolint:bodyclose // Dial closes it
	conn, response, err := websocket.Dial(ctx, link, &websocket.DialOptions{HTTPClient: c.http, HTTPHeader: http.Header{"Cookie": {guestCookie + who.token}}})
	if response != nil && response.StatusCode != http.StatusSwitchingProtocols {
		return nil, c.unexpected(response)
	} else if err != nil {
		return nil, c.unreachable(err)
	}
	conn.SetReadLimit(1 << 20)
	p := &player{guest: who, crowd: c, conn: conn, mind: m}
	snapshot, err := p.read(ctx)
	if err == nil {
		err = m.begin(p, snapshot)
	}
	if err != nil {
		_ = conn.CloseNow()
		return nil, err
	}
	return p, nil
}

// read returns a message that is valid until the next call, or a goodbye as an error.
func (p *player) read(ctx context.Context) ([]byte, error) {
	p.silence.Store(1)
	_, reader, err := p.conn.Reader(ctx)
	p.silence.Store(0)
	if p.buffer.Reset(); err == nil {
		_, err = p.buffer.ReadFrom(reader)
	}
	if err != nil {
		return nil, errBroken
	}
	message := p.buffer.Bytes()
	if p.arrived = time.Now(); p.crowd.measuring.Load() {
		p.counts.bytes += len(message) + frameBytes(len(message))
	}
	if !bytes.HasPrefix(message, []byte(`{"type":"bye"`)) {
		return message, nil
	}
	var bye struct {
		Code  string
		Moved bool
	}
	switch _ = json.Unmarshal(message, &bye); {
	case bye.Moved:
		return nil, errMoved
	case bye.Code == "busy":
		return nil, errBusy
	case bye.Code == "limit":
		return nil, errLimited
	}
	return nil, fmt.Errorf("the server said goodbye (%.20s)", bye.Code)
}

var errBroken = errors.New("the connection broke")

func frameBytes(payload int) int {
	if payload < 126 {
		return 2
	}
	return 4
}

// followTick reads up to the next tick. It tells messages apart by their first field, which
// spares a crowd most of its parsing.
func (p *player) followTick() error {
	for {
		message, err := p.read(context.Background())
		if err != nil {
			return err
		}
		rest, isTick := bytes.CutPrefix(message, []byte(`{"turn":`))
		if isTick {
			err = p.mind.tick(p, leadingNumber(rest), message)
		} else {
			messageType, _, _ := bytes.Cut(bytes.TrimPrefix(message, []byte(`{"type":"`)), []byte(`"`))
			err = p.mind.hear(p, string(messageType), message)
		}
		if err != nil {
			return fmt.Errorf("a message did not fit the protocol: %w", err)
		} else if isTick && !p.mind.behind(leadingNumber(rest)) {
			return nil
		}
	}
}

func leadingNumber(text []byte) (number int) {
	for ; len(text) > 0 && '0' <= text[0] && text[0] <= '9'; text = text[1:] {
		number = number*10 + int(text[0]-'0')
	}
	return number
}

// send reports whether the connection is still open. It leaves a failure to the next read.
func (p *player) send(message string) bool {
	return p.conn.Write(context.Background(), websocket.MessageText, []byte(message)) == nil
}

func (p *player) press(move snake.Move) {
	if p.crowd.measuring.Load() {
		p.counts.keys++
	}
	time.AfterFunc(rand.N(longestReaction)-time.Since(p.arrived), func() { p.send(`{"type":"steer","dir":"` + move.String()[:1] + `"}`) })
}

func (p *player) keepPinging() {
	if p.silence.Load() > 0 && p.silence.Add(1) > silentPings {
		p.hangUp()
	} else if p.send(`{"type":"ping"}`) {
		time.AfterFunc(pingInterval, p.keepPinging)
	}
}

// leave frees the player's place at once. The server's goodbye then ends play.
func (p *player) leave() {
	time.AfterFunc(5*time.Second, p.hangUp)
	p.send(`{"type":"leave"}`)
}
