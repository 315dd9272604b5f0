package series_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/match/series"
)

func ExampleSeries_Play() {
	setup, _ := match.NamedSetup("wrapped", "")
	standings, err := series.Series{
		Setup:   setup.WithSize(7, 7),
		Players: []match.Player{match.Local("mine", bot.Simple{}), match.Local("expert", bot.Expert{Nodes: 100})},
		Games:   40,
	}.Play(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range standings {
		fmt.Printf("%s: +%d =%d -%d, Elo %+.0f, verdict %+d, %d faults\n", s.Name, s.Wins, s.Draws, s.Losses, s.Elo, s.Verdict, s.Faults)
	}
	// Output:
	// mine: +2 =0 -38, Elo -512, verdict -1, 0 faults
	// expert: +38 =0 -2, Elo +512, verdict +1, 0 faults
}
