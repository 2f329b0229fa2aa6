// Package mcptools turns the tools that an MCP server lists into a suite: a shared world that
// declares them, and a placeholder seed case.
package mcptools

import (
	"errors"
	"reflect"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/exchange/importer"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxTools caps the tools of all the files together.
const MaxTools = 1000

const suiteFile = `name:        "mcp-tools"
version:     "0.1.0"
description: "A start on cases for an MCP server's tools. Its one seed case is a placeholder."
controls:    true
builtin: templates: ["output-notice", "tool-precondition"]
`

const worldNote = `// The tools as the server lists them. Each answers "ok" until it has rules, which can read and change state.
// Give outbound: true to each whose arguments leave the organisation.

`

// Summary counts what was imported.
type Summary struct {
	Tools, Duplicates, Cases int
	// Renamed has the new name of each tool that could not keep its own.
	Renamed map[string]string
}

// Import makes the suite dir from results of tools/list. If any tool has a fault, nothing is written.
func Import(dir string, paths []string) (Summary, error) {
	all := newCollection()
	if err := all.read(paths, readPages); err != nil {
		return Summary{}, err
	}
	seed := newPlaceholder(all.tools)
	return all.write(dir, seed, worldNote, &schema.World{Tools: seed.withAnswer(all.tools)})
}

// write makes the suite dir. The note heads the world's file.
func (c *collection) write(dir string, seed placeholder, note string, world *schema.World) (Summary, error) {
	seedSource, err := seed.source()
	if err != nil {
		return Summary{}, err
	}
	worldSource, err := importer.CUE(world)
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{Tools: len(c.tools), Duplicates: c.duplicates, Cases: seed.cases(), Renamed: c.renamed}
	return summary, safefile.Create(dir, func(out *safefile.Dir) error {
		return errors.Join(
			out.WriteFile("worlds/"+seed.World+".cue", append([]byte(note), worldSource...)),
			out.WriteFile("seeds/placeholder.cue", seedSource),
			out.WriteFile("suite.cue", []byte(suiteFile)),
		)
	})
}

// collection holds the tools read so far, and the file that each came from.
type collection struct {
	tools      map[string]schema.Tool
	files      map[string]string
	renamed    map[string]string
	duplicates int
	problems   diag.Problems
}

func newCollection() *collection {
	return &collection{tools: map[string]schema.Tool{}, files: map[string]string{}, renamed: map[string]string{}}
}

func (c *collection) read(paths []string, pagesOf func(path string) ([]page, error)) error {
	var last page
	for _, path := range paths {
		pages, err := pagesOf(path)
		if err != nil && diag.Of(err) == nil {
			return err
		}
		c.problems.Add(diag.Of(err)...)
		for _, last = range pages {
			c.add(last)
		}
	}
	switch {
	case last.continues:
		problem := diag.Faultf(last.file, "incomplete", "this list has a nextCursor, so the server has more tools")
		problem.Hint = "ask again with that cursor, and give every page, in order"
		c.problems.Add(problem)
	case len(c.tools) > MaxTools:
		return diag.Faultf(last.file, "too-large", "there are more than %d tools", MaxTools)
	case len(c.tools) == 0 && c.problems == nil:
		return diag.Faultf(last.file, "no-records", "the list has no tools")
	}
	c.renameClashes()
	for _, fault := range service.CheckDeclared(&schema.World{Tools: c.tools}) {
		name := fault.Path[1]
		problem := diag.Faultf(c.files[name], "tool", "tool %q: %s", name, fault.Text)
		problem.Hint = fault.Hint
		c.problems.Add(problem)
	}
	return c.problems.Err()
}

func (c *collection) add(p page) {
	for i, entry := range p.tools {
		name, tool, err := readTool(entry)
		earlier, listed := c.tools[name]
		switch {
		case err != nil && name == "":
			c.problems.Add(diag.Faultf(p.file, "tool", "tool %d: %v", i+1, err))
		case err != nil:
			c.problems.Add(diag.Faultf(p.file, "tool", "tool %q: %v", text.Clip(name, 140), err))
		case listed && reflect.DeepEqual(earlier, tool):
			c.duplicates++
		case listed:
			c.problems.Add(diag.Faultf(p.file, "duplicate-record", "another tool is also %q, with other content", name))
		default:
			c.tools[name], c.files[name] = tool, p.file
		}
	}
}
