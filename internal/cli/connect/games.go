package connect

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/players/fault"
)

// games answers the questions of one connection.
type games struct {
	*Client
	socket   *websocket.Conn
	welcomed bool // so that a game is no trial
	latest   map[seat]*playing
	running  sync.WaitGroup
}

type seat struct{ game, snake string }

type playing struct {
	done   chan struct{} // of its latest question
	faults fault.Counts
	trial  bool
}

// answer does not wait. Games go on side by side, and each one's questions in their order.
func (g *games) answer(ctx context.Context, m *message) {
	if m.Type == "info" {
		g.running.Go(func() {
			g.send(ctx, struct {
				ID int `json:"id"`
				battlesnake.Info
			}{m.ID, g.Info})
		})
		return
	}
	if m.Type != "start" && m.Type != "move" && m.Type != "end" {
		return
	}
	key := seat{m.Request.Game.ID, m.Request.You.ID}
	played := g.latest[key]
	if played == nil {
		played = &playing{trial: !g.welcomed}
	}
	if g.latest[key] = played; m.Type == "end" {
		delete(g.latest, key)
	}
	before, done := played.done, make(chan struct{})
	played.done = done
	g.running.Go(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		if ctx.Err() == nil {
			g.send(ctx, g.ask(ctx, m, played))
		}
	})
}

func (g *games) send(ctx context.Context, answer any) {
	_ = wsjson.Write(ctx, g.socket, answer) // reading notices a broken socket
}

type reply struct {
	ID    int    `json:"id"`
	Move  string `json:"move,omitempty"`
	Shout string `json:"shout,omitempty"`
	Error string `json:"error,omitempty"`
}

func (g *games) ask(ctx context.Context, m *message, played *playing) reply {
	switch m.Type {
	case "start":
		g.Bot.Begin(ctx, m.Request)
		return reply{ID: m.ID}
	case "end":
		if g.Bot.Finish(ctx, m.Request); !played.trial {
			terminal.Say(g.Out, "%s on turn %d: %s/watch/%s", outcome(&m.Request), m.Request.Turn, g.Target.origin, url.PathEscape(m.Request.Game.ID))
		}
		return reply{ID: m.ID}
	}
	move, about := g.Bot.Ask(ctx, m.Request)
	if about.Fault != nil && !g.reloader.check(ctx) {
		return reply{} // which is never sent: the connection has been closed
	}
	newFault := played.faults.Add(about.Fault)
	if newFault || g.Verbose {
		for line := range strings.Lines(about.Printed) {
			terminal.Say(g.Log, "Turn %d: %s | %s", m.Request.Turn, g.Name, strings.TrimRight(line, "\r\n"))
		}
	}
	if newFault {
		terminal.Say(g.Log, "Turn %d: %s %s.", m.Request.Turn, g.Name, about.Fault.Message)
	}
	if about.Fault != nil {
		return reply{ID: m.ID, Error: about.Fault.Message}
	}
	return reply{ID: m.ID, Move: battlesnake.MoveName(move), Shout: about.Shout}
}

// outcome reads a game's last request, which has only the snakes that are left.
func outcome(r *battlesnake.Request) string {
	switch left := r.Board.Snakes; {
	case len(left) == 0:
		return "No snake was left"
	case !slices.ContainsFunc(left, func(s battlesnake.Snake) bool { return s.ID == r.You.ID }):
		return "Lost to " + left[0].Name
	case len(left) == 1:
		return "Won"
	}
	return "Still alive at the end"
}
