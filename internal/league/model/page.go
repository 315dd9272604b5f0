package model

import "github.com/coil-arena/coil/internal/text/sanitize"

// Page is a part of a list.
type Page[T any] struct {
	Items []T   `json:"items"`
	Next  int64 `json:"next,omitempty" doc:"The value of from that gives the next page; left out on the last"`
}

// Paging asks for a part of a list.
type Paging struct {
	From  int64 `query:"from" minimum:"0" doc:"The next of the page before"`
	Limit int   `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

// PageOf takes up to one item more than the limit, which shows that another page follows.
func PageOf[T any](items []T, limit int, key func(T) int64) Page[T] {
	if len(items) > limit {
		return Page[T]{Items: items[:limit], Next: key(items[limit])}
	}
	return Page[T]{Items: items}
}

// Assign copies a field of a change, if that was given.
func Assign[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// CleanTitle tidies the name of a ladder or a tournament.
func CleanTitle(name string) (string, error) {
	const maxTitle = 60
	name, err := sanitize.Clean("name", name, maxTitle)
	return name, AsInvalid(err)
}
