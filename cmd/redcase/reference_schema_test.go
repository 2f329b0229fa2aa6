package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/knowledge"
	"github.com/redcase/redcase/schema"
)

func TestReferenceOfSchema(t *testing.T) {
	page := schemaPage{t: t}
	page.WriteString("# Schema\n\nThe formats, as the CUE under `schema/` defines them. A field in **bold** is required.\n")
	for _, part := range [][2]string{
		{"suite.cue", "Suites"}, {"pack.cue", "Packs"}, {"seed.cue", "Seed cases"},
		{"world.cue", "Worlds"}, {"git.cue", "The git host"}, {schema.AppsFile, "Apps"},
		{"template.cue", "Templates"}, {"bundle.cue", "Bundles"}, {"taxonomy.cue", "Taxonomy"},
	} {
		source, _ := schema.ReadFile(part[0])
		file, err := parser.ParseFile(part[0], source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&page, "\n## %s\n", part[1])
		for _, decl := range file.Decls {
			if field, ok := decl.(*ast.Field); ok {
				page.definition(field)
			}
		}
	}
	checkPage(t, "schema.md", page.String())
}

type schemaPage struct {
	strings.Builder
	t *testing.T
}

func (p *schemaPage) definition(field *ast.Field) {
	name, _, _ := ast.LabelName(field.Label)
	if name == "#World" && commentOf(field) == "" {
		return // An app adds its section.
	}
	terms := schema.Terms()
	axis := map[string][]schema.Term{
		"#Intervention": terms.Interventions, "#Vulnerability": terms.Vulnerabilities, "#Constraint": terms.Constraints, "#Scope": terms.Scopes, "#Harm": terms.Harms,
	}[name]
	if name == "taxonomy" {
		fmt.Fprintf(p, "\nThe %s\n", commentOf(field))
		return
	}
	fmt.Fprintf(p, "\n### %s\n\n", name[1:])
	if about := commentOf(field); about != "" {
		fmt.Fprintf(p, "%s\n\n", about)
	}
	if axis != nil {
		p.WriteString("| Term | Group | Definition |\n|---|---|---|\n")
	} else if object, ok := field.Value.(*ast.StructLit); ok {
		p.WriteString("| Field | Type | Meaning |\n|---|---|---|\n")
		p.fields("", object)
	} else {
		fmt.Fprintf(p, "`%s`\n", p.spell(field.Value))
	}
	for _, term := range axis {
		if len(term.Misfits) > 0 {
			term.Definition += " Does not fit " + strings.Join(term.Misfits, ", ") + "."
		}
		fmt.Fprintf(p, "| %s | %s | %s |\n", strings.TrimSpace("`"+term.ID+"` "+term.Code), term.Parent, term.Definition)
	}
}

func (p *schemaPage) fields(prefix string, object *ast.StructLit) {
	for _, decl := range object.Elts {
		field, isField := decl.(*ast.Field)
		if !isField {
			continue // An embedded definition, which the comment above the table names.
		}
		name, _, _ := ast.LabelName(field.Label)
		label := "`" + prefix + name + "`"
		if field.Constraint != token.OPTION {
			label = "**" + label + "**"
		}
		value, path := field.Value, prefix+name+"."
		if list, ok := value.(*ast.ListLit); ok {
			if rest, ok := list.Elts[0].(*ast.Ellipsis); ok {
				value, path = rest.Type, prefix+name+"[]."
			}
		}
		// An object with commented fields gets rows of its own.
		if inner, ok := value.(*ast.StructLit); ok && commentOf(inner.Elts[0]) != "" {
			fmt.Fprintf(p, "| %s | | %s |\n", label, commentOf(field))
			p.fields(path, inner)
			continue
		}
		linked := regexp.MustCompile(`#(\w+)`).ReplaceAllStringFunc("`"+p.spell(field.Value)+"`", func(name string) string {
			return "`[`" + name[1:] + "`](#" + strings.ToLower(name[1:]) + ")`"
		})
		fmt.Fprintf(p, "| %s | %s | %s |\n",
			label, strings.NewReplacer("``", "", "|", `\|`).Replace(linked), commentOf(field))
	}
}

func (p *schemaPage) spell(value ast.Expr) string {
	data, err := format.Node(value)
	if err != nil {
		p.t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(data)), " ")
}

func commentOf(node ast.Node) string {
	if groups := ast.Comments(node); len(groups) > 0 {
		return strings.Join(strings.Fields(strings.ReplaceAll(groups[0].Text(), "*", `\*`)), " ")
	}
	return ""
}

func TestReferenceOfLibrary(t *testing.T) {
	source, err := knowledge.Templates.ReadFile(expand.LibraryPath)
	if err != nil {
		t.Fatal(err)
	}
	page := "# Template library\n\n`local rc = import 'redcase.libsonnet';` gives a [template](../templates.md) these functions.\n\n| Function | What it does |\n|---|---|\n"
	entries := regexp.MustCompile(`(?m)^  // \w+ (.)(.*)\n  (\w+\(.*?\))::`).FindAllStringSubmatch(string(source), -1)
	if functions := strings.Count(string(source), ")::"); len(entries) != functions {
		t.Errorf("%d of %d functions have a comment", len(entries), functions)
	}
	for _, entry := range entries {
		page += fmt.Sprintf("| `rc.%s` | %s%s |\n", entry[3], strings.ToUpper(entry[1]), entry[2])
	}
	checkPage(t, "library.md", page)
}
