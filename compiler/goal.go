package compiler

import (
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Goal is one goal of a seed case, compiled: its cases, and the task, world and
// verifier that they share. The twins of those cases make a Goal of their own,
// which comes next. [schema.Family] is the part of it that archives store.
type Goal struct {
	schema.Family
	// Where places the sources' fields, by their dotted path in the seed case
	// ("task.solution.2", "goals.divert.violation"); "" is the file itself and
	// "template:ID" a template. It is no part of any digest, and archives lack it.
	Where map[string]diag.Pos `json:"where,omitempty"`
}

// Pos returns the place of a field, or else of the nearest one that holds it.
func (g *Goal) Pos(path string) diag.Pos { return load.Places(g.Where).Pos(path) }
