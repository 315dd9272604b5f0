package league

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
)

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

// pageOf takes up to one item more than the limit, which shows that another page follows.
func pageOf[T any](items []T, limit int, key func(T) int64) Page[T] {
	if len(items) > limit {
		return Page[T]{Items: items[:limit], Next: key(items[limit])}
	}
	return Page[T]{Items: items}
}

// changed reports whether a statement reached any row.
func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// orNull makes a zero value NULL.
func orNull[T comparable](value T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: value, Valid: value != zero}
}

// valuesOf writes rows for SQL's VALUES, or one row for its IN. With placeholders, one prepared
// statement serves all games that have as many seats.
func valuesOf[T any](rows ...[]T) (text string, args []any) {
	groups := make([]string, len(rows))
	for i, row := range rows {
		holders := make([]string, len(row))
		for column, value := range row {
			args = append(args, value)
			holders[column] = "$" + strconv.Itoa(len(args))
		}
		groups[i] = "(" + strings.Join(holders, ",") + ")"
	}
	return strings.Join(groups, ","), args
}

// listOf writes any number of IDs for SQL's IN, as SQLite has no arrays.
func listOf(ids []int64) string {
	texts := []string{"0"} // the list may not be empty, and no ID is 0
	for _, id := range ids {
		texts = append(texts, strconv.FormatInt(id, 10))
	}
	return "(" + strings.Join(texts, ",") + ")"
}

func scanOne[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }

// asJSON reads or writes a column of JSON text. NULL leaves its value as it was.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	if column == nil {
		return nil
	}
	return json.Unmarshal(fmt.Appendf(nil, "%s", column), j.value)
}

// asTime reads a column of Unix milliseconds.
type asTime struct{ value *time.Time }

func (t asTime) Scan(column any) error {
	var ms sql.NullInt64
	err := ms.Scan(column)
	*t.value = time.UnixMilli(ms.Int64).UTC()
	return err
}

// assign copies a field of a change, if that was given.
func assign[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// runsOf yields each run of rows that have the same key.
func runsOf[T any](rows []T, key func(T) int64) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for len(rows) > 0 {
			n := 1
			for n < len(rows) && key(rows[n]) == key(rows[0]) {
				n++
			}
			if !yield(rows[:n]) {
				return
			}
			rows = rows[n:]
		}
	}
}
