package arena

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/live"
)

const (
	leadersShown = 10
	// The map has this many squares a side on any board, so its size is fixed.
	mapSide = 24
	// A square's digit goes up by one for this many parts of snakes.
	partsPerDigit = 6
)

type wireScores struct {
	Snakes  int          `json:"snakes"`
	People  int          `json:"people"`
	Leaders []wireLeader `json:"leaders"`
	Map     string       `json:"map"`
}

type wireLeader struct {
	Player int    `json:"player"`
	Name   string `json:"name"`
	Color  int    `json:"color"`
	Bot    bool   `json:"bot,omitempty"`
	Length int    `json:"length"`
	Head   [2]int `json:"head"`
	Bounty int    `json:"bounty,omitempty"`
}

// showScores sends everyone the same scoreboard and map, with their own rank.
func (a *arena) showScores() {
	ranked := slices.DeleteFunc(slices.Clone(a.lives), func(l *life) bool { return l.death != nil })
	slices.SortStableFunc(ranked, func(x, y *life) int { return len(y.snake.Body) - len(x.snake.Body) })
	scores := wireScores{Snakes: len(ranked), People: len(a.session.Players), Leaders: []wireLeader{}, Map: a.drawMap(ranked)}
	ranks := make(map[*player]int, len(ranked))
	for i, l := range ranked {
		if ranks[l.player] = i + 1; i < leadersShown {
			head := l.snake.Body[0]
			scores.Leaders = append(scores.Leaders, wireLeader{
				Player: l.player.ID, Name: l.name, Color: l.color, Bot: l.player.isBot(), Length: len(l.snake.Body), Head: [2]int{head.X, head.Y},
				Bounty: l.player.bounty(),
			})
		}
	}
	shared := live.Marshal(scores)[1:]
	var message []byte
	for _, p := range a.session.Players {
		message = append(fmt.Appendf(message[:0], `{"type":"scores","rank":%d,`, ranks[p]), shared...)
		p.Send(message)
	}
}

func (a *arena) drawMap(living []*life) string {
	var parts [mapSide * mapSide]int
	for _, l := range living {
		for _, p := range l.snake.Body {
			parts[p.Y*mapSide/a.terms.Side*mapSide+p.X*mapSide/a.terms.Side]++
		}
	}
	digits := bytes.Repeat([]byte{'0'}, len(parts))
	for i, count := range parts {
		digits[i] += byte(min((count+partsPerDigit-1)/partsPerDigit, 9))
	}
	return string(digits)
}
