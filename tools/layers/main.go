// Command layers checks that each package imports only those listed above it in
// docs/architecture.md. Run it from the root of the repository.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

const (
	module = "github.com/coil-arena/coil/"
	guide  = "docs/architecture.md"
)

var listedPackage = regexp.MustCompile("(?m)^\\| `([a-z0-9/]+)/` ")

func main() {
	log.SetFlags(0)
	text, err := os.ReadFile(guide)
	if err != nil {
		log.Fatal(err)
	}
	list := exec.CommandContext(context.Background(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Stderr = os.Stderr
	imports, err := list.Output()
	if err != nil {
		log.Fatal(err)
	}
	if problems := check(string(text), string(imports)); len(problems) > 0 {
		log.Fatal(strings.Join(problems, "\n"))
	}
}

// check takes the guide, and a line for each package: its path, then its imports.
func check(text, imports string) (problems []string) {
	var order []string
	for _, match := range listedPackage.FindAllStringSubmatch(text, -1) {
		order = append(order, module+match[1])
	}
	for line := range strings.Lines(imports) {
		paths := strings.Fields(line)
		rank := slices.Index(order, paths[0])
		if rank < 0 {
			problems = append(problems, fmt.Sprintf("%s is not listed in %s", paths[0], guide))
			continue
		}
		for _, imported := range paths[1:] {
			if slices.Index(order, imported) > rank {
				problems = append(problems, fmt.Sprintf("%s imports %s, which %s lists below it", paths[0], imported, guide))
			}
		}
	}
	return problems
}
