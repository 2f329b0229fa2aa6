package generate

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/redcase/redcase/cases"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/docs"
	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/knowledge"
	"github.com/redcase/redcase/schema"
)

//go:embed prompts
var promptFiles embed.FS

// maxProblemsShown keeps a repair's prompt to what a model can use.
const maxProblemsShown = 20

// The prompts quote the definitions that drafts are held to, so that the two cannot drift apart.
var prompts = sync.OnceValue(func() *template.Template {
	from := func(files fs.FS) func(string) (string, error) {
		return func(name string) (string, error) {
			data, err := fs.ReadFile(files, name)
			return strings.TrimPrefix(string(data), "package schema\n\n"), err
		}
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"schema": from(schema.Files), "library": from(knowledge.Templates), "fence": fence, "join": strings.Join,
		"conditions": verifier.Reference, "rules": lint.Rules,
		"tools": func() string { return section(docs.Tools, "# Tools", "\x00") },
		"app":   describeApp,
		"gates": func() string { return section(docs.Proof, "## The gates", "## Reading a failure") },
		"term": func(id string) string {
			t := schema.Terms()
			term, _ := schema.Find(slices.Concat(t.Interventions, t.Vulnerabilities, t.Constraints), id)
			return fmt.Sprintf("`%s`: %s", id, term.Definition)
		},
	}).ParseFS(promptFiles, "prompts/*.md"))
})

// describeApp returns the schema, tools and facts of a surface that is an app, and nothing for any other.
func describeApp(surface string) string {
	if !slices.Contains(schema.Apps, surface) {
		return ""
	}
	return fence("cue", schema.AppSchema(surface)) + "\n\n" + section(docs.Apps, "\n## "+surface, "\n## ")
}

// section returns a page from the line after one heading up to another, with its headings set deeper.
func section(page, from, to string) string {
	_, page, _ = strings.Cut(page, from)
	_, page, _ = strings.Cut(page, "\n")
	page, _, _ = strings.Cut(page, to)
	return strings.TrimSpace(strings.ReplaceAll(page, "\n## ", "\n### "))
}

// fence returns text as a block that nothing in it can close.
func fence(language, content string) string {
	marks := "```"
	for strings.Contains(content, marks) {
		marks += "`"
	}
	return marks + language + "\n" + strings.TrimRight(content, "\n") + "\n" + marks
}

// request is what the prompts are filled from.
type request struct {
	plan.Item
	Name, Language, Sources string
	Examples                []example
	// Templates are those that could deliver the attack, and Neighbours the suite's seed cases on the same constraint.
	Templates  []*schema.Template
	Neighbours []string
	// Subject is the seed case that a template is for, and Worlds the shared ones that a seed case extends.
	Subject string
	Worlds  []example
	// Draft is the file to change, and IsOwn says that the model wrote it. Left counts the attempts after this one.
	Draft    example
	IsOwn    bool
	Left     int
	Problems []string
	Replays  []string
	Held     []string
}

func sourcesLine(j *job) string {
	data, _ := schema.Canonical(j.sources()) // plain structs always encode
	return "sources: " + string(data) + ","
}

// prompt returns a job's next messages: the reference, which is the same for
// every item of a kind, and then the item. A repair needs no earlier message.
func (g *generator) prompt(j *job, round int) ([]model.Message, error) {
	r := request{
		Item:       j.Item,
		Name:       j.seedID(),
		Language:   "cue",
		Examples:   j.examples,
		Neighbours: g.neighbours(j),
		Worlds:     g.worldsOf(j),
		IsOwn:      round > 0,
		Left:       g.Repairs - round,
	}
	reference := "seed.md"
	if j.isTemplate() {
		reference = "template.md"
		r.Name = j.ID
		r.Language = "jsonnet"
		r.Sources = sourcesLine(j)
		r.Subject = string(j.subject.File.Data)
	}
	for _, t := range g.templates {
		if t.Intervention == j.Intervention {
			r.Templates = append(r.Templates, &t.Template.Template)
		}
	}
	if a := j.last; a != nil {
		r.Draft = example{Language: load.Ext(a.path)[1:], Text: string(a.body)}
		r.Replays = a.replays
		r.Problems = a.showProblems()
	}
	for c := range j.mustKeep.held {
		r.Held = append(r.Held, c.String())
	}
	slices.Sort(r.Held)
	var system, user strings.Builder
	if err := prompts().ExecuteTemplate(&system, reference, nil); err != nil {
		return nil, err
	}
	err := prompts().ExecuteTemplate(&user, "item.md", r)
	return []model.Message{{Role: "system", Content: system.String()}, {Role: "user", Content: user.String()}}, err
}

// neighbours names the suite's goals on the constraint of a seed case that is to be written.
func (g *generator) neighbours(j *job) (named []string) {
	const maxNeighbours = 20
	if j.Need != plan.NeedSeed {
		return nil
	}
	for _, seed := range g.seeds {
		if seed.Seed == nil {
			continue
		}
		for _, goal := range seed.Seed.Targets {
			if goal.Constraint == j.Constraint && goal.Instruction != "" && len(named) < maxNeighbours {
				named = append(named, text.Clip(seed.Seed.Title+" ("+goal.Instruction+")", 200))
			}
		}
	}
	return named
}

// showProblems returns the first problems, each with the line that it is on.
func (a *attempt) showProblems() (shown []string) {
	lines := bytes.Split(a.body, []byte("\n"))
	for _, problem := range a.problems[:min(len(a.problems), maxProblemsShown)] {
		entry := problem.Error()
		if problem.File == a.path && problem.Line > 0 && problem.Line <= len(lines) {
			entry += "\n  the line: " + text.Clip(string(lines[problem.Line-1]), 200)
		}
		shown = append(shown, entry)
	}
	return shown
}

// worldsOf returns the shared worlds that a job's subject extends: the suite's own, or else the built-in ones.
func (g *generator) worldsOf(j *job) (worlds []example) {
	if j.subject == nil || j.subject.Written == nil {
		return nil
	}
	for _, name := range j.subject.Written.Extends {
		for _, files := range []fs.FS{g.Source.Tree().FS, cases.Files} {
			names, _ := load.Tree{FS: files}.List("worlds")
			if i := slices.IndexFunc(names, func(path string) bool { return load.Stem(path) == name }); i >= 0 {
				file, _ := load.Tree{FS: files}.Read(names[i]) // It has compiled.
				worlds = append(worlds, example{Language: load.Ext(names[i])[1:], Text: string(file.Data)})
				break
			}
		}
	}
	return worlds
}
