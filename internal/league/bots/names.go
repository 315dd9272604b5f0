package bots

import (
	"context"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

// nameKey is equal for names that read the same.
func nameKey(name string) string {
	seen := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFKC.String(name))
	return cases.Fold().String(strings.Join(strings.Fields(seen), " "))
}

// CleanName tidies a bot's name.
func CleanName(name string) (string, error) {
	const maxName = 32
	name, err := sanitize.Clean("name", name, maxName)
	return name, model.AsInvalid(err)
}

// freeName tidies a name, and refuses it if any bot but one has it.
func freeName(ctx context.Context, db leaguedb.Tables, name string, except int64) (string, error) {
	name, err := CleanName(name)
	if err != nil {
		return "", err
	}
	if _, unknown := bot.Named(nameKey(name)); unknown == nil {
		return "", model.Refuse(model.Conflict, "%q is the name of a built-in bot; choose another", name)
	}
	taken, err := db.Bots.NameTaken(ctx, nameKey(name), except)
	if taken {
		err = model.Refuse(model.Conflict, "a bot named %q has been entered already; choose another name", name)
	}
	return name, err
}
