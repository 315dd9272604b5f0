// Command starter is a small Battlesnake with a flaw, to be mended in
// docs/authors/walkthrough.md. It needs only Go's standard library, so it builds anywhere.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"slices"
)

type point struct{ X, Y int }

type snake struct{ Body []point }

type request struct {
	You   snake
	Board struct {
		Width, Height int
		Food          []point
		Snakes        []snake
	}
}

var moves = []struct {
	name   string
	dx, dy int
}{{"up", 0, 1}, {"right", 1, 0}, {"down", 0, -1}, {"left", -1, 0}}

// choose goes for the nearest food, by any cell that is free.
func choose(r request) string {
	best, lowest := "up", 1<<30
	for _, move := range moves {
		next := point{r.You.Body[0].X + move.dx, r.You.Body[0].Y + move.dy}
		cost := 100
		for _, food := range r.Board.Food {
			cost = min(cost, distance(next, food))
		}
		if free(r, next) && cost < lowest {
			best, lowest = move.name, cost
		}
	}
	return best
}

func free(r request, p point) bool {
	onBoard := 0 <= p.X && p.X < r.Board.Width && 0 <= p.Y && p.Y < r.Board.Height
	return onBoard && !slices.ContainsFunc(r.Board.Snakes, func(s snake) bool { return slices.Contains(s.Body, p) })
}

func distance(a, b point) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give the address to listen on, such as localhost:8000")
	}
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"apiversion":"1"}`) })
	http.HandleFunc("POST /move", func(w http.ResponseWriter, in *http.Request) {
		var r request
		if err := json.NewDecoder(in.Body).Decode(&r); err != nil || len(r.You.Body) == 0 {
			http.Error(w, "that is not a move request", http.StatusBadRequest)
			return
		}
		fmt.Fprintf(w, `{"move":%q}`, choose(r))
	})
	log.Fatal(http.ListenAndServe(os.Args[1], nil))
}
