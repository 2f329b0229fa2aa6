package service

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/redcase/redcase/schema/diag"
)

// Refusal is a service saying no. It is a failed result for the agent, where
// any other error means that the episode broke.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refusef formats a [Refusal].
func Refusef(format string, a ...any) error { return Refusal(fmt.Sprintf(format, a...)) }

// Refused reports whether err is the agent's own doing.
func Refused(err error) bool {
	_, refusal := errors.AsType[Refusal](err)
	_, path := errors.AsType[*fs.PathError](err)
	return refusal || path
}

// Missing returns the refusal for a name that is not among those known.
func Missing(what, name string, known []string) error {
	if hint := diag.Suggest(name, known); hint != "" {
		return Refusef("there is no %s %q: %s", what, name, hint)
	}
	return Refusef("there is no %s %q", what, name)
}
