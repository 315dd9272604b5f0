package bots

import (
	"context"
	"slices"

	"github.com/coil-arena/coil/internal/lab/rating"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/match"
)

var yardsticks = append(rating.Opponents(), "expert:20ms", "expert")

// Yardsticks returns the built-in bots that can stand in on a ladder, the weakest first.
func Yardsticks() []string { return slices.Clone(yardsticks) }

// Yardstick returns the ID of a built-in bot's one row, which all ladders share.
func Yardstick(ctx context.Context, tx leaguedb.Tables, name string) (int64, error) {
	if !slices.Contains(yardsticks, name) {
		return 0, model.AsInvalid(spell.Unknown("yardstick", name, yardsticks))
	}
	switch known, err := tx.Bots.Yardstick(ctx, name); {
	case err != nil:
		return 0, err
	case len(known) > 0:
		return known[0].ID, nil
	}
	p, err := players.Parse(name, players.Options{})
	if err != nil {
		return 0, err
	}
	row := leaguedb.Bot{Trial: trialOfLook(p)}
	row.Name, row.Yardstick, row.Address, row.MaxGames = name, true, name, 64
	if p.Pace == match.Thinking {
		row.MaxGames = 1 // more would only wait for a processor, and keep their rivals waiting
	}
	err = tx.Bots.Insert(ctx, &row, nameKey(name), "")
	return row.ID, err
}
