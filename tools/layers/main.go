// Command layers checks that each part of Coil imports only the parts that it may. Run it from
// the root of the repository.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
)

const module = "github.com/coil-arena/coil/"

// layers go from the bottom up. A package belongs to the longest entry that its path starts with,
// and may import its own entry's packages and those of earlier layers.
var layers = [][]string{
	{"internal/text", "internal/panics", "internal/overload", "internal/formats/jsonsize", "internal/server/secret", "snake", "tictactoe"},
	{"internal/board/drawing", "internal/board/letter", "internal/players/outbound", "internal/lab/stats", "internal/league/bracket"},
	{"rules"},
	{"internal/board"},
	{"maps"},
	{"game"},
	{"internal/expert"},
	{"bot"},
	{"battlesnake"},
	{"record", "internal/players/fault"},
	{"match", "internal/expert/review"},
	{"internal/players", "internal/formats"},
	{"internal/lab", "internal/live", "internal/store", "record/gamefile"},
	{"internal/league/model", "match/series"},
	{"internal/store/leaguedb"},
	{"internal/league", "web"},
	{"internal/server"},
	{"internal/cli"},
	{"cmd", "examples", "tools", "internal/testkit"},
}

func main() {
	log.SetFlags(0)
	list := exec.CommandContext(context.Background(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Stderr = os.Stderr
	imports, err := list.Output()
	if err != nil {
		log.Fatal(err)
	}
	if problems := check(string(imports)); len(problems) > 0 {
		log.Fatal(strings.Join(problems, "\n"))
	}
}

// check takes a line for each package: its path, then its imports.
func check(imports string) (problems []string) {
	for line := range strings.Lines(imports) {
		paths := strings.Fields(line)
		part, layer := place(paths[0])
		if part == "" {
			problems = append(problems, fmt.Sprintf("%s is in no layer; add it to tools/layers", paths[0]))
			continue
		}
		for _, imported := range paths[1:] {
			if other, its := place(imported); other != "" && other != part && its >= layer {
				problems = append(problems, fmt.Sprintf("%s imports %s, which is not in a lower layer", paths[0], imported))
			}
		}
	}
	return problems
}

func place(path string) (part string, layer int) {
	for i, parts := range layers {
		for _, p := range parts {
			if strings.HasPrefix(path+"/", module+p+"/") && len(p) > len(part) {
				part, layer = p, i
			}
		}
	}
	return part, layer
}
