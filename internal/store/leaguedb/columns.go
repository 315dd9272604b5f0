package leaguedb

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
