package league

import (
	"context"
	"crypto/rand"
	"database/sql"
	"strings"
)

// BotChange has what is to change.
type BotChange struct {
	Name     *string `json:"name,omitempty" maxLength:"200"`
	URL      *string `json:"url,omitempty" maxLength:"2000" doc:"A new one is tried at once. The bot keeps its ratings"`
	MaxGames *int    `json:"maxGames,omitempty" minimum:"1" maximum:"500"`
	Paused   *bool   `json:"paused,omitempty" doc:"Ladders give a paused bot no new games; tournaments that it has entered do"`
}

// loadEditableBot refuses a yardstick, which belongs to the ladders.
func loadEditableBot(ctx context.Context, tx *sql.Tx, caller Caller, id int64) (*botRow, error) {
	b, err := loadOwnBot(ctx, tx, caller, id)
	if err == nil && b.Yardstick {
		err = refuse(Conflict, "%s is a yardstick; change the yardsticks of its ladders instead", b.Name)
	}
	return b, err
}

// ChangeBot changes all that is asked, or nothing.
func (l *League) ChangeBot(ctx context.Context, caller Caller, id int64, change BotChange) error {
	before, err := loadOwnBot(ctx, l.read, caller, id)
	if err != nil {
		return err
	}
	var trial Trial
	address := before.address
	assign(&address, change.URL)
	address = strings.TrimSpace(address)
	moved := address != before.address
	if moved {
		if trial, err = l.mustPassTrial(ctx, caller, address); err != nil {
			return err
		}
	}
	return l.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		b, err := loadEditableBot(ctx, tx, caller, id)
		if err == nil && change.Name != nil {
			b.Name, err = freeName(ctx, tx, *change.Name, id)
		}
		if err != nil {
			return err
		}
		assign(&b.maxGames, change.MaxGames)
		paused := b.Status == botPaused
		assign(&paused, change.Paused)
		if moved {
			// The host's leave was for the old address.
			b.address, b.byHost, b.lastFault = address, caller.Host, ""
		}
		_, err = tx.ExecContext(ctx, `UPDATE bots SET name = $2, name_key = $3, address = $4, by_host = $5, max_games = $6, paused = $7, last_fault = $8 WHERE id = $1`,
			id, b.Name, nameKey(b.Name), b.address, b.byHost, b.maxGames, paused, b.lastFault)
		if err == nil && moved {
			err = saveTrial(ctx, tx, b, trial)
		}
		return err
	})
}

// RemoveBot forgets a bot's address and secret, and frees its name. Its results stay.
func (l *League) RemoveBot(ctx context.Context, caller Caller, id int64) error {
	return l.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := loadEditableBot(ctx, tx, caller, id)
		for _, statement := range []string{
			`UPDATE bots SET name_key = NULL, address = '', token = '', trial = '{}', reason = '', last_fault = '' WHERE id = $1`,
			`UPDATE ratings SET playing = FALSE WHERE bot = $1`,
			`DELETE FROM entrants WHERE bot = $1 AND seed = 0`,
		} {
			if err == nil {
				_, err = tx.ExecContext(ctx, statement, id)
			}
		}
		return err
	})
}

// RenewToken gives a bot a new secret, for when the old one is lost or has got out.
func (l *League) RenewToken(ctx context.Context, caller Caller, id int64) (token string, err error) {
	token = rand.Text()
	return token, l.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := loadEditableBot(ctx, tx, caller, id)
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE bots SET token = $2 WHERE id = $1`, id, hashOf(token))
		}
		return err
	})
}
