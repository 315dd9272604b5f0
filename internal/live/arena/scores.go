package arena

import (
	"slices"
	"strconv"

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
	Map     live.Letters `json:"map"`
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

// scoresDraft is memory that each scoreboard is made in.
type scoresDraft struct {
	ranked  []*life
	scores  wireScores
	leaders [leadersShown]wireLeader
	batch   live.Batch
	message []byte
}

// showScores sends everyone the same scoreboard and map, with their own rank.
func (a *arena) showScores() {
	d := &a.scores
	d.ranked = slices.DeleteFunc(append(d.ranked[:0], a.lives...), func(l *life) bool { return l.death != nil })
	slices.SortStableFunc(d.ranked, func(x, y *life) int { return len(y.snake.Body) - len(x.snake.Body) })
	d.scores = wireScores{Snakes: len(d.ranked), People: len(a.session.Players), Leaders: d.leaders[:0], Map: a.drawMap(d.scores.Map[:0], d.ranked)}
	for _, p := range a.session.Players {
		p.rank = 0
	}
	for i, l := range d.ranked {
		if l.player.rank = i + 1; i < leadersShown {
			head := l.snake.Body[0]
			d.scores.Leaders = append(d.scores.Leaders, wireLeader{
				Player: l.player.ID, Name: l.name, Color: l.color, Bot: l.player.isBot(), Length: len(l.snake.Body), Head: [2]int{head.X, head.Y},
				Bounty: l.player.bounty(),
			})
		}
	}
	d.batch.Reset()
	shared := d.batch.Marshal(&d.scores)[1:]
	for _, p := range a.session.Players {
		d.message = strconv.AppendInt(append(d.message[:0], `{"type":"scores","rank":`...), int64(p.rank), 10)
		d.message = append(append(d.message, ','), shared...)
		p.Send(d.message)
	}
}

// drawMap appends a digit for each square.
func (a *arena) drawMap(digits []byte, living []*life) []byte {
	var parts [mapSide * mapSide]int
	for _, l := range living {
		for _, p := range l.snake.Body {
			parts[p.Y*mapSide/a.terms.Side*mapSide+p.X*mapSide/a.terms.Side]++
		}
	}
	for _, count := range &parts {
		digits = append(digits, '0'+byte(min((count+partsPerDigit-1)/partsPerDigit, 9)))
	}
	return digits
}
