// Package getopt takes a command line apart as GNU getopt does, and refuses any option that is not declared.
//
// A declaration is a list of words, one for each option: its names joined by "|", and then "=" if it
// takes a value, or "=?" if it may have one attached. So "a|append s|shell= color=?".
package getopt

import (
	"fmt"
	"slices"
	"strings"
)

// Item is an option or, with no name, an operand.
type Item struct {
	// Name is the last of the option's declared names.
	Name, Value string
}

// Line is a command line, taken apart.
type Line struct {
	// Items holds the options and the operands in their order.
	Items    []Item
	Operands []string
}

// Error is an option that is not declared, or that has a value where it should not, or none where it should.
type Error struct {
	// Option is as it was typed, with its dashes.
	Option  string
	Unknown bool
	text    string
}

func (e *Error) Error() string { return e.text }

type option struct {
	name                string
	needsValue, mayHave bool
}

func declared(declaration string) map[string]option {
	options := map[string]option{}
	for word := range strings.FieldsSeq(declaration) {
		joined, suffix, valued := strings.Cut(word, "=")
		names := strings.Split(joined, "|")
		for _, name := range names {
			options[name] = option{name: names[len(names)-1], needsValue: valued && suffix == "", mayHave: valued}
		}
	}
	return options
}

// Parse reads options wherever they stand among the operands.
func Parse(declaration string, args []string) (Line, error) {
	return ParseUntil(declaration, args, len(args)+1)
}

// ParseUntil reads options only until it has met so many operands, as a command that runs another does.
func ParseUntil(declaration string, args []string, operands int) (Line, error) {
	p := parser{options: declared(declaration), rest: args}
	for len(p.rest) > 0 && len(p.Operands) < operands {
		var err error
		switch arg := p.next(); {
		case arg == "--":
			operands = 0
		case strings.HasPrefix(arg, "--"):
			err = p.long(arg)
		case len(arg) > 1 && arg[0] == '-':
			err = p.cluster(arg[1:])
		default:
			p.operand(arg)
		}
		if err != nil {
			return Line{}, err
		}
	}
	for _, arg := range p.rest {
		p.operand(arg)
	}
	return p.Line, nil
}

type parser struct {
	Line
	options map[string]option
	rest    []string
}

func (p *parser) next() string {
	arg := p.rest[0]
	p.rest = p.rest[1:]
	return arg
}

func (p *parser) operand(arg string) {
	p.Operands = append(p.Operands, arg)
	p.Items = append(p.Items, Item{Value: arg})
}

func (p *parser) long(arg string) error {
	typed, value, attached := strings.Cut(arg, "=")
	o, known := p.options[typed[2:]]
	switch {
	case !known || len(typed) == len("--x"):
		return &Error{Option: typed, Unknown: true, text: fmt.Sprintf("unrecognized option '%s'", arg)}
	case attached && !o.mayHave:
		return &Error{Option: typed, text: fmt.Sprintf("option '%s' doesn't allow an argument", typed)}
	case !attached && o.needsValue && len(p.rest) == 0:
		return &Error{Option: typed, text: fmt.Sprintf("option '%s' requires an argument", typed)}
	case !attached && o.needsValue:
		value = p.next()
	}
	p.Items = append(p.Items, Item{Name: o.name, Value: value})
	return nil
}

func (p *parser) cluster(letters string) error {
	for letters != "" {
		letter, value := letters[:1], ""
		letters = letters[1:]
		o, known := p.options[letter]
		switch {
		case !known:
			return &Error{Option: "-" + letter, Unknown: true, text: fmt.Sprintf("invalid option -- '%s'", letter)}
		case o.mayHave && letters != "":
			value, letters = letters, ""
		case o.needsValue && len(p.rest) == 0:
			return &Error{Option: "-" + letter, text: fmt.Sprintf("option requires an argument -- '%s'", letter)}
		case o.needsValue:
			value = p.next()
		}
		p.Items = append(p.Items, Item{Name: o.name, Value: value})
	}
	return nil
}

// All returns the values of the options with these names, in their order.
func (l Line) All(names ...string) []string {
	var values []string
	for _, item := range l.Items {
		if slices.Contains(names, item.Name) {
			values = append(values, item.Value)
		}
	}
	return values
}

// Has reports whether any of the options was given.
func (l Line) Has(names ...string) bool { return len(l.All(names...)) > 0 }

// Get returns the last value of any of the options, or "".
func (l Line) Get(names ...string) string {
	if values := l.All(names...); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Operand returns the i'th operand, or "".
func (l Line) Operand(i int) string {
	if i < 0 || i >= len(l.Operands) {
		return ""
	}
	return l.Operands[i]
}

// After returns the operands that follow the first.
func (l Line) After() []string { return l.Operands[min(1, len(l.Operands)):] }

// Help lists the options of a declaration, one a line.
func Help(declaration string) string {
	var help strings.Builder
	for word := range strings.FieldsSeq(declaration) {
		joined, suffix, valued := strings.Cut(word, "=")
		names := strings.Split(joined, "|")
		for i, name := range names {
			names[i] = strings.Repeat("-", min(len(name), 2)) + name
		}
		help.WriteString("  " + strings.Join(names, ", "))
		if valued && suffix == "" {
			help.WriteString(" VALUE")
		}
		help.WriteString("\n")
	}
	return help.String()
}
