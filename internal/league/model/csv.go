package model

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"unicode/utf8"

	"github.com/coil-arena/coil/internal/text/sanitize"
)

// StandingsCSV writes a ladder's table.
func StandingsCSV(standings []Standing) []byte {
	rows := [][]any{{"rank", "name", "rating", "mu", "sigma", "games", "wins", "draws", "losses", "status", "yardstick", "bot_id"}}
	decimal := func(x float64) string { return fmt.Sprintf("%.3f", x) }
	for _, s := range standings {
		var rank any = s.Rank
		if s.Rank == 0 {
			rank = ""
		}
		rows = append(rows, []any{
			rank, sanitize.Cell(s.Bot.Name), decimal(s.Rating), decimal(s.Mu), decimal(s.Sigma),
			s.Games, s.Wins, s.Draws, s.Losses, s.Bot.Status, s.Bot.Yardstick, s.Bot.ID,
		})
	}
	return encodeCSV(rows)
}

// EntrantsCSV writes a tournament's table.
func EntrantsCSV(entrants []Entrant) []byte {
	rows := [][]any{{"place", "name", "seed", "points", "won", "drawn", "lost", "games_won", "games_lost", "bot_id"}}
	for _, e := range entrants {
		rows = append(rows, []any{e.Place, sanitize.Cell(e.Bot.Name), e.Seed, e.Points, e.Won, e.Drawn, e.Lost, e.GamesWon, e.GamesLost, e.Bot.ID})
	}
	return encodeCSV(rows)
}

func encodeCSV(rows [][]any) []byte {
	records := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			records[i] = append(records[i], fmt.Sprint(cell))
		}
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(records) // a buffer takes everything
	// Excel misreads UTF-8 without this mark. Some programs trip over it, so plain ASCII goes without.
	if utf8.RuneCount(text.Bytes()) < text.Len() {
		return append([]byte("\ufeff"), text.Bytes()...)
	}
	return text.Bytes()
}
