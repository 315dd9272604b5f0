package league

import (
	"errors"
	"fmt"
)

// Refusal is an error that is fit to show to the caller. Any other is the database's.
type Refusal struct {
	Kind    RefusalKind
	Message string
}

// RefusalKind says whose move it is.
type RefusalKind int

// The kinds of refusal.
const (
	Invalid RefusalKind = iota
	Forbidden
	NotFound
	Conflict
	Busy
	TooMany
)

func (r *Refusal) Error() string { return r.Message }

func refuse(kind RefusalKind, format string, args ...any) error {
	return &Refusal{kind, fmt.Sprintf(format, args...)}
}

// invalid passes nil through.
func invalid(err error) error {
	if err == nil {
		return nil
	}
	return refuse(Invalid, "%v", err)
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused
}

// only takes the answer to a query by ID.
func only[T any](found []T, err error, what string, id int64) (none T, _ error) {
	switch {
	case err != nil:
		return none, err
	case len(found) == 0:
		return none, refuse(NotFound, "there is no %s %d", what, id)
	}
	return found[0], nil
}
