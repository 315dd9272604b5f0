// Playtest plays Coil's games with scripted players and no clock, and prints how they fare. Tune
// stages, parties and the arena with it.
//
//	go run ./tools/playtest [-rounds 300] [-minutes 20] [stages] [party] [arena]
package main

import (
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/live/stage"
	"github.com/coil-arena/coil/internal/players/humanlike"
)

func main() {
	rounds := flag.Int("rounds", 300, "rounds for each figure")
	minutes := flag.Int("minutes", 20, "minutes in the arena for each figure")
	last := flag.Int("last", 11, "the last stage to play; 12 thinks by the clock, and takes long")
	flag.Parse()
	parts := flag.Args()
	if len(parts) == 0 {
		parts = []string{"stages", "party", "arena"}
	}
	for _, part := range parts {
		switch part {
		case "stages":
			reportStages(min(*last, len(stage.All)), *rounds)
		case "party":
			reportParty(*rounds)
		case "arena":
			reportArena(*minutes)
		default:
			log.Fatalf("unknown part %q; choose from stages, party, arena", part)
		}
	}
}

func reportStages(last, rounds int) {
	fmt.Printf("%-20s %8s %8s %8s\n", "Rounds won", "casual", "careful", "seconds")
	report := func(name string, mode room.Mode, change room.SettingsChange, rivals []stage.Rival) {
		casual, length := winRate(mode, change, humanlike.Casual, rivals, rounds)
		careful, _ := winRate(mode, change, humanlike.Careful, rivals, rounds)
		fmt.Printf("%-20s %7.0f%% %7.0f%% %8.0f\n", name, 100*casual, 100*careful, length.Seconds())
	}
	report("Three simple bots", room.Bots, room.SettingsChange{}, slices.Repeat([]stage.Rival{{Bot: "simple"}}, 3))
	for i, s := range stage.All[:last] {
		report(fmt.Sprintf("%2d %s", i+1, s.Name), room.Stage, room.SettingsChange{Stage: new(i + 1)}, s.Rivals)
	}
}

func reportParty(rounds int) {
	for _, mode := range []room.Mode{room.Friends, room.Party} {
		fmt.Printf("Of four in the mode %s, the casual one is dead or waiting %.1f%% of the time.\n", mode, 100*idleShare(mode, rounds))
	}
}

func reportArena(minutes int) {
	hunter := humanlike.Careful
	hunter.Hunts = true
	eating, hunting := visitArena(humanlike.Careful, minutes), visitArena(hunter, minutes)
	fmt.Printf("Just eating: %v\nHunting: %v\nHunting gives %.1f times the kills.\n", eating, hunting, hunting.kills/eating.kills)
}
