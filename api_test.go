package redcase_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/redcase/redcase"

// An outside program cannot name a type of internal/, unless a public package
// has an alias for it. Then it can reach that type's fields and methods too.
func TestThePublicAPINeedsNothingInternal(t *testing.T) {
	packages := loadPackages(t, ".", "./cases", "./compiler/...", "./knowledge/...", "./plugins/...", "./schema/...")
	if len(packages) < 15 {
		t.Fatalf("found only %d public packages", len(packages))
	}
	for _, leak := range internalMentions(packages) {
		t.Error(leak)
	}
}

func TestInternalTypesAreFoundWhereverTheyHide(t *testing.T) {
	leaks := strings.Join(internalMentions(loadPackages(t, "./testdata/leaky")), "\n")
	for _, name := range []string{"Result", "Field", "Method", "Callback", "Generic", "Hidden", "Aliased"} {
		if !strings.Contains(leaks, "leaky."+name) {
			t.Errorf("%s was not found among:\n%s", name, leaks)
		}
	}
	if strings.Contains(leaks, "leaky.Fine") {
		t.Errorf("Fine was blamed:\n%s", leaks)
	}
}

// loadPackages reads the types of packages from what the compiler exports.
func loadPackages(t *testing.T, patterns ...string) (packages []*types.Package) {
	const format = "{{.ImportPath}}\t{{.DepOnly}}\t{{.Export}}"
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-deps", "-f", format}, patterns...)...)
	list.Stderr = os.Stderr
	exports := map[string]string{}
	var named []string
	for line := range strings.Lines(string(must(list.Output()))) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		path, onlyImported, export := fields[0], fields[1] == "true", fields[2]
		exports[path] = export
		if !onlyImported && !strings.Contains(path, "/internal/") {
			named = append(named, path)
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	for _, path := range named {
		packages = append(packages, must(compiled.Import(path)))
	}
	return packages
}

// internalMentions says where the packages' exported names lead to a type that only this module can name.
func internalMentions(packages []*types.Package) []string {
	w := &apiWalk{aliased: map[types.Type]bool{}}
	var exported []types.Object
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			exported = append(exported, object)
			if typeName, ok := object.(*types.TypeName); ok && typeName.IsAlias() {
				w.aliased[types.Unalias(object.Type())] = true
			}
		}
	}
	for _, object := range exported {
		w.seen = map[types.Type]bool{}
		w.visit(object.Pkg().Name()+"."+object.Name(), object.Type())
	}
	return w.leaks
}

type apiWalk struct {
	aliased, seen map[types.Type]bool
	leaks         []string
}

func (w *apiWalk) visit(path string, t types.Type) {
	t = types.Unalias(t)
	if w.seen[t] {
		return
	}
	w.seen[t] = true
	switch t := t.(type) {
	case *types.Named:
		w.visitNamed(path, t)
	case *types.Map:
		w.visit(path, t.Key())
		w.visit(path, t.Elem())
	case interface{ Elem() types.Type }:
		w.visit(path, t.Elem())
	case *types.Signature:
		w.visit(path, t.Params())
		w.visit(path, t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			w.visit(path, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				w.visit(path+"."+field.Name(), field.Type())
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			w.visitMethod(path, method)
		}
	}
}

func (w *apiWalk) visitNamed(path string, t *types.Named) {
	for argument := range t.TypeArgs().Types() {
		w.visit(path, argument)
	}
	pkg := t.Obj().Pkg()
	if pkg == nil || !strings.HasPrefix(pkg.Path(), module) {
		return
	}
	if strings.Contains(pkg.Path(), "/internal/") && !w.aliased[t] {
		w.leaks = append(w.leaks, path+" mentions "+t.String())
		return
	}
	w.visit(path, t.Underlying())
	for method := range t.Methods() {
		w.visitMethod(path, method)
	}
}

func (w *apiWalk) visitMethod(path string, method *types.Func) {
	if method.Exported() {
		w.visit(path+"."+method.Name(), method.Type())
	}
}
