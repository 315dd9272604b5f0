package bots

import (
	"cmp"
	"context"
	"crypto/subtle"
	"strings"
	"sync"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// barredReason is why a bot is failing when Coil itself will not dial it.
const barredReason = "its network is not allowed; the host can allow it on the league's page"

// HashOfCode forgives what goes wrong when an invite code is copied from a blackboard. It returns "" for none.
func HashOfCode(code string) string {
	if code = strings.ToLower(strings.TrimSpace(code)); code == "" {
		return ""
	}
	return model.HashOf(code)
}

func admit(p leaguedb.Policy, caller model.Caller, inviteHash string) error {
	switch {
	case caller.Host || p.Entry == model.EntryOpen:
	case p.Entry == model.EntryClosed:
		return model.Refuse(model.Forbidden, "entry is closed; only the host may enter a bot")
	case inviteHash == "":
		return model.Refuse(model.Forbidden, "entry needs an invite code; ask the host for it")
	case subtle.ConstantTimeCompare([]byte(inviteHash), []byte(p.InviteHash)) != 1:
		return model.Refuse(model.Forbidden, "the invite code is wrong")
	}
	return nil
}

// Overview describes the league.
func (r *Registry) Overview(ctx context.Context, caller model.Caller) (model.Overview, error) {
	p, err := r.db.Read.Policy.Get(ctx)
	if err != nil {
		return model.Overview{}, err
	}
	o := model.Overview{Entry: p.Entry, Workshop: p.Workshop, Host: caller.Host}
	if caller.Host {
		o.Networks = strings.Fields(p.Networks)
		barred, err := r.db.Read.Bots.FailingBecause(ctx, barredReason)
		if err != nil {
			return o, err
		}
		for _, b := range barred {
			o.Barred = append(o.Barred, b.Badge)
		}
	}
	o.Queued, o.Running, _, err = r.db.Read.Fixtures.Count(ctx, "")
	return o, err
}

// ChangePolicy is for the host.
func (r *Registry) ChangePolicy(ctx context.Context, caller model.Caller, change model.PolicyChange) error {
	var p leaguedb.Policy
	err := r.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) (err error) {
		if p, err = tx.Policy.Get(ctx); err != nil {
			return err
		}
		model.Assign(&p.Entry, change.Entry)
		if change.InviteCode != nil {
			p.InviteHash = cmp.Or(HashOfCode(*change.InviteCode), p.InviteHash)
		}
		if model.Assign(&p.Workshop, change.Workshop); change.Workshop != nil {
			if err := r.applyWorkshop(ctx, tx, p.Workshop); err != nil {
				return err
			}
		}
		if p.Entry == model.EntryInvite && p.InviteHash == "" {
			return model.Refuse(model.Invalid, "entry by invitation needs an invite code")
		}
		if change.Networks != nil {
			ranges, err := outbound.ParseRanges(*change.Networks)
			if err != nil {
				return model.AsInvalid(err)
			}
			p.Networks = ranges.String()
		}
		return tx.Policy.Save(ctx, p)
	})
	if err != nil || change.Networks == nil {
		return err
	}
	return r.applyNetworks(ctx, p.Networks)
}

// applyNetworks bars the guests' bots that the allowed networks leave out, and lets the others back.
func (r *Registry) applyNetworks(ctx context.Context, networks string) error {
	bots, err := r.db.Read.Bots.Entered(ctx)
	if err != nil {
		return err
	}
	barred := make([]bool, len(bots))
	var lookingUp sync.WaitGroup
	for i, row := range bots {
		if b, err := players.Parse(row.Address, players.Options{}); err == nil && !row.ByHost {
			lookingUp.Go(func() { barred[i] = IsBarred(ctx, networks, b) })
		}
	}
	lookingUp.Wait()
	return r.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) (err error) {
		for i := 0; i < len(bots) && err == nil; i++ {
			if barred[i] {
				err = r.Bar(ctx, tx, bots[i].ID, bots[i].Address)
			} else if bots[i].Reason == barredReason {
				err = tx.Bots.ClearFailures(ctx, bots[i].ID)
			}
		}
		return err
	})
}

// Bar takes a bot off the ladders until a trial can reach it again.
func (r *Registry) Bar(ctx context.Context, tx leaguedb.Tables, bot int64, address string) error {
	reason := barredReason
	if LanguageOf(address) != "" {
		reason = model.ClosedReason
	}
	return tx.Bots.AddFailure(ctx, bot, address, r.failure(failuresToPause, reason))
}
