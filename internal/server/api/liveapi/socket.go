package liveapi

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/socket"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/monitor"
)

// The routes of the sockets.
const (
	RoomSocketRoute  = "GET " + RoomsPath + "/{code}/socket"
	ArenaSocketRoute = "GET " + api.SnakePath + "/arena/socket"
)

func (s *API) serveRoomSocket(w http.ResponseWriter, r *http.Request) {
	if rm, problem := s.FindRoom(r.Context(), r.PathValue("code")); problem != nil {
		http.Error(w, problem.Detail, problem.Status)
	} else {
		s.serveSocket(w, r, string(rm.Mode()), true, rm.Join)
	}
}

func (s *API) serveSocket(w http.ResponseWriter, r *http.Request, place string, open bool, join func(live.Guest, live.Socket) live.Presence) {
	s.sockets.Add(1)
	defer s.sockets.Done()

	// Copies, so that a player does not keep the whole request alive.
	caller := guard.CallerOf(r.Context())
	guest := live.Guest{Token: strings.Clone(identity.GuestToken(w, r)), Name: strings.Clone(r.FormValue("name")), Host: caller.Host}
	guest.Color, _ = strconv.Atoi(r.FormValue("color")) // only a wish
	if r.FormValue("dressed") != "" {                   // which spares the database all who wear nothing
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		guest.Wear, _, _ = s.Store.HasProfile(ctx, guest.Token) // they can play without it
		cancel()
	}
	conn, err := socket.Accept(w, r)
	if err != nil {
		s.Monitor.NoteOtherOrigin(r)
		return
	}
	if s.Bans(r) {
		conn.TurnAway(moderation.Banned)
		return
	}
	release, err := caller.Hold(guard.Sockets, 1)
	if err != nil {
		conn.TurnAway(byeLimit(err))
		return
	}
	visit := s.Moderator.Expect(moderation.Arrival{Token: guest.Token, IP: caller.IP, Host: caller.Host, Place: place})
	c := &connection{Visit: visit, caller: caller, conn: conn, monitor: s.Monitor}
	guest.Policy, guest.ReturnOnly = c, !s.admission.enter() || !open
	s.sockets.Add(1)
	c.Presence = join(guest, conn)
	if admitted := visit.Begin(conn, c.Presence); !admitted && guest.ReturnOnly {
		caller.NoteFull("players")
	}
	conn.Serve(c, func() {
		visit.End()
		release()
		s.admission.leave()
		s.sockets.Done()
	})
}

func byeLimit(err error) live.Goodbye {
	text := err.Error()
	return live.Goodbye{Code: "limit", Message: strings.ToUpper(text[:1]) + text[1:] + ".", Fault: true}
}

// connection puts one player under their address's limits and the host's rules. It is their
// socket's [live.Receiver], and their game's [live.Policy].
type connection struct {
	live.Presence
	*moderation.Visit
	caller  *guard.Caller
	conn    *socket.Conn
	monitor *monitor.Monitor
}

func (c *connection) Receive(message []byte) {
	if err := c.caller.Take(guard.Messages, 1); err != nil {
		c.conn.Close(byeLimit(err))
	} else if bug := panics.Run(func() { c.Presence.Receive(message) }); bug != nil {
		c.monitor.Panicked(bug)
		c.conn.Close(live.Crashed)
	}
}

func (c *connection) AllowChat(text string) error {
	if err := c.caller.Take(guard.Chat, 1); err != nil {
		return err
	}
	return c.Visit.AllowChat(text)
}

func (c *connection) AllowBotCall() error { return c.caller.Take(guard.BotCalls, 1) }

func (c *connection) HoldBots(cost int) (func(), error) { return c.caller.Hold(guard.Bots, cost) }

func (s *API) serveArenaSocket(w http.ResponseWriter, r *http.Request) {
	wish := wishOf(r)
	s.serveSocket(w, r, "arena", s.takesArenaPlayers(), func(guest live.Guest, socket live.Socket) live.Presence {
		return s.arenas.Join(guest, wish, socket)
	})
}

// Bans reports whether the host has shut a request's sender out.
func (s *API) Bans(r *http.Request) bool {
	caller := guard.CallerOf(r.Context())
	return !caller.Host && s.Moderator.Bans(identity.KnownGuest(r), caller.IP)
}
