// Tune fits one of the expert's networks to games that it plays against itself.
//
//	go run ./tools/tune -kind duel -rounds 300 -out internal/expert/search/nets/duel.txt
//
// docs/contributors/expert.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"runtime"
	"strings"

	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/internal/text/spell"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "tune:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string, progress io.Writer) error {
	var plan plan
	flags := flag.NewFlagSet("tune", flag.ContinueOnError)
	flags.SetOutput(progress)
	kind := flags.String("kind", "duel", "the network: duel, melee, terrain, wrapped, large, constrictor, crowd, crowd-terrain or crowd-constrictor")
	from := flags.String("from", "", "a `file` of weights to start from; by default they are random")
	out := flags.String("out", "", "the `file` to write after every round")
	flags.IntVar(&plan.rounds, "rounds", 100, "rounds of playing and then learning")
	flags.IntVar(&plan.games, "games", 32, "games in a round")
	flags.IntVar(&plan.nodes, "nodes", 1000, "nodes searched for a move")
	flags.IntVar(&plan.jobs, "jobs", runtime.GOMAXPROCS(0), "games at once; it does not change the result")
	flags.Float64Var(&plan.rate, "rate", 0.002, "the learning rate, which falls to nothing by the last round")
	flags.Float64Var(&plan.lambda, "lambda", 0.85, "how much of a target comes from later turns, from 0 to 1")
	flags.Uint64Var(&plan.seed, "seed", 1, "the seed of all chance")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *out == "" {
		return errors.New("name the file to write with -out")
	}
	if min(plan.rounds, plan.games, plan.nodes, plan.jobs) < 1 {
		return errors.New("-rounds, -games, -nodes and -jobs must be at least 1")
	}
	if !(0 <= plan.lambda && plan.lambda <= 1 && 0 < plan.rate && plan.rate <= 1) {
		return errors.New("-lambda must be from 0 to 1, and -rate above 0 and at most 1")
	}
	var err error
	if plan.kind, err = kindNamed(*kind); err != nil {
		return err
	}
	weights := make([]*neural.Weights, len(plan.kinds()))
	for i, kind := range plan.kinds() {
		if weights[i], err = startingWeights(fileOf(*from, i), kind, plan.seed); err != nil {
			return err
		}
	}
	return plan.fit(ctx, weights, func(r roundReport) error {
		fmt.Fprintf(progress, "round %d: %d samples, %d turns a game, error %.4f\n", r.round, r.samples, r.turns/plan.games, r.miss)
		for i, w := range weights {
			if err := replace(fileOf(*out, i), w.String()); err != nil {
				return err
			}
		}
		return nil
	})
}

// fileOf returns the file of a plan's first network, or that of its policy, which lies beside it.
func fileOf(file string, network int) string {
	if network == 0 || file == "" {
		return file
	}
	return strings.TrimSuffix(file, ".txt") + "-policy.txt"
}

func kindNamed(name string) (search.Kind, error) {
	var names []string
	for kind := range search.Kinds {
		if settings[kind] == nil {
			continue // a policy
		}
		if kind.String() == name {
			return kind, nil
		}
		names = append(names, kind.String())
	}
	return 0, spell.Unknown("kind", name, names)
}

func startingWeights(file string, kind search.Kind, seed uint64) (*neural.Weights, error) {
	if file == "" {
		return neural.Random(kind.Inputs(), rand.New(rand.NewPCG(seed, 0))), nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	weights, err := neural.Parse(kind.Inputs(), string(text))
	if err != nil {
		return nil, fmt.Errorf("%s %w", file, err)
	}
	return weights, nil
}

// replace never leaves half a file.
func replace(file, text string) error {
	if err := os.WriteFile(file+".new", []byte(text), 0o644); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}
