package league

import (
	"context"
	"database/sql"
	"strings"

	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/store"
)

const entryOpen, entryInvite, entryClosed = "open", "invite", "closed"

// policy is who may enter a bot, and at which private addresses.
type policy struct{ entry, inviteHash, networks string }

func loadPolicy(ctx context.Context, db store.Querier) (p policy, err error) {
	err = db.QueryRowContext(ctx, `SELECT entry, invite, networks FROM league`).Scan(&p.entry, &p.inviteHash, &p.networks)
	return p, err
}

func (p policy) ranges() outbound.Ranges {
	ranges, _ := outbound.ParseRanges(strings.Fields(p.networks)) // they were checked when they were stored
	return ranges
}

// forQueuedGames keeps those who may not enter a bot off the host's networks too.
func (p policy) forQueuedGames() policy {
	if p.entry != entryOpen {
		p.networks = ""
	}
	return p
}

// foldCode forgives what goes wrong when a code is copied from a blackboard.
func foldCode(code string) string { return strings.ToLower(strings.TrimSpace(code)) }

func (p policy) admit(caller Caller, inviteCode string) error {
	switch {
	case caller.Host || p.entry == entryOpen:
	case p.entry == entryClosed:
		return refuse(Forbidden, "entry is closed; only the host may enter a bot")
	case foldCode(inviteCode) == "":
		return refuse(Forbidden, "entry needs an invite code; ask the host for it")
	case !matchesHash(foldCode(inviteCode), p.inviteHash):
		return refuse(Forbidden, "the invite code is wrong")
	}
	return nil
}

// Overview is how the league as a whole stands.
type Overview struct {
	Entry    string   `json:"entry" enum:"open,invite,closed" doc:"Who may enter a bot"`
	Host     bool     `json:"host" doc:"Whether the caller is the host"`
	Networks []string `json:"networks,omitempty" doc:"The private ranges that anyone's bot may be in. Only the host sees them"`
	Barred   []Badge  `json:"barred,omitempty" doc:"The bots that those ranges leave out, which get no games. Only the host sees them"`
	Queued   int      `json:"queued"`
	Running  int      `json:"running"`
}

// Overview describes the league.
func (l *League) Overview(ctx context.Context, caller Caller) (Overview, error) {
	p, err := loadPolicy(ctx, l.read)
	if err != nil {
		return Overview{}, err
	}
	o := Overview{Entry: p.entry, Host: caller.Host}
	if caller.Host {
		o.Networks = strings.Fields(p.networks)
		barred, err := loadBots(ctx, l.read, `reason = $1 ORDER BY id`, barredReason)
		if err != nil {
			return o, err
		}
		for _, b := range barred {
			o.Barred = append(o.Barred, b.Badge)
		}
	}
	err = l.read.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM fixtures WHERE status = 'queued'), (SELECT count(*) FROM fixtures WHERE status = 'running')`).
		Scan(&o.Queued, &o.Running)
	return o, err
}

// PolicyChange has what is to change.
type PolicyChange struct {
	Entry      *string   `json:"entry,omitempty" enum:"open,invite,closed"`
	InviteCode *string   `json:"inviteCode,omitempty" minLength:"4" maxLength:"100" doc:"It is stored as a hash, and never shown"`
	Networks   *[]string `json:"networks,omitempty" maxItems:"50" doc:"Private ranges that anyone's bot may be in, such as 192.168.1.0/24"`
}

// ChangePolicy is for the host.
func (l *League) ChangePolicy(ctx context.Context, caller Caller, change PolicyChange) error {
	err := l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error {
		p, err := loadPolicy(ctx, tx)
		if err != nil {
			return err
		}
		assign(&p.entry, change.Entry)
		if change.InviteCode != nil && foldCode(*change.InviteCode) != "" {
			p.inviteHash = hashOf(foldCode(*change.InviteCode))
		}
		if p.entry == entryInvite && p.inviteHash == "" {
			return refuse(Invalid, "entry by invitation needs an invite code")
		}
		if change.Networks != nil {
			ranges, err := outbound.ParseRanges(*change.Networks)
			if err != nil {
				return invalid(err)
			}
			p.networks = ranges.String()
		}
		_, err = tx.ExecContext(ctx, `UPDATE league SET entry = $1, invite = $2, networks = $3`, p.entry, p.inviteHash, p.networks)
		return err
	})
	if err != nil || change.Networks == nil {
		return err
	}
	return l.applyNetworks(ctx)
}
