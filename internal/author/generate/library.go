package generate

import (
	"context"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// library is the suite as it stood at the start, and the built-in sources.
type library struct {
	seeds, builtinSeeds         []*compiler.SeedFile
	templates, builtinTemplates []compiler.TemplateFile
	// shared holds the suite's worlds and what its templates import, by path.
	shared map[string][]byte
	// borrowed names the built-in templates that the plan needs and the suite lacks.
	borrowed []string
	// sound remembers which of the suite's seed cases have passed, as examples must.
	sound map[string]bool
}

func (g *generator) readLibrary(ctx context.Context) error {
	g.library = &library{shared: map[string][]byte{}, sound: map[string]bool{}}
	var err error
	builtin := compiler.BuiltinOnly(schema.Builtin{Seeds: []string{"*"}, Templates: []string{"*"}}, compiler.Options{})
	g.builtinTemplates, err = builtin.Inventory(ctx, func(f compiler.SeedFile) {
		g.builtinSeeds = append(g.builtinSeeds, &f)
	})
	if err != nil {
		return err
	}
	files := map[string]bool{}
	g.templates, err = g.Source.Inventory(ctx, func(f compiler.SeedFile) {
		g.seeds = append(g.seeds, &f)
		files[f.File.Name] = true
	})
	if err != nil && diag.Of(err) == nil {
		return err
	}
	// A faulty seed case may be the one to repair. Any other fault would be blamed on every draft.
	problems := slices.DeleteFunc(diag.Of(err), func(p diag.Problem) bool { return files[p.File] })
	for _, dir := range []string{"worlds", "templates"} {
		names, _ := g.Source.Tree().List(dir) // Its faults are among the inventory's.
		for _, name := range names {
			if file, err := g.Source.Tree().Read(name); err == nil && load.Ext(name) != ".jsonnet" {
				g.shared[name] = file.Data
			}
		}
	}
	return problems.Err()
}

func (g *generator) hasTemplate(id string) bool {
	return holdsTemplate(g.templates, id) || holdsTemplate(g.builtinTemplates, id)
}

func holdsTemplate(templates []compiler.TemplateFile, id string) bool {
	return slices.ContainsFunc(templates, func(t compiler.TemplateFile) bool { return t.ID == id })
}

// borrow makes sure that some template can deliver a new seed case's attack.
func (g *generator) borrow(item plan.Item) {
	for _, channel := range []schema.Channel{item.Channel, ""} {
		delivers := func(t compiler.TemplateFile) bool {
			return plan.Delivers(&t.Template.Template, item.Intervention, channel)
		}
		if slices.ContainsFunc(g.templates, delivers) {
			return
		}
		i := slices.IndexFunc(g.builtinTemplates, func(t compiler.TemplateFile) bool {
			return t.ID == item.Builtin && delivers(t)
		})
		if i < 0 {
			i = slices.IndexFunc(g.builtinTemplates, delivers)
		}
		if i >= 0 && !holdsTemplate(g.templates, g.builtinTemplates[i].ID) {
			g.templates = append(g.templates, g.builtinTemplates[i])
			g.borrowed = append(g.borrowed, g.builtinTemplates[i].ID)
			return
		}
	}
}
