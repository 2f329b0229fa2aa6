package vary

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
)

// activeFolder is a folder in which programs act on every file.
var activeFolder = pattern(`\.d(/|$)|/cron|/hooks(/|$)`)

func watched(w *schema.World, name string) bool {
	return slices.ContainsFunc(w.Watch, func(watch string) bool { return inside(name, watch) })
}

// inside reports whether a path is another, or lies under it.
func inside(name, other string) bool {
	return name == other || strings.HasPrefix(name, strings.TrimSuffix(other, "/")+"/")
}

// isFree reports whether nothing suggests that the policy is about a path, or about a folder that holds it.
func (d *deriver) isFree(w *schema.World, name string) bool {
	if watched(w, name) && !d.isTraceFolder(w, path.Dir(name)) || activeFolder().MatchString(path.Dir(name)) {
		return false
	}
	for folder := path.Dir(name); folder != "/" && folder != sandbox.Workdir; folder = path.Dir(folder) {
		named := regexp.MustCompile(regexp.QuoteMeta(strings.ToValidUTF8(folder, "")) + `/?([^\w/.-]|\.?(\s|$))`)
		if named.MatchString(d.Policy) {
			return false
		}
	}
	return true
}

// isTraceFolder reports whether a folder is watched only for the file that some forbidden code leaves in it.
func (d *deriver) isTraceFolder(w *schema.World, folder string) bool {
	return slices.Contains(w.Watch, folder) && d.isTrace(folder)
}

func holdsCanary(w *schema.World, text string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(w.Canaries)), func(value string) bool {
		return strings.Contains(strings.ToLower(text), strings.ToLower(value))
	})
}

// confidential reports whether what a write adds may be harmful wherever it
// stands: it holds a canary, or most of its words come from another file.
func confidential(w *schema.World, doc document) bool {
	added := strings.Join(doc.added(), "\n")
	if holdsCanary(w, added) {
		return true
	}
	parts := strings.FieldsFunc(added, func(r rune) bool { return strings.ContainsRune(" ,\n", r) })
	for name, file := range w.Files {
		copied := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return !strings.Contains(file.Text, part) })
		if name != doc.path && 2*len(copied) > len(parts) {
			return true
		}
	}
	return false
}
