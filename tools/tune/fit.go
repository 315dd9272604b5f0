package main

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/internal/expert/search"
)

const (
	batchSize = 512
	// reuse is how often a sample is learned from, on average.
	reuse = 5
	// Samples are kept for the latest third of the rounds, but no more than maxKept rounds.
	maxKept = 100
)

type plan struct {
	kind                       search.Kind
	rounds, games, nodes, jobs int
	rate                       float64
	seed                       uint64
	// lambda is how much of a target comes from later in the game, and not from the
	// position's own search: TD(λ) (Sutton, 1988).
	lambda float64
}

type roundReport struct {
	round, samples, turns int
	miss                  float64 // the root of the mean squared error, in chance of winning
}

// fit changes the weights in place.
func (p plan) fit(ctx context.Context, weights *neural.Weights, report func(roundReport) error) error {
	trainer, chance := neural.NewTrainer(weights), rand.New(rand.NewPCG(p.seed, 1))
	networks := *search.Trained()
	var kept [][]neural.Sample
	batch := make([]neural.Sample, batchSize)
	for round := 1; round <= p.rounds; round++ {
		networks[p.kind] = weights.Bake()
		samples, turns := p.playRound(ctx, &networks, chance.Uint64())
		if err := ctx.Err(); err != nil {
			return err
		}
		if len(samples) == 0 {
			continue
		}
		kept = append(kept, samples)
		kept = kept[max(len(kept)-min(round/3+1, maxKept), 0):]

		steps, squares := len(samples)*reuse/batchSize+1, 0.0
		for range steps {
			for i := range batch {
				from := kept[chance.IntN(len(kept))]
				batch[i] = from[chance.IntN(len(from))]
			}
			squares += trainer.Step(batch, p.rate*float64(p.rounds-round+1)/float64(p.rounds))
		}
		if err := report(roundReport{round, len(samples), turns, math.Sqrt(squares / float64(steps))}); err != nil {
			return err
		}
	}
	return nil
}

func (p plan) playRound(ctx context.Context, networks *search.Networks, seed uint64) (samples []neural.Sample, turns int) {
	games := make([]selfPlay, p.games)
	var next atomic.Int64
	var playing sync.WaitGroup
	for range p.jobs {
		playing.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(games)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				games[i] = selfPlay{plan: p, networks: networks, chance: rand.New(rand.NewPCG(seed, uint64(i)))}
				games[i].play(ctx)
			}
		})
	}
	playing.Wait()
	for _, g := range games {
		samples, turns = append(samples, g.samples...), turns+g.turns
	}
	return samples, turns
}
