package bots

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// An entered program's address has its language and a hash, so that it changes with the source.
const programPrefix = "source:"

func addressOf(p sandbox.Program) string {
	return fmt.Sprintf("%s%s:%.8s", programPrefix, p.Language, model.HashOf(p.Source))
}

// LanguageOf returns the language of the program at an address, or "" if that is no program's.
func LanguageOf(address string) sandbox.Language {
	rest, ok := strings.CutPrefix(address, programPrefix)
	if language, _, _ := strings.Cut(rest, ":"); ok {
		return sandbox.Language(language)
	}
	return ""
}

// AdmitProgram refuses a caller who may not run code. The hash is that of the invite code that they gave.
func AdmitProgram(p leaguedb.Policy, caller model.Caller, inviteHash string) error {
	if !caller.Host && !p.Workshop {
		return model.Refuse(model.Forbidden, model.ClosedReason)
	}
	return admit(p, caller, inviteHash)
}

// mayChangeProgram asks for no invite code: a bot's owner has been let in.
func (r *Registry) mayChangeProgram(ctx context.Context, caller model.Caller) error {
	policy, err := r.db.Read.Policy.Get(ctx)
	return cmp.Or(err, AdmitProgram(policy, caller, policy.InviteHash))
}

// retryProgram fails a guest's while the workshop is closed.
func (r *Registry) retryProgram(ctx context.Context, b *leaguedb.Bot) (model.Trial, error) {
	policy, err := r.db.Read.Policy.Get(ctx)
	if err != nil || !b.ByHost && !policy.Workshop {
		return model.Trial{At: time.Now().UTC().Truncate(time.Millisecond), Problem: model.ClosedReason}, err
	}
	program, err := r.Program(ctx, b)
	if err != nil {
		return model.Trial{}, err
	}
	return r.tryProgram(ctx, model.Caller{}, program)
}

// MaxChildren is how many entered programs a process runs in games at once. It is enough for the largest game.
func MaxChildren() int { return max(8*runtime.GOMAXPROCS(0), 16) }

// Program returns a bot's program as a player for one game. Close it.
func (r *Registry) Program(ctx context.Context, b *leaguedb.Bot) (*sandbox.Bot, error) {
	source, err := r.db.Read.Bots.Source(ctx, b.ID)
	return sandbox.New(sandbox.Program{Language: LanguageOf(b.Address), Source: source}), err
}

// tryProgram gives a program the opening of a duel.
func (r *Registry) tryProgram(ctx context.Context, caller model.Caller, program *sandbox.Bot) (model.Trial, error) {
	release, err := r.trials.Take(ctx, sandbox.User{Address: caller.Address, Person: caller.Guest}, 1)
	if err != nil {
		return model.Trial{}, err
	}
	defer release()
	defer program.Close()
	var failure *sandbox.Failure
	program.Trace = func(c sandbox.Call) { failure = cmp.Or(failure, c.Failure) }
	trial, _, err := r.tryPlayer(ctx, players.Enter(program))
	if failure != nil {
		trial.Problem = failure.Error()
	}
	return trial, err
}

// mustRun returns a program as it is stored, and its trial, if it passes that.
func (r *Registry) mustRun(ctx context.Context, caller model.Caller, p sandbox.Program) (sandbox.Program, model.Trial, error) {
	p, err := p.Clean()
	if err = cmp.Or(err, p.Language.Check()); err != nil {
		return p, model.Trial{}, model.AsInvalid(err)
	}
	trial, err := r.tryProgram(ctx, caller, sandbox.New(p))
	return p, trial, cmp.Or(err, refusalOf(trial))
}

// EnterProgram enters a program for a caller who has been admitted, or with an ID gives that bot
// the program in place of what it had. The token is set for a new bot.
func (r *Registry) EnterProgram(ctx context.Context, caller model.Caller, id int64, name string, p sandbox.Program) (_ model.Bot, token string, err error) {
	if id == 0 {
		return r.enterAdmitted(ctx, caller, model.NewBot{Name: name, Language: p.Language, Source: p.Source}, nil)
	}
	p, trial, err := r.mustRun(ctx, caller, p)
	if err != nil {
		return model.Bot{}, "", err
	}
	var seen model.Bot
	err = r.edit(ctx, model.Caller{Host: true}, id, func(ctx context.Context, tx leaguedb.Tables, b *leaguedb.Bot) error {
		b.Address, b.ByHost, b.LastFault = addressOf(p), caller.Host, ""
		seen = seenBy(caller, b)
		return cmp.Or(tx.Bots.Save(ctx, b, nameKey(b.Name), b.Paused), tx.Bots.SetSource(ctx, id, p.Source), tx.Bots.SaveTrial(ctx, b, trial))
	})
	return seen, "", err
}

// applyWorkshop stops guests' programs, or lets them back.
func (r *Registry) applyWorkshop(ctx context.Context, tx leaguedb.Tables, open bool) error {
	all, err := tx.Bots.Entered(ctx)
	for _, b := range all {
		switch {
		case err != nil || b.ByHost || LanguageOf(b.Address) == "":
		case !open:
			err = r.Bar(ctx, tx, b.ID, b.Address)
		case b.Reason == model.ClosedReason:
			err = tx.Bots.ClearFailures(ctx, b.ID)
		}
	}
	return err
}
