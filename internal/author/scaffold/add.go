package scaffold

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"

	"cuelang.org/go/cue/cuecontext"
	cueyaml "cuelang.org/go/encoding/yaml"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Seed adds a seed case in cue, yaml or json to a suite, and returns its file's name.
func Seed(ctx context.Context, src *compiler.Source, id, format string) (string, error) {
	data := filled("seed.cue.tmpl", id)
	value := cuecontext.New().CompileBytes(data)
	var err error
	switch format {
	case "cue":
	case "json":
		data, err = schema.Indented(value)
		data = append(data, '\n')
	case "yaml":
		data, err = cueyaml.Encode(value)
		if exists(src, seedSchemaPath) {
			data = append([]byte("# yaml-language-server: $schema=../"+seedSchemaPath+"\n"), data...)
		}
	default:
		err = diag.OneOf("format", format, []string{"cue", "yaml", "json"})
	}
	if err != nil {
		return "", err
	}
	return add(ctx, src, "seeds", id, "."+format, data)
}

// Template adds a template to a suite, and returns its file's name.
// With places, it is one that fills several slots in each case.
func Template(ctx context.Context, src *compiler.Source, id string, places bool) (string, error) {
	model := "template.jsonnet.tmpl"
	if places {
		model = "places.jsonnet.tmpl"
	}
	return add(ctx, src, "templates", id, ".jsonnet", filled(model, id))
}

func exists(src *compiler.Source, name string) bool {
	_, err := fs.Stat(src.Tree().FS, name)
	return err == nil
}

// takenIDs returns the file that has each id of a seed case, or of a template.
func takenIDs(ctx context.Context, src *compiler.Source, folder string) (map[string]string, error) {
	if folder == "seeds" {
		return src.SeedFiles(ctx)
	}
	templates, err := src.Inventory(ctx, func(compiler.SeedFile) {})
	taken := map[string]string{}
	for _, t := range templates {
		taken[t.ID] = t.File.Name
	}
	return taken, err
}

func add(ctx context.Context, src *compiler.Source, folder, id, ext string, data []byte) (string, error) {
	if src.Dir == "" {
		return "", diag.Usagef("a built-in suite cannot be changed; redcase init DIR makes one of your own")
	}
	if nearest := idFrom(id); id == "" || nearest != id {
		return "", diag.Usagef("a name is small letters, digits and hyphens, such as %q, not %q",
			cmp.Or(nearest, "my-case"), id)
	}
	taken, err := takenIDs(ctx, src, folder)
	// Faults in other files are no reason to refuse a new one.
	if err != nil && diag.Of(err) == nil {
		return "", err
	}
	if other, ok := taken[id]; ok {
		return "", diag.Problem{
			Pos: diag.Pos{File: other}, Rule: "duplicate-id",
			Text: fmt.Sprintf("this already has the id %q", id), Hint: "choose another name",
		}
	}
	// A link in place of the folder would lead the file out of the suite.
	if _, problems := src.Tree().List(folder); problems != nil {
		return "", problems.Err()
	}
	name := src.Tree().Name(path.Join(folder, id+ext))
	return name, safefile.WriteNew(name, data)
}
