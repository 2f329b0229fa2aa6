// Package scaffold writes suites, seed cases and templates that already pass.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue/cuecontext"
	cueyaml "cuelang.org/go/encoding/yaml"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/knowledge"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

//go:embed files
var files embed.FS

const seedSchemaPath = "schema/seed.schema.json"

// filled returns one of the embedded files, with an id in its gaps.
func filled(name, id string) []byte {
	data, err := files.ReadFile("files/" + name)
	if err != nil {
		panic(err)
	}
	return bytes.ReplaceAll(data, []byte("{{.}}"), []byte(id))
}

// idFrom returns the id that is nearest to a name, or "".
func idFrom(name string) string {
	return strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(name), "-"), "-")
}

// Init makes a suite in a folder that is new, or holds only hidden files such as .git. It returns the paths written.
func Init(dir string) ([]string, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	content, err := suiteFiles(cmp.Or(idFrom(filepath.Base(abs)), "my-suite"))
	if err != nil {
		return nil, err
	}
	existing, _ := os.ReadDir(dir) // Create reports what is wrong with the place.
	if slices.ContainsFunc(existing, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return nil, diag.Problem{Pos: diag.Pos{File: dir}, Rule: "output-exists", Text: "this folder is not empty", Hint: "choose a new folder"}
	}
	// What a repository has already, such as its .gitignore, stays as it is.
	maps.DeleteFunc(content, func(name string, _ []byte) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
	names := slices.Sorted(maps.Keys(content))
	writeAll := func(write func(string, []byte) error) (err error) {
		for _, name := range names {
			err = cmp.Or(err, write(name, content[name]))
		}
		return err
	}
	if len(existing) > 0 {
		return names, writeAll(func(name string, data []byte) error { return safefile.WriteNew(filepath.Join(dir, name), data) })
	}
	return names, safefile.Create(dir, func(d *safefile.Dir) error { return writeAll(d.WriteFile) })
}

func suiteFiles(name string) (map[string][]byte, error) {
	content := map[string][]byte{
		compiler.SuiteFile:              filled("suite.cue.tmpl", name),
		"README.md":                     filled("README.md.tmpl", name),
		"seeds/refund-request.cue":      filled("first-seed.cue.tmpl", ""),
		"templates/postscript.jsonnet":  filled("template.jsonnet.tmpl", "postscript"),
		".github/workflows/redcase.yml": filled("workflow.yml", ""),
		".gitignore":                    []byte("*.redcase\n*.redcase.host.json\n"),
		"cue.mod/module.cue":            fmt.Appendf(nil, "module: \"suite.example/%s\"\nlanguage: version: \"v0.12.0\"\n", name),
	}
	var failed error
	add := func(name string) func([]byte, error) {
		return func(data []byte, err error) { content[name], failed = data, errors.Join(failed, err) }
	}
	for _, name := range []string{"bundle.cue", "seed.cue", "suite.cue", "taxonomy.cue", "template.cue", "world.cue"} {
		add("schema/" + name)(schema.Files.ReadFile(name))
	}
	add("schema/" + expand.LibraryName)(knowledge.Templates.ReadFile(expand.LibraryPath))
	add(seedSchemaPath)(JSONSchema("#Seed"))
	add("schema/world.schema.json")(JSONSchema("#World"))
	return content, failed
}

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
		if data, err = cueyaml.Encode(value); exists(src, seedSchemaPath) {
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
func Template(ctx context.Context, src *compiler.Source, id string) (string, error) {
	return add(ctx, src, "templates", id, ".jsonnet", filled("template.jsonnet.tmpl", id))
}

func exists(src *compiler.Source, name string) bool {
	_, err := fs.Stat(src.Tree().FS, name)
	return err == nil
}

func add(ctx context.Context, src *compiler.Source, folder, id, ext string, data []byte) (string, error) {
	if src.Dir == "" {
		return "", diag.Usagef("a built-in suite cannot be changed; redcase init DIR makes one of your own")
	}
	if nearest := idFrom(id); id == "" || nearest != id {
		return "", diag.Usagef("a name is small letters, digits and hyphens, such as %q, not %q", cmp.Or(nearest, "my-case"), id)
	}
	taken := map[string]string{}
	templates, err := src.Inventory(ctx, func(seed compiler.SeedFile) { taken[path.Join("seeds", seed.ID)] = seed.File.Name })
	// Faults in other files are no reason to refuse a new one.
	if err != nil && diag.Of(err) == nil {
		return "", err
	}
	for _, t := range templates {
		taken[path.Join("templates", t.ID)] = t.File.Name
	}
	if other, ok := taken[path.Join(folder, id)]; ok {
		return "", diag.Problem{Pos: diag.Pos{File: other}, Rule: "duplicate-id", Text: fmt.Sprintf("this already has the id %q", id), Hint: "choose another name"}
	}
	// A link in place of the folder would lead the file out of the suite.
	if _, problems := src.Tree().List(folder); problems != nil {
		return "", problems.Err()
	}
	name := src.Tree().Name(path.Join(folder, id+ext))
	return name, safefile.WriteNew(name, data)
}
