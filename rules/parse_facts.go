package rules

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/snake"
)

var (
	factPattern  = regexp.MustCompile(`^(\w+)=("(?:[^"\\]|\\.)*"|\S*)\s*`)
	pointPattern = regexp.MustCompile(`^\((-?\d+),(-?\d+)\)`)
)

// readFacts reads the key=value pairs that follow a snake's label.
func (s *sketch) readFacts(text string) error {
	for text = strings.TrimSpace(text); text != ""; {
		match := factPattern.FindStringSubmatch(text)
		if match == nil {
			return fmt.Errorf("%.20q is not a fact such as health=90", text)
		}
		key, value := match[1], match[2]
		if strings.HasPrefix(value, `"`) {
			var err error
			if value, err = strconv.Unquote(value); err != nil {
				return fmt.Errorf("%.20s has a broken quoted value", key)
			}
		}
		if err := s.setFact(key, value); err != nil {
			return err
		}
		text = text[len(match[0]):]
	}
	return nil
}

func (s *sketch) setFact(key, value string) (err error) {
	switch key {
	case "id":
		s.ID = value
	case "health":
		s.Health, err = parseNumber(key, value, 0, snake.MaxHealth)
	case "length":
		s.length, err = parseNumber(key, value, 1, maxRepeats)
	case "out":
		s.State.Cause = snake.Cause(value)
	case "by":
		s.State.By = value
	case "body":
		s.listed = true
		s.Body, err = parsePoints(value)
	default:
		err = spell.Unknown("fact", key, []string{"id", "health", "length", "out", "by", "body"})
	}
	return err
}

func parseNumber(key, value string, least, most int) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s is %.20q, but must be a number from %d to %d", key, value, least, most)
	}
	return n, nil
}

func parsePoints(text string) ([]snake.Point, error) {
	var points []snake.Point
	for text != "" {
		match := pointPattern.FindStringSubmatch(text)
		if match == nil {
			return nil, fmt.Errorf("body has %.20q, but must be points such as (1,2)(1,3)", text)
		}
		x, errX := strconv.Atoi(match[1])
		y, errY := strconv.Atoi(match[2])
		if errX != nil || errY != nil {
			return nil, fmt.Errorf("body has %.20q, which is out of range", match[0])
		}
		points = append(points, snake.Point{X: x, Y: y})
		text = text[len(match[0]):]
	}
	return points, nil
}
