package bots

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/server/secret"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// mustOwn also refuses a bot that is gone.
func mustOwn(caller model.Caller, b *leaguedb.Bot) error {
	switch {
	case b.Status == model.BotRemoved:
		return model.Refuse(model.NotFound, "%s has been removed", b.Name)
	case !caller.Host && !model.MatchesHash(caller.Token, b.TokenHash) && (caller.Guest == "" || b.Owner != secret.Fingerprint(caller.Guest)):
		return model.Refuse(model.Forbidden, "only the owner of %s or the host may do that; use the bot's secret link", b.Name)
	}
	return nil
}

// Owned returns a bot if the caller is its owner or the host.
func Owned(ctx context.Context, db leaguedb.Tables, caller model.Caller, id int64) (*leaguedb.Bot, error) {
	b, err := db.Bots.Get(ctx, id)
	if err == nil {
		err = mustOwn(caller, b)
	}
	return b, err
}

// edit refuses a yardstick, which belongs to the ladders.
func (r *Registry) edit(ctx context.Context, caller model.Caller, id int64, work func(context.Context, leaguedb.Tables, *leaguedb.Bot) error) error {
	return r.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		switch b, err := Owned(ctx, tx, caller, id); {
		case err != nil:
			return err
		case b.Yardstick:
			return model.Refuse(model.Conflict, "%s is a yardstick; change the yardsticks of its ladders instead", b.Name)
		default:
			return work(ctx, tx, b)
		}
	})
}

// Change changes all that is asked, or nothing.
func (r *Registry) Change(ctx context.Context, caller model.Caller, id int64, change model.BotChange) error {
	before, err := Owned(ctx, r.db.Read, caller, id)
	if err != nil {
		return err
	}
	var trial model.Trial
	address := strings.TrimSpace(*cmp.Or(change.URL, &before.Address))
	moved := address != before.Address && address != shownAddress(before)
	var program sandbox.Program
	switch {
	case change.Source == nil && change.Language != nil || change.Source != nil && moved:
		err = model.Refuse(model.Invalid, "give either a url, or a source with or without its language")
	case change.Source != nil:
		program = sandbox.Program{Language: *cmp.Or(change.Language, new(LanguageOf(before.Address))), Source: *change.Source}
		if err = r.mayChangeProgram(ctx, caller); err == nil {
			program, trial, err = r.mustRun(ctx, caller, program)
		}
		address, moved = addressOf(program), true
	case moved:
		trial, err = r.mustPassTrial(ctx, caller, address)
	}
	if err != nil {
		return err
	}
	return r.edit(ctx, caller, id, func(ctx context.Context, tx leaguedb.Tables, b *leaguedb.Bot) (err error) {
		if change.Name != nil {
			if b.Name, err = freeName(ctx, tx, *change.Name, id); err != nil {
				return err
			}
		}
		model.Assign(&b.MaxGames, change.MaxGames)
		if moved {
			// The host's leave was for the old address.
			b.Address, b.ByHost, b.LastFault = address, caller.Host, ""
		}
		err = tx.Bots.Save(ctx, b, nameKey(b.Name), *cmp.Or(change.Paused, &b.Paused))
		if err == nil && moved {
			err = cmp.Or(tx.Bots.SetSource(ctx, id, program.Source), tx.Bots.SaveTrial(ctx, b, trial))
		}
		return err
	})
}

// Remove forgets a bot's address and secret, and frees its name. Its results stay.
func (r *Registry) Remove(ctx context.Context, caller model.Caller, id int64) error {
	return r.edit(ctx, caller, id, func(ctx context.Context, tx leaguedb.Tables, _ *leaguedb.Bot) error { return tx.Bots.Remove(ctx, id) })
}

// Claim puts a bot in its owner's profile.
func (r *Registry) Claim(ctx context.Context, caller model.Caller, id int64) error {
	if caller.Guest == "" {
		return model.Refuse(model.Invalid, "a profile is known by the guest's cookie, and none was sent")
	}
	return r.edit(ctx, caller, id, func(ctx context.Context, tx leaguedb.Tables, _ *leaguedb.Bot) error {
		return tx.Bots.SetOwner(ctx, id, caller.Guest)
	})
}

// Release takes a bot out of any profile. Its secret still works.
func (r *Registry) Release(ctx context.Context, caller model.Caller, id int64) error {
	return r.edit(ctx, caller, id, func(ctx context.Context, tx leaguedb.Tables, b *leaguedb.Bot) error {
		return tx.Bots.SetToken(ctx, id, b.TokenHash)
	})
}

// RenewToken gives a bot a new secret, for when the old one is lost or has got out.
func (r *Registry) RenewToken(ctx context.Context, caller model.Caller, id int64) (token string, err error) {
	token = rand.Text()
	return token, r.edit(ctx, caller, id, func(ctx context.Context, tx leaguedb.Tables, _ *leaguedb.Bot) error {
		return tx.Bots.SetToken(ctx, id, model.HashOf(token))
	})
}
