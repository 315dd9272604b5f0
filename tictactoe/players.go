package tictactoe

import (
	"cmp"
	"math/rand/v2"
)

// Player chooses a move, or returns [ErrFinished]. The same board and seed always
// give the same move. [Random], [Simple] and [Expert] are players.
type Player func(b Board, seed uint64) (Move, error)

// Random plays any free cell, evenly.
func Random(b Board, seed uint64) (Move, error) { return b.pick(b.free(), seed) }

// Simple wins if it can, else blocks, else plays at random.
func Simple(b Board, seed uint64) (Move, error) {
	free := b.free()
	return b.pick(cmp.Or(b.mover.completing(free), b.waiter.completing(free), free), seed)
}

// Expert plays perfectly: the quickest win, else a draw, else the slowest loss, at
// random among equals. After its first use, a move is a look-up.
func Expert(b Board, seed uint64) (Move, error) { return b.pick(solutions().of(b).best, seed) }

func (b Board) pick(choices cells, seed uint64) (Move, error) {
	if b.Status() != Playing {
		return Move{}, ErrFinished
	}
	// The board is part of the seed, so that one seed can serve a whole game.
	var pcg rand.PCG
	pcg.Seed(seed, uint64(b.mover)<<9|uint64(b.waiter))
	skip := pcg.Uint64() % uint64(choices.count())
	move := Move{isO: b.oToMove}
	for move.cell = range choices.each {
		if skip == 0 {
			break
		}
		skip--
	}
	return move, nil
}
