package bots

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/players/tunnel"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

var hexColor = regexp.MustCompile(`^#([[:xdigit:]]{3}){1,2}$`)

func trialOfLook(p *players.Entrant) model.Trial {
	return model.Trial{
		At: time.Now().UTC().Truncate(time.Millisecond), Author: p.Author,
		Color: hexColor.FindString(p.Look.Color), Head: p.Look.Head, Tail: p.Look.Tail,
	}
}

// Dress gives a player an entered bot's name, and the look from its latest trial.
func Dress(p *players.Entrant, b *leaguedb.Bot) {
	p.Name, p.Author = b.Name, b.Trial.Author
	p.Look = battlesnake.Customizations{Color: b.Trial.Color, Head: b.Trial.Head, Tail: b.Trial.Tail}
}

// try gives a bot the opening of a duel, with as long to answer as any ladder would. It also
// reports whether the address was refused as private.
func (r *Registry) try(ctx context.Context, address string, byHost bool) (_ model.Trial, private bool, err error) {
	policy, err := r.db.Read.Policy.Get(ctx)
	if err != nil {
		return model.Trial{}, false, err
	}
	p, err := r.dialer.Entered(policy.Networks, address, byHost)
	if err != nil {
		return model.Trial{}, false, model.AsInvalid(err)
	}
	return r.tryPlayer(ctx, p)
}

func (r *Registry) tryPlayer(ctx context.Context, p *players.Entrant) (_ model.Trial, private bool, err error) {
	opening, err := r.trialGame(ctx)
	if err != nil {
		return model.Trial{}, false, err
	}
	defer r.dialer.Meter.Start()()

	err = p.Greet(ctx, 0)
	trial := trialOfLook(p)
	if err != nil {
		trial.Problem = "GET / " + err.Error()
		return trial, errors.Is(err, outbound.ErrPrivate), ctx.Err()
	}
	move, answer := p.AskOnce(ctx, opening.Header, record.First(opening.Start), 0, 0)
	if trial.LatencyMs = answer.Latency.Milliseconds(); answer.Fault != nil {
		trial.Problem = "POST /move " + answer.Fault.Message
	} else {
		trial.Move, trial.Shout = battlesnake.MoveName(move), answer.Shout
	}
	return trial, false, ctx.Err()
}

func (r *Registry) trialGame(ctx context.Context) (*match.Game, error) {
	all, err := r.db.Read.Ladders.AllRules(ctx)
	if err != nil {
		return nil, err
	}
	var longest model.Rules
	for _, rules := range all {
		longest.TimeoutMs = max(longest.TimeoutMs, rules.TimeoutMs)
	}
	setup, err := longest.Setup()
	if err != nil {
		return nil, err
	}
	return setup.NewGame(0, players.StandIns(2))
}

func (r *Registry) mustPassTrial(ctx context.Context, caller model.Caller, address string) (model.Trial, error) {
	if !players.IsURL(address) && !caller.Host || tunnel.IsAddress(address) {
		return model.Trial{}, model.Refuse(model.Invalid, "%.200q is not a bot's URL, such as https://example.com/snake", address)
	}
	return r.mustAnswer(ctx, caller, address)
}

func (r *Registry) mustAnswer(ctx context.Context, caller model.Caller, address string) (model.Trial, error) {
	trial, private, err := r.try(ctx, address, caller.Host)
	if private {
		return trial, ErrPrivate
	}
	return trial, cmp.Or(err, refusalOf(trial))
}

func refusalOf(trial model.Trial) error {
	if trial.Problem == "" {
		return nil
	}
	return model.Refuse(model.Invalid, "the bot failed its trial: %s", trial.Problem)
}

// Try tries a bot again, for its owner. If it passes, it is no longer failing.
func (r *Registry) Try(ctx context.Context, caller model.Caller, id int64) error {
	b, err := Owned(ctx, r.db.Read, caller, id)
	if err != nil {
		return err
	}
	return r.Retry(ctx, b)
}

// Retry is [Registry.Try] on the league's own account. A bot that fails keeps its look.
func (r *Registry) Retry(ctx context.Context, b *leaguedb.Bot) (err error) {
	var trial model.Trial
	switch language := LanguageOf(b.Address); {
	case language == "":
		trial, _, err = r.try(ctx, b.Address, b.ByHost)
	case language.Check() != nil:
		return nil // another process may be able to
	default:
		trial, err = r.retryProgram(ctx, b)
	}
	if err != nil {
		return err
	}
	if trial.Problem != "" {
		trial.Author, trial.Color, trial.Head, trial.Tail = b.Trial.Author, b.Trial.Color, b.Trial.Head, b.Trial.Tail
	}
	return r.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error { return tx.Bots.SaveTrial(ctx, b, trial) })
}
