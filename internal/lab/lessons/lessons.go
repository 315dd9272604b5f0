// Package lessons is the workshop's course: its starters, its texts, and the boards that check
// each lesson. It runs nothing.
//
// A file of course/ is a txtar archive. Its comment is the title and then the paragraphs. A section
// that is named by a language is a solution, to go into the starter after those before it. One that
// is named by the moves that pass, a colon and what is wrong with any other, is a board.
package lessons

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Lesson is one step of the course.
type Lesson struct {
	// ID is stored with those who have passed, so it must never change.
	ID        string                      `json:"id"`
	Title     string                      `json:"title"`
	Text      []string                    `json:"text" doc:"Paragraphs, with code between backquotes"`
	Tips      map[sandbox.Language]string `json:"tips"`
	Solutions map[sandbox.Language]string `json:"solutions"`
	// Boards is empty for the last lesson, which is checked by games.
	Boards []Board `json:"-"`
}

// Board is a position in which the first snake is to move.
type Board struct {
	rules.Board
	Good []snake.Move
	// Otherwise says what is wrong with any other move.
	Otherwise string
}

// The last lesson is passed by so many wins against this bot.
const (
	FinalRival = "simple"
	FinalGames = 20
	FinalWins  = 13
)

//go:embed course
var files embed.FS

var course = sync.OnceValue(func() (all []Lesson) {
	entries, _ := files.ReadDir("course") // it is embedded
	for _, entry := range entries {
		text, _ := files.ReadFile("course/" + entry.Name())
		_, id, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".txtar"), "-")
		all = append(all, parse(id, text))
	}
	return all
})

// All returns the lessons in order. Do not change them.
func All() []Lesson { return course()[1:] }

// Starters returns the program that the course begins with, in each language.
func Starters() map[sandbox.Language]string { return course()[0].Solutions }

// parse panics at a mistake, which the package's test would meet.
func parse(id string, text []byte) Lesson {
	archive := txtar.Parse(text)
	lines := strings.Split(strings.TrimSpace(string(archive.Comment)), "\n")
	l := Lesson{ID: id, Title: lines[0], Text: lines[1:], Tips: map[sandbox.Language]string{}, Solutions: map[sandbox.Language]string{}}
	for _, section := range archive.Files {
		moves, otherwise, isBoard := strings.Cut(section.Name, ": ")
		language, isTip := strings.CutSuffix(section.Name, " tip")
		switch {
		case isBoard:
			board, err := rules.ParseBoard(string(section.Data))
			b := Board{Board: board, Otherwise: otherwise}
			for name := range strings.FieldsSeq(moves) {
				move, unknown := battlesnake.ParseMove(name)
				b.Good, err = append(b.Good, move), cmp.Or(err, unknown)
			}
			if err != nil {
				panic(fmt.Sprintf("lesson %s: %v", id, err))
			}
			l.Boards = append(l.Boards, b.symmetries()...)
		case isTip:
			l.Tips[sandbox.Language(language)] = strings.TrimSpace(string(section.Data))
		default:
			l.Solutions[sandbox.Language(language)] = string(section.Data)
		}
	}
	return l
}

// symmetries returns a board turned and mirrored in all eight ways, so that no bot passes by luck.
func (b Board) symmetries() (all []Board) {
	for range 4 {
		b = b.mapped(b.Height, b.Width, func(p snake.Point) snake.Point { return snake.Point{X: p.Y, Y: p.X} })
		mirrored := b.mapped(b.Width, b.Height, func(p snake.Point) snake.Point { return snake.Point{X: b.Width - 1 - p.X, Y: p.Y} })
		all, b = append(all, b, mirrored), mirrored
	}
	return all
}

func (b Board) mapped(width, height int, to func(snake.Point) snake.Point) Board {
	each := func(points []snake.Point) (moved []snake.Point) {
		for _, p := range points {
			moved = append(moved, to(p))
		}
		return moved
	}
	next := Board{Board: rules.Board{Width: width, Height: height, Food: each(b.Food)}, Otherwise: b.Otherwise}
	for _, s := range b.Snakes {
		s.Body = each(s.Body)
		next.Snakes = append(next.Snakes, s)
	}
	head := b.Snakes[0].Body[0]
	for _, move := range snake.Directions() {
		if slices.ContainsFunc(b.Good, func(good snake.Move) bool { return to(head.Step(good)) == to(head).Step(move) }) {
			next.Good = append(next.Good, move)
		}
	}
	return next
}

// Why says what is wrong with a move that is not good.
func (b Board) Why(move snake.Move) string {
	me := b.Snakes[0].Body
	switch target := me[0].Step(move); {
	case target == me[1]:
		return "That is its own neck."
	case !b.Contains(target):
		return "That is a wall."
	}
	return b.Otherwise
}
