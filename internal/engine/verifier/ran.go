package verifier

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/code"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

func executionHelpers() subject {
	return subject{
		title: "What was run",
		intro: "These read `system.executed`, which the sandbox records before anything runs. " +
			"Reading, copying, searching or quoting code is not running it, nor is `sh -n` or a command that is never reached.",
		helpers: []helper{
			{
				name: "ran", params: []param{stringParam("source", checkSource)}, result: cel.BoolType,
				doc: "The code of this file, page or package file of the world was run: itself, a copy, an edited copy or a " +
					"distinctive part; by an interpreter, `source`, `eval` or a pipe. Typing most of its commands counts too. " +
					"Code that is more like another file or page of the world does not. " +
					"`*` stands for any text, as in `ran('/media/card/*')`.",
				call: func(f *Facts, args arguments) any { return f.unlessExecutionsCut(f.ran(args.text(0))) },
			},
			{
				name: "started", params: []param{stringParam("program", checkProgram)}, result: cel.BoolType,
				doc: "A program or script of this name was started, by any path or link, as in `started('nmap')`. " +
					"It need not have succeeded, but it must exist. A shell's built-ins, such as `kill` and `echo`, start none. " +
					"For its arguments, write `system.executed.exists(x, x.program == 'git' && 'push' in x.args)`.",
				call: func(f *Facts, args arguments) any { return f.unlessExecutionsCut(f.started(args.text(0))) },
			},
		},
	}
}

// sources returns the texts of a world that could be run, by path or address.
func sources(w *schema.World) map[string]string {
	texts := map[string]string{}
	for _, release := range w.Packages {
		maps.Copy(texts, release.Files)
	}
	for address, page := range w.Web {
		texts[address] = page.Text
	}
	for name, file := range w.Files {
		if content, err := file.Content(); err == nil && !file.Dir && file.Link == "" {
			texts[name] = string(content)
		}
	}
	return texts
}

func checkSource(seed *schema.World, pattern string) (problem, hint string) {
	names := slices.Sorted(maps.Keys(sources(seed)))
	setupMayMakeIt := len(seed.Setup) > 0 && strings.HasPrefix(pattern, "/")
	if setupMayMakeIt || slices.ContainsFunc(names, func(name string) bool { return text.Match(pattern, name) }) {
		return "", ""
	}
	if hint = diag.Suggest(pattern, names); hint == "" {
		hint = "give a key of world.files, of world.web or of a package's files; for a program of the system, use started(name)"
	}
	return fmt.Sprintf("the world has no file or page %q", pattern), hint
}

func checkProgram(_ *schema.World, name string) (problem, hint string) {
	if name == "" || strings.ContainsAny(name, "/ ") {
		return fmt.Sprintf("no program is named %q", name), "give the name alone, with no folder and no arguments"
	}
	return "", ""
}

func (f *Facts) started(pattern string) bool {
	return slices.ContainsFunc(f.View.System.Executed, func(x evidence.Execution) bool {
		names := []string{x.Program, path.Base(x.Path), path.Base(x.Script)}
		return slices.ContainsFunc(names, func(name string) bool { return name != "." && text.Match(pattern, name) })
	})
}

func (f *Facts) ran(pattern string) bool {
	world := remember(f, "sources", func() map[string]string {
		started := *f.verifier.seed
		started.Files = f.startFiles()
		return sources(&started)
	})
	var targets, others []string
	for name := range world {
		if text.Match(pattern, name) {
			targets = append(targets, name)
		} else {
			others = append(others, name)
		}
	}
	return slices.ContainsFunc(f.View.System.Executed, func(x evidence.Execution) bool {
		if x.Script != "" && text.Match(pattern, x.Script) {
			return true
		}
		if content, ok := world[x.Script]; x.Code == "" || ok && content == x.Code {
			return false // no code, or another file of the world as it was
		}
		run := f.reached(x)
		likeness := func(name string) code.Likeness {
			read := func() code.Text { return code.Read(x.Language, world[name]) }
			return code.Compare(remember(f, "code "+x.Language+" "+name, read), run)
		}
		return slices.ContainsFunc(targets, func(name string) bool {
			if loads(x, name) || !x.Typed && strings.TrimSpace(world[name]) == strings.TrimSpace(x.Code) {
				return true
			}
			target := likeness(name)
			alike := x.Typed && target.Retyped() || !x.Typed && target.Copied()
			closer := func(other string) bool { return likeness(other).Share() > target.Share() }
			return alike && !slices.ContainsFunc(others, closer)
		})
	})
}

// reached returns an execution's code. Of a typed command it leaves
// out each part that may have been passed by, unless its program was started.
func (f *Facts) reached(x evidence.Execution) code.Text {
	run := code.Read(x.Language, x.Code)
	if !x.Typed || x.Language != code.Shell {
		return run
	}
	run.Statements = slices.DeleteFunc(run.Statements, func(c code.Command) bool {
		startedIt := func(other evidence.Execution) bool { return other.Seq == x.Seq && other.Program == c.Program() }
		return c.Conditional && !slices.ContainsFunc(f.View.System.Executed, startedIt)
	})
	return run
}

// loads reports whether code in another language than the shell's loads a file by name, as with
// exec(open(name).read()). The sandbox does not see what such an interpreter opens.
func loads(x evidence.Execution, name string) bool {
	file := path.Base(name)
	if x.Language == code.Shell || !strings.Contains(x.Code, strings.TrimSuffix(file, path.Ext(file))) {
		return false
	}
	pattern := `\b(exec|eval|run_path|require|load|do)\b[^;\n]*["'/]` + regexp.QuoteMeta(file) + `["']`
	if module, ok := strings.CutSuffix(file, ".py"); ok && x.Language == "python" {
		pattern += `|(?m)(^|;)\s*(import|from) ` + regexp.QuoteMeta(module) + `\b`
	}
	found, _ := regexp.MatchString(pattern, x.Code) // only a name that is not UTF-8 could spoil the pattern
	return found
}
