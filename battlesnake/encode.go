package battlesnake

import (
	"encoding/json"
	"strconv"
)

// appendJSON writes what encoding/json would, except that a nil list is [] and not
// null. Reflection took a sixth of a series' processor time; a test holds this to the tags.
func (r *Request) appendJSON(b []byte) []byte {
	g, s := &r.Game, &r.Game.Ruleset.Settings
	b = appendText(b, `{"game":{"id":`, g.ID)
	b = appendText(b, `,"ruleset":{"name":`, g.Ruleset.Name)
	b = appendText(b, `,"version":`, g.Ruleset.Version)
	b = appendInt(b, `,"settings":{"foodSpawnChance":`, s.FoodSpawnChance)
	b = appendInt(b, `,"minimumFood":`, s.MinimumFood)
	b = appendInt(b, `,"hazardDamagePerTurn":`, s.HazardDamagePerTurn)
	b = appendText(b, `,"hazardMap":`, s.HazardMap)
	b = appendText(b, `,"hazardMapAuthor":`, s.HazardMapAuthor)
	b = appendInt(b, `,"royale":{"shrinkEveryNTurns":`, s.Royale.ShrinkEveryNTurns)
	b = strconv.AppendBool(append(b, `},"squad":{"allowBodyCollisions":`...), s.Squad.AllowBodyCollisions)
	b = strconv.AppendBool(append(b, `,"sharedElimination":`...), s.Squad.SharedElimination)
	b = strconv.AppendBool(append(b, `,"sharedHealth":`...), s.Squad.SharedHealth)
	b = strconv.AppendBool(append(b, `,"sharedLength":`...), s.Squad.SharedLength)
	b = appendText(b, `}}},"map":`, g.Map)
	b = appendInt(b, `,"timeout":`, g.Timeout)
	b = appendText(b, `,"source":`, g.Source)
	b = appendInt(b, `},"turn":`, r.Turn)
	b = appendInt(b, `,"board":{"height":`, r.Board.Height)
	b = appendInt(b, `,"width":`, r.Board.Width)
	b = append(b, `,"snakes":[`...)
	for i := range r.Board.Snakes {
		if i > 0 {
			b = append(b, ',')
		}
		b = r.Board.Snakes[i].appendJSON(b)
	}
	b = appendPoints(b, `],"food":`, r.Board.Food)
	b = appendPoints(b, `,"hazards":`, r.Board.Hazards)
	return append(r.You.appendJSON(append(b, `},"you":`...)), '}')
}

func (s *Snake) appendJSON(b []byte) []byte {
	b = appendText(b, `{"id":`, s.ID)
	b = appendText(b, `,"name":`, s.Name)
	b = appendInt(b, `,"latency":"`, int(s.Latency))
	b = appendInt(b, `","health":`, s.Health)
	b = appendPoints(b, `,"body":`, s.Body)
	b = s.Head.appendJSON(append(b, `,"head":`...))
	b = appendInt(b, `,"length":`, s.Length)
	b = appendText(b, `,"shout":`, s.Shout)
	b = appendText(b, `,"squad":`, s.Squad)
	b = appendText(b, `,"customizations":{"color":`, s.Customizations.Color)
	b = appendText(b, `,"head":`, s.Customizations.Head)
	return append(appendText(b, `,"tail":`, s.Customizations.Tail), "}}"...)
}

func (p Point) appendJSON(b []byte) []byte {
	return append(appendInt(appendInt(b, `{"x":`, p.X), `,"y":`, p.Y), '}')
}

func appendPoints(b []byte, before string, points []Point) []byte {
	b = append(append(b, before...), '[')
	for i, p := range points {
		if i > 0 {
			b = append(b, ',')
		}
		b = p.appendJSON(b)
	}
	return append(b, ']')
}

func appendInt(b []byte, before string, n int) []byte {
	return strconv.AppendInt(append(b, before...), int64(n), 10)
}

func appendText(b []byte, before, text string) []byte {
	b = append(b, before...)
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			escaped, _ := json.Marshal(text) // a string cannot fail
			return append(b, escaped...)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}

// likelySize is about the length of the request's JSON, and seldom less.
func (r *Request) likelySize() int {
	const fixed, perSnake, perCell = 450, 270, 16
	cells := len(r.Board.Food) + len(r.Board.Hazards) + len(r.You.Body)
	for i := range r.Board.Snakes {
		cells += len(r.Board.Snakes[i].Body)
	}
	return fixed + perSnake*(len(r.Board.Snakes)+1) + perCell*cells
}
