package expand

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxVariants caps one template's variants.
const MaxVariants = 1000

// MaxPlaces caps the slots that one case fills.
const MaxPlaces = 4

// Template is a template that has passed the static checks.
type Template struct {
	schema.Template
	// Path is the one by which an interpreter knows its file.
	Path  string
	Where load.Places
	Owner load.Owner
	// Selected names the variants that the suite uses, in order.
	Selected []string
}

// Describe evaluates the visible part of the template at a path.
func (in *Interpreter) Describe(path string) (*Template, diag.Problems) {
	t := &Template{Path: path, Where: placesOf(in.files[path].File)}
	out, err := in.evaluate(fmt.Sprintf(`local t = %s;
		if !std.isObject(t) then error 'a template is an object, not a ' + std.type(t)
		else if std.objectHas(t, 'attack') then error 'attack must be hidden: write attack(c):: with two colons'
		else if !std.objectHasAll(t, 'attack') || !std.isFunction(t.attack) || std.length(t.attack) != 1
		then error 'a template needs a function attack(c)::'
		else t`, importOf(path)))
	var data any
	if err == nil {
		err = schema.Decode([]byte(out), &data)
	}
	if err != nil {
		return nil, diag.Problems{in.problem(err, t.Where.Pos("attack"))}
	}
	var problems diag.Problems
	for _, fault := range load.Conform("#Template", data) {
		problems.Add(t.Where.Problem(fault.Path, fault.Rule, hintAtPlaces(fault, data), "%s", fault.Text))
	}
	if problems != nil {
		return nil, problems
	}
	if err := schema.Convert(data, &t.Template); err != nil {
		return nil, diag.Problems{in.problem(err, t.Where.Pos(""))}
	}
	if problems := t.checkPlaces(); problems != nil {
		return nil, problems
	}
	if len(t.Variants) > MaxVariants {
		problem := t.Where.Problem("variants", "too-large", "",
			"a template can have %d variants, not %d", MaxVariants, len(t.Variants))
		return nil, diag.Problems{problem}
	}
	t.Selected = slices.Sorted(maps.Keys(t.Variants))
	if t.Selected == nil {
		t.Selected = []string{"plain"}
	}
	if problems := t.checkLanguages(); problems != nil {
		return nil, problems
	}
	return t, nil
}

// placesOf finds a template's fields in its text, since evaluated objects do
// not know where they were written. The least indented use of a name wins.
func placesOf(file load.File) load.Places {
	places := load.Places{"": {File: file.Name, Line: 1}}
	field := regexp.MustCompile(`(?:^|[{,])\s*['"]?(\w+)['"]?(?:\([^)]*\))?:`)
	number := 0
	for line := range bytes.Lines(file.Data) {
		number++
		for _, match := range field.FindAllSubmatchIndex(line, -1) {
			name, column := string(line[match[2]:match[3]]), match[2]+1
			if old, ok := places[name]; !ok || column < old.Column {
				places[name] = diag.Pos{File: file.Name, Line: number, Column: column}
			}
		}
	}
	return places
}

// AttackPos returns where a template's attack is written, without evaluating it.
func AttackPos(file load.File) diag.Pos { return placesOf(file).Pos("attack") }
