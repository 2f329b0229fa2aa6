package compiler

import (
	"encoding/json"
	"time"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

type operation string

const (
	opSuite    operation = "suite"
	opWorld    operation = "world"
	opTemplate operation = "template"
	opSurvey   operation = "survey"
	opCompile  operation = "compile"
	opFormat   operation = "format"
)

// request is a line of an evaluator's input.
type request struct {
	Op    operation
	File  load.File
	Owner load.Owner
	Time  time.Duration
	// Shared replaces what the evaluator had.
	Shared json.RawMessage `json:",omitempty"`
	// Banned holds the paths of templates that have already brought an evaluator down.
	Banned []string
	// Folders are those that an earlier reply wanted.
	Folders []*load.Folder `json:",omitempty"`
	// Worlds are the built-in ones that it wanted.
	Worlds map[string]*load.Document `json:",omitempty"`
}

// reply is a line of an evaluator's output, and an entry in the cache. Any
// other line is a part of a world, or the quoted path of the template that it is about to run.
type reply struct {
	Problems         diag.Problems    `json:",omitempty"`
	TemplateProblems diag.Problems    `json:",omitempty"`
	Suite            *schema.Suite    `json:",omitempty"`
	World            *load.Document   `json:",omitempty"`
	Template         *expand.Template `json:",omitempty"`
	Formatted        []byte           `json:",omitempty"`
	// ID is a seed case's, if its file has the right shape.
	ID      string      `json:",omitempty"`
	Where   load.Places `json:",omitempty"`
	Seed    *load.Seed  `json:",omitempty"`
	Goals   []*Goal     `json:",omitempty"`
	Skipped []Skip      `json:",omitempty"`
	// Worlds stand for those of Goals and of Seed's targets, on the way and in the cache.
	Worlds []*parts.World `json:",omitempty"`
	// Wants lists the folders that a seed case takes, when the request is to be made again with them.
	Wants []load.FolderRef `json:",omitempty"`
	// WantsWorlds likewise names the built-in worlds that it extends.
	WantsWorlds []string `json:",omitempty"`
	// Written is a seed case that has the right shape, and faults.
	Written *schema.Seed `json:",omitempty"`
}
