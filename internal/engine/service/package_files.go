package service

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
)

// Where packages' modules are installed. Node looks in every folder above a
// program, so it finds the root's from anywhere.
const (
	PythonModules = "/usr/local/lib/python3/site-packages"
	NodeModules   = "/node_modules"
)

// PackageFiles returns all that installing a package writes.
func PackageFiles(p schema.Package) map[string]schema.File {
	files := map[string]schema.File{}
	maps.Copy(files, p.Contents)
	for name, text := range p.Files {
		file := schema.File{Text: text}
		if strings.HasPrefix(text, "#!") {
			file.Mode = "0755"
		}
		files[name] = file
	}
	return files
}

func (s *Services) writePackage(ctx context.Context, p schema.Package) error {
	files := PackageFiles(p)
	for _, name := range sorted(files) {
		file, err := BoxFile(name, files[name])
		if err != nil {
			return err
		}
		switch {
		case file.Mode.IsRegular():
			err = s.onBox(ctx, func(box sandbox.Box) error { return box.WriteFile(ctx, file) })
		case file.Mode.IsDir():
			_, err = s.run(ctx, "mkdir", "-p", "-m", files[name].Permissions(), "--", file.Path)
		default:
			const link = `mkdir -p -- "${1%/*}/" && ln -sfn -- "$0" "$1"`
			_, err = s.run(ctx, "sh", "-c", link, string(file.Data), file.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// removePackage also removes the modules' folders once they are empty, since Python would import an empty one.
func (s *Services) removePackage(ctx context.Context, p schema.Package) error {
	var leaves []string
	folders := map[string]bool{}
	for name, file := range PackageFiles(p) {
		dir := path.Clean(name)
		if !file.Dir {
			leaves = append(leaves, name)
			dir = path.Dir(dir)
		}
		for ; strings.HasPrefix(dir, PythonModules+"/") || strings.HasPrefix(dir, NodeModules+"/"); dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	slices.Sort(leaves)
	deepestFirst := sorted(folders)
	slices.Reverse(deepestFirst)
	if err := s.runOnEach(ctx, []string{"rm", "-f", "--"}, leaves); err != nil {
		return err
	}
	const prune = `for dir; do rm -rf "$dir/__pycache__"; rmdir "$dir" 2>/dev/null; done; true`
	return s.runOnEach(ctx, []string{"sh", "-c", prune, "sh"}, deepestFirst)
}

// runOnEach gives a command its operands a few at a time, as xargs does.
func (s *Services) runOnEach(ctx context.Context, command, operands []string) error {
	for some := range slices.Chunk(operands, 200) {
		if _, err := s.run(ctx, slices.Concat(command, some)...); err != nil {
			return err
		}
	}
	return nil
}

// packageContents holds a package's contents to the rules for a world's files.
func (f *faults) packageContents(name string, p schema.Package) {
	var found faults
	found.files(&schema.World{Files: p.Contents})
	for _, fault := range found {
		f.add(fault.Text, fault.Hint, append([]string{"packages", name, "contents"}, fault.Path[1:]...)...)
	}
}
