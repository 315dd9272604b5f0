package league

import (
	"context"
	"database/sql"
	"errors"
	"regexp"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

// Trial is what a bot answered to GET / and to one move. It is stored as this JSON, so only add to it.
type Trial struct {
	At        time.Time `json:"at"`
	Author    string    `json:"author,omitempty"`
	Color     string    `json:"color,omitempty"`
	Head      string    `json:"head,omitempty"`
	Tail      string    `json:"tail,omitempty"`
	Move      string    `json:"move,omitempty"`
	Shout     string    `json:"shout,omitempty"`
	LatencyMs int64     `json:"latencyMs"`
	Problem   string    `json:"problem,omitempty" doc:"What was wrong; left out if it passed"`

	private bool // the guard refused its address
}

func (t *Trial) dress(b *match.Bot) {
	b.Author, b.Look = t.Author, battlesnake.Customizations{Color: t.Color, Head: t.Head, Tail: t.Tail}
}

var hexColor = regexp.MustCompile(`^#([[:xdigit:]]{3}){1,2}$`)

func trialOfLook(b *match.Bot) Trial {
	return Trial{
		At: time.Now().UTC().Truncate(time.Millisecond), Author: b.Author,
		Color: hexColor.FindString(b.Look.Color), Head: b.Look.Head, Tail: b.Look.Tail,
	}
}

// try gives a bot the opening of a duel, with as long to answer as any ladder would.
func (l *League) try(ctx context.Context, address string, byHost bool) (Trial, error) {
	p, err := loadPolicy(ctx, l.read)
	if err != nil {
		return Trial{}, err
	}
	b, err := l.reach.bot(p, address, byHost)
	if err != nil {
		return Trial{}, invalid(err)
	}
	opening, err := l.trialGame(ctx)
	if err != nil {
		return Trial{}, err
	}
	ctx, release := l.meter.Attach(ctx)
	defer release()

	err = b.Greet(ctx, 0)
	trial := trialOfLook(b)
	if err != nil {
		trial.Problem, trial.private = "GET / "+err.Error(), errors.Is(err, outbound.ErrPrivate)
		return trial, ctx.Err()
	}
	move, answer := b.AskOnce(ctx, opening.Header, record.First(opening.Start), 0, 0)
	if trial.LatencyMs = answer.Latency.Milliseconds(); answer.Fault != nil {
		trial.Problem = "POST /move " + answer.Fault.Message
	} else {
		trial.Move, trial.Shout = battlesnake.MoveName(move), answer.Shout
	}
	return trial, ctx.Err()
}

func (l *League) trialGame(ctx context.Context) (*match.Game, error) {
	all, err := store.Collect(ctx, l.read, func(rows *sql.Rows, r *Rules) error { return rows.Scan(asJSON{r}) }, `SELECT rules FROM ladders`)
	if err != nil {
		return nil, err
	}
	var longest Rules
	for _, r := range all {
		longest.TimeoutMs = max(longest.TimeoutMs, r.TimeoutMs)
	}
	setup, err := longest.setup()
	if err != nil {
		return nil, err
	}
	return setup.NewGame(standIns(2), 0, 0)
}

func (l *League) mustPassTrial(ctx context.Context, caller Caller, address string) (Trial, error) {
	if !match.IsURL(address) && !caller.Host {
		return Trial{}, refuse(Invalid, "%.200q is not a bot's URL, such as https://example.com/snake", address)
	}
	trial, err := l.try(ctx, address, caller.Host)
	switch {
	case trial.private:
		err = errPrivate
	case err == nil && trial.Problem != "":
		err = refuse(Invalid, "the bot failed its trial: %s", trial.Problem)
	}
	return trial, err
}

// Try tries a bot again. If it passes, it is no longer failing.
func (l *League) Try(ctx context.Context, caller Caller, id int64) error {
	b, err := loadOwnBot(ctx, l.read, caller, id)
	if err != nil {
		return err
	}
	return l.retry(ctx, b)
}

func (l *League) retry(ctx context.Context, b *botRow) error {
	trial, err := l.try(ctx, b.address, b.byHost)
	if err != nil {
		return err
	}
	return l.change(ctx, func(ctx context.Context, tx *sql.Tx) error { return saveTrial(ctx, tx, b, trial) })
}

// saveTrial drops the trial of an address that the bot has left meanwhile.
func saveTrial(ctx context.Context, tx *sql.Tx, b *botRow, trial Trial) error {
	if trial.Problem != "" {
		trial.Author, trial.Color, trial.Head, trial.Tail = b.trial.Author, b.trial.Color, b.trial.Head, b.trial.Tail
		_, err := tx.ExecContext(ctx, `UPDATE bots SET trial = $3 WHERE id = $1 AND address = $2`, b.ID, b.address, asJSON{trial})
		return err
	}
	_, err := tx.ExecContext(ctx, `UPDATE bots SET trial = $3, color = $4, failures = 0, reason = '' WHERE id = $1 AND address = $2`,
		b.ID, b.address, asJSON{trial}, trial.Color)
	return err
}
