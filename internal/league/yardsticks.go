package league

import (
	"context"
	"database/sql"
	"slices"

	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/match"
)

var (
	yardsticks      = []string{"random", "expert:easy", "simple", "expert:medium", "expert:20ms", "expert"}
	usualYardsticks = []string{"random", "simple", "expert:medium"}
)

// Yardsticks returns the built-in bots that can stand in, the weakest first.
func Yardsticks() []string { return slices.Clone(yardsticks) }

func setYardsticks(ctx context.Context, tx *sql.Tx, ladder int64, names []string) error {
	_, err := tx.ExecContext(ctx, `UPDATE ratings SET playing = FALSE WHERE ladder = $1 AND bot IN (SELECT id FROM bots WHERE yardstick)`, ladder)
	for _, name := range names {
		if err == nil {
			err = ensureYardstick(ctx, tx, name)
		}
		if err == nil {
			err = join(ctx, tx, `ladders.id = $3 AND yardstick AND bots.name = $4`, ladder, name)
		}
	}
	return err
}

// ensureYardstick gives a built-in bot its one row, which all ladders share.
func ensureYardstick(ctx context.Context, tx *sql.Tx, name string) error {
	if !slices.Contains(yardsticks, name) {
		return invalid(spell.Unknown("yardstick", name, yardsticks))
	}
	if known, err := loadBots(ctx, tx, `yardstick AND name = $1`, name); err != nil || len(known) > 0 {
		return err
	}
	b, err := match.Parse(name, nil)
	if err != nil {
		return err
	}
	row := botRow{Badge: Badge{Name: name, Yardstick: true}, address: name, maxGames: 64, trial: trialOfLook(b)}
	if b.Thinks() {
		row.maxGames = 1 // more would only wait for a processor, and keep their rivals waiting
	}
	return insertBot(ctx, tx, &row)
}
