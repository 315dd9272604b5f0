package bots

import (
	"context"
	"errors"
	"fmt"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/tunnel"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// shownAddress keeps a tunnel's key to the league itself.
func shownAddress(b *leaguedb.Bot) string {
	if tunnel.IsAddress(b.Address) {
		return "coil connect"
	}
	if language := LanguageOf(b.Address); language != "" {
		return string(language) + " code"
	}
	return b.Address
}

// Connection is a bot that plays over a socket of its own.
type Connection struct {
	model.Bot
	// Token is set if it has just been entered.
	Token   string
	address string
}

// Connect enters the bot at the end of a tunnel, or with an ID gives that bot the tunnel in place of its address.
func (r *Registry) Connect(ctx context.Context, caller model.Caller, id int64, entry model.NewBot, conn *tunnel.Conn) (c Connection, err error) {
	if r.RelayAt != nil {
		at, err := r.RelayAt(ctx)
		if err == nil {
			err = r.dialer.Tunnels.Relay(ctx, at)
		}
		if err != nil {
			return c, fmt.Errorf("opening the relay for workers: %w", err)
		}
	}
	c.address = r.dialer.Tunnels.Add(conn)
	if entry.URL = c.address; id == 0 {
		c.Bot, c.Token, err = r.enter(ctx, caller, entry, r.mustAnswer)
		return c, err
	}
	var earlier string
	err = r.edit(ctx, caller, id, func(ctx context.Context, tx leaguedb.Tables, b *leaguedb.Bot) error {
		earlier, b.Address, b.ByHost = b.Address, c.address, false
		c.Bot = seenBy(caller, b)
		return errors.Join(tx.Bots.Save(ctx, b, nameKey(b.Name), b.Paused), tx.Bots.SetSource(ctx, id, ""), tx.Bots.ClearFailures(ctx, id))
	})
	if refusal, ok := errors.AsType[*model.Refusal](err); ok && refusal.Kind != model.Busy {
		// The number may be another bot's by now, if the league has started afresh.
		return c, model.Refuse(model.NotFound, "there is no bot %d with that token", id)
	} else if err != nil {
		return c, err
	}
	if old := r.dialer.Tunnels.Find(earlier); old != nil {
		old.Close(tunnel.Bye{Code: "replaced", Message: "The same bot has connected from somewhere else."})
	}
	return c, r.Try(ctx, caller, id) // for its look, and so that nobody is told that it is down
}

// Disconnect pauses a bot, unless it has another connection by now.
func (r *Registry) Disconnect(ctx context.Context, c Connection) error {
	return r.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error { return r.NoteAway(ctx, tx, c.ID, c.address) })
}

// Uses reports whether a bot is still played over a connection. It is true while that cannot be read.
func (r *Registry) Uses(ctx context.Context, c Connection) bool {
	b, err := r.db.Read.Bots.Get(ctx, c.ID)
	return err != nil || b.Address == c.address
}

// NoteAway takes a connected bot off the ladders until it connects again, or a trial reaches it.
func (r *Registry) NoteAway(ctx context.Context, tx leaguedb.Tables, bot int64, address string) error {
	return tx.Bots.AddFailure(ctx, bot, address, r.failure(failuresToPause, model.AwayReason))
}
