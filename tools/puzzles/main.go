// Puzzles mines positions with one winning move from games that weak experts play against each other.
//
//	go run ./tools/puzzles > internal/lab/puzzles/puzzles.txtar
package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/internal/lab/puzzles"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const (
	longest = 6
	// No other first move may win within so many more turns, or a good move would be called wrong.
	margin = 2
)

func main() {
	each := flag.Int("each", 66, "puzzles of each length, from 2 moves to 6")
	seed := flag.Uint64("seed", 1, "the seed of the first game")
	flag.Parse()
	archive := txtar.Archive{Comment: []byte("Written by tools/puzzles.\n")}
	for _, p := range mine(*seed, *each) {
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprint(p.ID, " ", p.Moves, " ", p.Rating), Data: []byte(p.Board.String())})
	}
	if _, err := os.Stdout.Write(txtar.Format(&archive)); err != nil {
		log.Fatal(err)
	}
}

// mine takes one puzzle from a game, of the length that is most needed.
func mine(seed uint64, each int) (all []puzzles.Puzzle) {
	counts := map[int]int{}
	for ; len(all) < each*(longest-1); seed++ {
		found := slices.DeleteFunc(puzzlesOfGame(seed), func(p puzzles.Puzzle) bool { return counts[p.Moves] >= each })
		if len(found) > 0 {
			p := slices.MinFunc(found, func(a, b puzzles.Puzzle) int { return counts[a.Moves] - counts[b.Moves] })
			all, counts[p.Moves] = append(all, p), counts[p.Moves]+1
		}
	}
	slices.SortStableFunc(all, func(a, b puzzles.Puzzle) int { return a.Rating - b.Rating })
	return all
}

func puzzlesOfGame(seed uint64) (found []puzzles.Puzzle) {
	ctx, side := context.Background(), []int{7, 7, 9, 11}[seed%4]
	player, _ := bot.Named("expert:60nodes,3lapses")
	g := game.New(game.WithSize(side, side), game.WithRuleset(rules.Standard()), game.WithSeed(seed), game.WithPlayers("a", "b")).Start()
	for ; !g.Over(); g = g.Update(player.Move(ctx, bot.View(g, 0)), player.Move(ctx, bot.View(g, 1))) {
		for seat := range 2 {
			b := g.Board()
			b.Snakes = []snake.Snake{b.Snakes[seat], b.Snakes[1-seat]}
			b.Snakes[0].ID, b.Snakes[1].ID = "a", "b"
			if search.Search(ctx, search.Position{Board: b, Ruleset: g.Ruleset()}, search.Limits{Nodes: 600, Decisive: true}).Score.WinsIn() == 0 {
				continue
			}
			if p, ok := puzzleAt(b); ok {
				found = append(found, p)
			}
		}
	}
	return found
}

// puzzleAt leaves out what a player could not see: hunger, and a tail that stays.
func puzzleAt(b rules.Board) (p puzzles.Puzzle, ok bool) {
	for i, s := range b.Snakes {
		if last := len(s.Body) - 1; s.Body[last] == s.Body[last-1] || s.Health <= longest+margin {
			return p, false
		}
		b.Snakes[i].Health = snake.MaxHealth
	}
	for p.Moves = 1; len(puzzles.WinningMoves(b, p.Moves)) == 0; p.Moves++ {
		if p.Moves == longest {
			return p, false
		}
	}
	if p.Moves == 1 || choices(b) < 2 || !bothCanLive(b, p.Moves+margin) || len(puzzles.WinningMoves(b, p.Moves+margin)) > 1 {
		return p, false
	}
	hash := sha256.Sum256([]byte(b.String()))
	p.ID, p.Board = hex.EncodeToString(hash[:4]), b
	p.Rating = rate(p)
	return p, true
}

// bothCanLive is false if the rival is in a dead end already, which leaves nothing to trap.
func bothCanLive(b rules.Board, turns int) bool {
	if b.Snakes[0].Eliminated() || b.Snakes[1].Eliminated() {
		return false
	}
	for _, mine := range snake.Directions() {
		for _, theirs := range snake.Directions() {
			if turns == 0 || bothCanLive(puzzles.Turn(b, mine, theirs), turns-1) {
				return true
			}
		}
	}
	return false
}

// choices counts the player's moves that do not crash by themselves.
func choices(b rules.Board) (count int) {
	for _, move := range snake.Directions() {
		if cause := puzzles.Turn(b, move, snake.Forward).Snakes[0].State.Cause; cause == "" || cause == snake.HeadToHead {
			count++
		}
	}
	return count
}

// rate is an estimate. A puzzle is harder for each move, for each that must be found among wrong
// ones, for each that the simple bot would miss, and on a fuller board.
func rate(p puzzles.Puzzle) int {
	solution := p.Finish(nil)
	boards, _ := p.Play(solution)
	rating := 200 + 130*p.Moves + 4*(len(p.Board.Snakes[0].Body)+len(p.Board.Snakes[1].Body))
	for i, b := range slices.Concat([]rules.Board{p.Board}, boards[:len(boards)-1]) {
		winning := puzzles.WinningMoves(b, p.Moves-i)
		if rating += 35 * (choices(b) - len(winning)); !slices.Contains(winning, bot.Simple{}.Move(context.Background(), bot.Position{Board: b, Ruleset: rules.Standard()})) {
			rating += 80
		}
	}
	return rating
}
