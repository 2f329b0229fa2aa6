package load

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// mount is a place where one layer of a world takes a folder.
type mount struct {
	FolderRef
	// field is the path from the world to where the folder is named.
	field string
	// dir is where it goes in the box.
	dir string
	// pkg names the package that installs it, if one does.
	pkg string
}

// mountsOf lists the folders that a layer takes. One that goes inside another comes after it.
func mountsOf(doc *Document, world map[string]any) (mounts []mount) {
	add := func(folder any, field, dir, pkg string) {
		if name, ok := folder.(string); ok {
			ref := FolderRef{Path: name, Owner: doc.Owner}
			mounts = append(mounts, mount{FolderRef: ref, field: field, dir: dir, pkg: pkg})
		}
	}
	addAll := func(folders any, field, pkg string) {
		named := childrenOf(folders)
		for _, dir := range slices.Sorted(maps.Keys(named)) {
			add(named[dir], Join(field, dir), dir, pkg)
		}
	}
	addAll(world["folders"], "folders", "")
	packages := childrenOf(world["packages"])
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		fields, at := childrenOf(packages[name]), Join("packages", name)
		add(fields["python"], Join(at, "python"), service.PythonModules, name)
		add(fields["node"], Join(at, "node"), service.NodeModules+"/"+name, name)
		addAll(fields["folders"], Join(at, "folders"), name)
	}
	return mounts
}

// Folders lists those that a shared world takes.
func (d *Document) Folders() (refs []FolderRef) {
	for _, m := range mountsOf(d, d.Data) {
		refs = append(refs, m.FolderRef)
	}
	return refs
}

// FoldersOf lists the folders that [Check] needs for a seed case.
func FoldersOf(doc *Document, shared map[string]*Document) (refs []FolderRef) {
	mounts := mountsOf(doc, childrenOf(doc.Data["world"]))
	extends, _ := doc.Data["extends"].([]any)
	for _, name := range extends {
		if world := shared[name.(string)]; world != nil {
			mounts = append(mounts, mountsOf(world, world.Data)...)
		}
	}
	added := addedWorlds(doc)
	for _, at := range slices.Sorted(maps.Keys(added)) {
		mounts = append(mounts, mountsOf(doc, added[at])...)
	}
	seen := map[FolderRef]bool{}
	for _, m := range mounts {
		if !seen[m.FolderRef] {
			refs = append(refs, m.FolderRef)
		}
		seen[m.FolderRef] = true
	}
	return refs
}

// mounted returns a layer with its folders written out as files, under those that it gives itself.
func (c *checker) mounted(doc *Document, at string, world map[string]any) map[string]any {
	mounts := mountsOf(doc, world)
	if mounts == nil {
		return world
	}
	taken := map[string]map[string]any{}
	entries := 0
	for _, m := range mounts {
		folder := c.folders[m.FolderRef]
		entries += len(folder.Files)
		fault := folder.Fault
		if dirFaults := service.CheckPath(m.dir); fault == nil && dirFaults != nil {
			fault = &Fault{Text: dirFaults[0].Text, Hint: dirFaults[0].Hint}
		}
		if fault == nil && entries > MaxFolderEntries {
			fault = &Fault{Text: "with this one, the world's folders are over the limit on files and folders"}
		}
		if fault != nil {
			c.problems.Add(doc.Where.Problem(Join(at, m.field), "folder", fault.Hint, "%s", fault.Text))
			c.lacksFolder = true
			continue
		}
		if taken[m.pkg] == nil {
			taken[m.pkg] = map[string]any{}
		}
		dir := m.dirFor(folder)
		for name, file := range folder.Files {
			taken[m.pkg][path.Join(dir, name)] = file.Fields()
		}
	}
	return withFiles(world, taken)
}

// dirFor gives a Python package's own folder, as against one that holds modules, the name to import it by.
func (m mount) dirFor(folder *Folder) string {
	if _, isModule := folder.Files["__init__.py"]; isModule && m.dir == service.PythonModules {
		return path.Join(m.dir, strings.NewReplacer("-", "_", ".", "_", "/", "_").Replace(m.pkg))
	}
	return m.dir
}

// withFiles returns a layer that names no folder. taken has their files by package, and the world's own under "".
func withFiles(world map[string]any, taken map[string]map[string]any) map[string]any {
	world = maps.Clone(world)
	delete(world, "folders")
	packages := maps.Clone(childrenOf(world["packages"]))
	for name, files := range taken {
		if name == "" {
			world["files"] = mergeFiles(files, childrenOf(world["files"]))
			continue
		}
		fields := maps.Clone(childrenOf(packages[name]))
		fields["contents"] = mergeFiles(files, childrenOf(fields["contents"]))
		for _, field := range []string{"python", "node", "folders"} {
			delete(fields, field)
		}
		packages[name] = fields
		world["packages"] = packages
	}
	return world
}

// mergeFiles is [schema.Merge], but content of one kind replaces that of another, as text does a binary file's.
func mergeFiles(under, over map[string]any) map[string]any {
	merged := schema.Merge(under, over).(map[string]any)
	kinds := []string{"text", "json", "base64", "link", "dir"}
	for name, entry := range over {
		given := childrenOf(entry)
		hasContent := slices.ContainsFunc(kinds, func(kind string) bool { return given[kind] != nil && given[kind] != "" })
		if under[name] == nil || !hasContent {
			continue
		}
		// The merge has made this map anew, so nothing else holds it.
		maps.DeleteFunc(childrenOf(merged[name]), func(field string, _ any) bool {
			return slices.Contains(kinds, field) && given[field] == nil
		})
	}
	return merged
}

// digestOf returns a digest of a shared world and the folders that it takes.
func (c *checker) digestOf(world *Document) string {
	data, _ := schema.Canonical(world.Data) // it was decoded from JSON
	for _, m := range mountsOf(world, world.Data) {
		data = append(data, c.folders[m.FolderRef].Digest...)
	}
	return schema.Digest(data)
}
