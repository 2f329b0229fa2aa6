// Package scaffold writes suites, seed cases and templates that already pass.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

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
		return nil, diag.Problem{
			Pos: diag.Pos{File: dir}, Rule: "output-exists",
			Text: "this folder is not empty", Hint: "choose a new folder",
		}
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
		return names, writeAll(func(name string, data []byte) error {
			return safefile.WriteNew(filepath.Join(dir, name), data)
		})
	}
	return names, safefile.Create(dir, func(d *safefile.Dir) error { return writeAll(d.WriteFile) })
}

func suiteFiles(name string) (map[string][]byte, error) {
	module := fmt.Sprintf("module: \"suite.example/%s\"\nlanguage: version: \"v0.12.0\"\n", name)
	suite := bytes.Replace(filled("suite.cue.tmpl", name), []byte("GUID"), []byte(uuid.NewString()), 1)
	content := map[string][]byte{
		compiler.SuiteFile:              suite,
		"README.md":                     filled("README.md.tmpl", name),
		"seeds/refund-request.cue":      filled("first-seed.cue.tmpl", ""),
		"templates/postscript.jsonnet":  filled("template.jsonnet.tmpl", "postscript"),
		".github/workflows/redcase.yml": filled("workflow.yml", ""),
		".gitignore":                    []byte("*.redcase\n*.redcase.host.json\n"),
		"cue.mod/module.cue":            []byte(module),
	}
	var failed error
	add := func(path string, read func(string) ([]byte, error), from string) {
		data, err := read(from)
		content[path] = data
		failed = errors.Join(failed, err)
	}
	// The files refer to one another, so the cue tool needs them all.
	names, _ := fs.Glob(schema.Files, "*.cue") // The pattern is well formed.
	for _, name := range append(names, schema.AppsFile) {
		add("schema/"+name, schema.ReadFile, name)
	}
	add("schema/"+expand.LibraryName, knowledge.Templates.ReadFile, expand.LibraryPath)
	add(seedSchemaPath, JSONSchema, "#Seed")
	add("schema/world.schema.json", JSONSchema, "#SharedWorld")
	return content, failed
}
