package admin

import (
	"cmp"
	"fmt"
)

// failure ends a call with an exit status, and a message if there is one.
type failure struct {
	status int
	text   string
}

func (f failure) Error() string { return f.text }

func status(code int) error { return failure{status: code} }

// fail is a failure whose message stands alone.
func fail(code int, format string, a ...any) error {
	return failure{status: code, text: fmt.Sprintf(format, a...)}
}

// fail is a failure whose message follows the command's name.
func (c *call) fail(code int, format string, a ...any) error {
	return fail(code, "%s: %s", c.name, fmt.Sprintf(format, a...))
}

// misuse refuses a command line that is not understood.
func (c *call) misuse(format string, a ...any) error {
	const advice = "%s\nTry '%s --help' for more information."
	return c.fail(cmp.Or(c.standIn.misuse, 1), advice, fmt.Sprintf(format, a...), c.name)
}

// needOperands refuses a command line with too few operands, or too many.
func (c *call) needOperands(least, most int) error {
	if len(c.Operands) < least {
		return c.misuse("missing operand")
	}
	if len(c.Operands) > most {
		return c.misuse("extra operand '%s'", c.Operands[most])
	}
	return nil
}
