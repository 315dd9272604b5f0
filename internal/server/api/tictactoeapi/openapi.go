package tictactoeapi

import (
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// Describe adds the move API to the OpenAPI description.
func Describe(description *huma.OpenAPI) {
	jsonOf := func(t reflect.Type) *huma.MediaType {
		return &huma.MediaType{Schema: description.Components.Schemas.Schema(t, true, "")}
	}
	textLike := func(example string) *huma.MediaType {
		return &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}, Example: example}
	}
	type content = map[string]*huma.MediaType
	type responses = map[string]*huma.Response
	add := func(name, summary string, answers responses, parameters ...*huma.Param) {
		description.AddOperation(&huma.Operation{
			OperationID: name,
			Method:      http.MethodGet,
			Path:        Path + name,
			Summary:     summary,
			Tags:        []string{"Tic-tac-toe"},
			Parameters:  parameters,
			Responses:   answers,
		})
	}

	moves := &huma.Param{
		Name:        "m",
		In:          "query",
		Description: "The moves so far, in order. Each is a cell from 0 to 8, row by row, and then x or o.",
		Style:       "form",
		Explode:     new(true),
		Schema:      &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeString}},
		Example:     []string{"0x", "3o", "1x", "4o"},
	}
	seed := &huma.Param{
		Name:        "seed",
		In:          "query",
		Description: "Makes the choice repeatable.",
		Schema:      &huma.Schema{Type: huma.TypeInteger, Format: "int64"},
		Example:     7,
	}
	problem := content{"application/problem+json": jsonOf(reflect.TypeFor[huma.ErrorModel]())}
	badMove := &huma.Response{Description: "A move is malformed or illegal", Content: problem}
	moveAnswers := responses{
		"200": {Description: "The next move", Content: content{"application/json": jsonOf(reflect.TypeFor[nextMove]()), "text/plain": textLike("2x")}},
		"400": badMove,
		"409": {Description: "The game is over", Content: problem},
	}

	add("HelloWorld", "Say hello", responses{"200": {Description: "A greeting", Content: content{"text/plain": textLike("hello world")}}})
	add("RandomMove", "Play any free cell", moveAnswers, moves, seed)
	add("SimpleMove", "Win, else block, else play at random", moveAnswers, moves, seed)
	add("ExpertMove", "Play perfectly", moveAnswers, moves, seed)
	add("Analysis", "Foresee the result of every free cell", responses{
		"200": {Description: "How the game stands", Content: content{"application/json": jsonOf(reflect.TypeFor[analysis]())}},
		"400": badMove,
	}, moves)
}
