package jsongame

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"github.com/coil-arena/coil/battlesnake"
)

// These types take Battlesnake's JSON as it is found in files: from the API and from
// the engine, of any age, and edited by hand. Unlike the wire types they can tell a
// missing number from 0. encoding/json ignores the case of keys.

type looseRequest struct {
	Game  *looseGame  `json:"game"`
	Turn  number      `json:"turn"`
	Board *looseBoard `json:"board"`
	You   *looseSnake `json:"you"`
}

type looseGame struct {
	ID      word          `json:"id"`
	Ruleset *looseRuleset `json:"ruleset"`
	Map     word          `json:"map"`
	Timeout number        `json:"timeout"`
	Source  word          `json:"source"`

	// The engine's own.
	Status       word
	Width        number
	Height       number
	SnakeTimeout number
	RulesetName  word
}

// looseRuleset has its settings beside its name, or under "settings".
type looseRuleset struct {
	Name    word `json:"name"`
	Version word `json:"version"`
	looseSettings
	Settings looseSettings `json:"settings"`
}

type looseSettings struct {
	FoodSpawnChance     number `json:"foodSpawnChance"`
	MinimumFood         number `json:"minimumFood"`
	HazardDamagePerTurn number `json:"hazardDamagePerTurn"`
	DamagePerTurn       number `json:"damagePerTurn"`
	ShrinkEveryNTurns   number `json:"shrinkEveryNTurns"`
	HazardMap           word   `json:"hazardMap"`
	Royale              struct {
		ShrinkEveryNTurns number `json:"shrinkEveryNTurns"`
	} `json:"royale"`
}

// looseBoard is also the engine's frame, which has a turn and no size.
type looseBoard struct {
	Turn    number       `json:"turn"`
	Width   number       `json:"width"`
	Height  number       `json:"height"`
	Snakes  []looseSnake `json:"snakes"`
	Food    []loosePoint `json:"food"`
	Hazards []loosePoint `json:"hazards"`
}

type looseSnake struct {
	ID             word                `json:"id"`
	Name           word                `json:"name"`
	Health         number              `json:"health"`
	Body           []loosePoint        `json:"body"`
	Head           *loosePoint         `json:"head"`
	Latency        battlesnake.Latency `json:"latency"`
	Shout          word                `json:"shout"`
	Customizations struct {
		Color, Head, Tail word
	} `json:"customizations"`

	// The engine's own.
	Color, HeadType, TailType, Author, Error word
	StatusCode                               number
	Death                                    *struct {
		Cause, EliminatedBy word
		Turn                number
	}
}

type loosePoint struct {
	X number `json:"x"`
	Y number `json:"y"`
}

// number is a whole number, which may be written as a string or as 5.0.
type number struct {
	value int32
	set   bool
}

func (n *number) UnmarshalJSON(data []byte) error {
	if text := string(data); text == "null" || text == `""` {
		return nil
	}
	value, err := strconv.ParseFloat(string(bytes.Trim(data, `"`)), 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) > 1e9 {
		return &json.UnmarshalTypeError{Value: string(data), Type: reflect.TypeFor[int]()}
	}
	*n = number{int32(value), true}
	return nil
}

func (n number) or(fallback int) int {
	if n.set {
		return int(n.value)
	}
	return fallback
}

// word is a string, which may be written as a number.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(w))
	case '{', '[':
		return &json.UnmarshalTypeError{Value: string(data), Type: reflect.TypeFor[string]()}
	case 'n':
		return nil
	}
	*w = word(data)
	return nil
}
