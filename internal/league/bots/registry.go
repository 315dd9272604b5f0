// Package bots is the league's register of bots: who may enter one, who owns it, how it is
// reached and whether it answers. It plans no game.
package bots

import (
	"cmp"
	"context"
	"crypto/rand"
	"runtime"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const (
	maxBots, botsForEachPerson = 1000, 5
	usualMaxGames              = 2
)

// Registry is safe for use by many goroutines.
type Registry struct {
	db     *leaguedb.DB
	dialer *Dialer
	// trialPause is the least time between trials of a bot that is failing.
	trialPause time.Duration
	trials     *sandbox.Pool
	// RelayAt, unless nil, says where to listen for other processes' questions to connected bots.
	RelayAt func(context.Context) (string, error)
}

// NewRegistry takes the least time between trials of a bot that is failing.
func NewRegistry(db *leaguedb.DB, dialer *Dialer, trialPause time.Duration) *Registry {
	return &Registry{db: db, dialer: dialer, trialPause: trialPause, trials: sandbox.NewPool(2 * runtime.GOMAXPROCS(0))}
}

// Enter tries a bot, and if that answers puts it on every ladder. The token is its owner's
// secret, which cannot be had again.
func (r *Registry) Enter(ctx context.Context, caller model.Caller, entry model.NewBot) (_ model.Bot, token string, err error) {
	return r.enter(ctx, caller, entry, r.mustPassTrial)
}

type trier func(ctx context.Context, caller model.Caller, address string) (model.Trial, error)

func (r *Registry) enter(ctx context.Context, caller model.Caller, entry model.NewBot, try trier) (_ model.Bot, token string, err error) {
	policy, err := r.db.Read.Policy.Get(ctx)
	switch hasURL := strings.TrimSpace(entry.URL) != ""; {
	case err != nil:
	case hasURL == (entry.Source != ""):
		err = model.Refuse(model.Invalid, "a bot needs either a url, or a language and a source")
	case hasURL:
		err = admit(policy, caller, HashOfCode(entry.InviteCode))
	default:
		err = AdmitProgram(policy, caller, HashOfCode(entry.InviteCode))
	}
	if err != nil {
		return model.Bot{}, "", err
	}
	return r.enterAdmitted(ctx, caller, entry, try)
}

// enterAdmitted needs try only for an entry with a URL.
func (r *Registry) enterAdmitted(ctx context.Context, caller model.Caller, entry model.NewBot, try trier) (_ model.Bot, token string, err error) {
	b, program := leaguedb.Bot{ByHost: caller.Host}, sandbox.Program{Language: entry.Language, Source: entry.Source}
	b.Address, b.MaxGames = strings.TrimSpace(entry.URL), cmp.Or(entry.MaxGames, usualMaxGames)
	switch b.Name, err = freeName(ctx, r.db.Read, entry.Name, 0); {
	case err != nil:
	case b.Address != "":
		b.Trial, err = try(ctx, caller, b.Address)
	default:
		program, b.Trial, err = r.mustRun(ctx, caller, program)
		b.Address = addressOf(program)
	}
	if err != nil {
		return model.Bot{}, "", err
	}
	token = rand.Text()
	b.TokenHash, b.Status = model.HashOf(token), model.BotActive
	err = r.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		guest, err := checkRoom(ctx, tx, caller)
		if err == nil { // somebody may have taken the name during the trial
			_, err = freeName(ctx, tx, b.Name, 0)
		}
		if err == nil {
			err = tx.Bots.Insert(ctx, &b, nameKey(b.Name), guest)
		}
		if err == nil && program.Source != "" {
			err = tx.Bots.SetSource(ctx, b.ID, program.Source)
		}
		if err != nil {
			return err
		}
		return tx.Ratings.JoinEveryLadder(ctx, b.ID)
	})
	return seenBy(model.Caller{Token: token}, &b), token, err
}

// checkRoom returns what a caller's bots are counted under, which is empty for one who has no limits.
func checkRoom(ctx context.Context, tx leaguedb.Tables, caller model.Caller) (guest string, err error) {
	if caller.Address != "" {
		guest = model.HashOf(caller.Address)
	}
	switch all, own, err := tx.Bots.Count(ctx, guest); {
	case guest != "" && own >= caller.Share(botsForEachPerson, maxBots):
		return "", model.Refuse(model.TooMany, "%d bots from your network have been entered already; remove one first", own)
	case all >= maxBots:
		return "", model.Refuse(model.Conflict, "the league is full: it has %d bots", all)
	default:
		return guest, err
	}
}

// seenBy is the only way out for a bot's address.
func seenBy(caller model.Caller, b *leaguedb.Bot) model.Bot {
	seen := model.Bot{Badge: b.Badge, Author: b.Trial.Author, Reason: b.Reason, MaxGames: b.MaxGames, EnteredAt: b.EnteredAt}
	if mustOwn(caller, b) == nil && !b.Yardstick {
		seen.URL, seen.Trial, seen.LastFault = shownAddress(b), &b.Trial, b.LastFault
		seen.Language = LanguageOf(b.Address)
	}
	return seen
}

// Get describes a bot, even one that has been removed.
func (r *Registry) Get(ctx context.Context, caller model.Caller, id int64) (model.Bot, error) {
	b, err := r.db.Read.Bots.Get(ctx, id)
	if err != nil {
		return model.Bot{}, err
	}
	seen := seenBy(caller, b)
	if seen.Language != "" {
		if seen.Source, err = r.db.Read.Bots.Source(ctx, id); err != nil {
			return model.Bot{}, err
		}
	}
	seen.Ladders, err = r.db.Read.Ratings.LaddersOf(ctx, id)
	return seen, err
}

// List lists the bots in the order of their entry.
func (r *Registry) List(ctx context.Context, caller model.Caller, paging model.Paging) (model.Page[model.Bot], error) {
	rows, err := r.db.Read.Bots.List(ctx, paging.From, paging.Limit+1)
	bots := make([]model.Bot, len(rows))
	for i := range rows {
		bots[i] = seenBy(caller, &rows[i])
	}
	return model.PageOf(bots, paging.Limit, func(b model.Bot) int64 { return b.ID }), err
}

// Games lists a bot's games, the latest first.
func (r *Registry) Games(ctx context.Context, bot int64, filter model.GameFilter, paging model.Paging) (model.Page[model.Played], error) {
	if _, err := r.db.Read.Bots.Get(ctx, bot); err != nil {
		return model.Page[model.Played]{}, err
	}
	return r.db.Read.Results.OfBot(ctx, bot, filter, paging)
}
