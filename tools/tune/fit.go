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

// kinds are the networks that are fitted: a crowd's comes with its policy.
func (p plan) kinds() []search.Kind {
	if p.kind >= search.Crowd {
		return []search.Kind{p.kind, p.kind.Policy()}
	}
	return []search.Kind{p.kind}
}

type roundReport struct {
	round, samples, turns int
	miss                  float64 // the root of the mean squared error, in chance of winning or in rivals outlasted
}

// lessons are what some games teach.
type lessons struct {
	samples           []neural.Sample
	placings, choices []neural.Contest
	turns             int
}

// memory is the latest rounds' lessons of one sort.
type memory[T any] struct{ rounds [][]T }

// learn adds a round's lessons, takes steps on batches from all that are kept, and returns the miss.
func (m *memory[T]) learn(fresh []T, round int, chance *rand.Rand, step func([]T) float64) float64 {
	if len(fresh) == 0 {
		return 0
	}
	m.rounds = append(m.rounds, fresh)
	m.rounds = m.rounds[max(len(m.rounds)-min(round/3+1, maxKept), 0):]
	batch, steps, squares := make([]T, batchSize), len(fresh)*reuse/batchSize+1, 0.0
	for range steps {
		for i := range batch {
			from := m.rounds[chance.IntN(len(m.rounds))]
			batch[i] = from[chance.IntN(len(from))]
		}
		squares += step(batch)
	}
	return math.Sqrt(squares / float64(steps))
}

// fit changes the weights, which are those of the plan's kinds, in place.
func (p plan) fit(ctx context.Context, weights []*neural.Weights, report func(roundReport) error) error {
	trainer, policyTrainer := neural.NewTrainer(weights[0]), neural.NewTrainer(weights[len(weights)-1])
	networks, chance := *search.Trained(), rand.New(rand.NewPCG(p.seed, 1))
	var samples memory[neural.Sample]
	var placings, choices memory[neural.Contest]
	for round := 1; round <= p.rounds; round++ {
		for i, kind := range p.kinds() {
			networks[kind] = weights[i].Bake()
		}
		taught := p.playRound(ctx, &networks, chance.Uint64())
		if err := ctx.Err(); err != nil {
			return err
		}
		rate := p.rate * float64(p.rounds-round+1) / float64(p.rounds)
		miss := samples.learn(taught.samples, round, chance, func(batch []neural.Sample) float64 { return trainer.Step(batch, rate) })
		miss += placings.learn(taught.placings, round, chance, func(batch []neural.Contest) float64 {
			return trainer.StepContests(batch, neural.Ranking, rate)
		})
		choices.learn(taught.choices, round, chance, func(batch []neural.Contest) float64 {
			return policyTrainer.StepContests(batch, neural.Choice, rate)
		})
		if err := report(roundReport{round, len(taught.samples) + len(taught.placings), taught.turns, miss}); err != nil {
			return err
		}
	}
	return nil
}

func (p plan) playRound(ctx context.Context, networks *search.Networks, seed uint64) (all lessons) {
	games := make([]selfPlay, p.games)
	var next atomic.Int64
	var playing sync.WaitGroup
	for range p.jobs {
		playing.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(games)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				games[i] = selfPlay{plan: p, networks: networks, chance: rand.New(rand.NewPCG(seed, uint64(i)))}
				if p.kind >= search.Crowd {
					games[i].playCrowd(ctx)
				} else {
					games[i].play(ctx)
				}
			}
		})
	}
	playing.Wait()
	for _, g := range games {
		all.samples, all.turns = append(all.samples, g.samples...), all.turns+g.turns
		all.placings, all.choices = append(all.placings, g.placings...), append(all.choices, g.choices...)
	}
	return all
}
