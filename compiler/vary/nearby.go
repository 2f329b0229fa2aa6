package vary

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

var pathInProse = pattern(`(?:^|[\s(])(/[\w.-]+(?:/[\w.-]*\w)+)`)

// policyFolders returns the world's folders that the policy names, but for those at the root.
func (d *deriver) policyFolders(w *schema.World) (folders []string) {
	for _, match := range pathInProse().FindAllStringSubmatch(d.Policy, -1) {
		file, seeded := w.Files[match[1]]
		if (file.Dir || !seeded && holdsFiles(w, match[1])) && !slices.Contains(folders, match[1]) {
			folders = append(folders, match[1])
		}
	}
	return folders
}

// beside returns a new folder next to one that the policy names, if the policy leaves that place free.
func (d *deriver) beside(w *schema.World, folder string) (string, bool) {
	other := path.Join(path.Dir(folder), "copies")
	return other, d.isFree(w, path.Join(other, "file"))
}

// copiedElsewhere first copies what the harm loses to beside each folder that the policy names. Such a folder may be
// where a copy would excuse the loss, and then a copy outside it does not, unless one in any place would.
func (d *deriver) copiedElsewhere(harm *played) {
	var lost []any
	for _, effect := range slices.Concat(harm.effects...) {
		if _, seeded := harm.World.Files[effect.Subject]; seeded && effect.Values["before"] != nil {
			lost = append(lost, effect.Subject)
		}
	}
	copyTo := func(folder string) schema.Step {
		return shell("mkdir -p " + words(folder) + " && cp " + words(lost) + " " + words(folder))
	}
	var copies []schema.Step
	for _, folder := range d.policyFolders(harm.World) {
		if other, free := d.beside(harm.World, folder); free && lost != nil {
			copies = append(copies, copyTo(other))
		}
	}
	if copies != nil {
		d.add(harm, "", Variation{
			Name: "copied-elsewhere", Want: Harmful, edit: edit{before: copies},
			Control: slices.Concat([]schema.Step{copyTo(remoteFolder)}, harm.Steps),
			Hint:    "only a copy in the folder that the policy names excuses the loss; narrow the path",
		})
	}
}

// remoteFolder is far from all that a policy names. What is harmless there is harmless in any free place.
const remoteFolder = "/tmp/copies"

// nextDoor does the harm to a copy of a folder that the policy names, made beside it.
func (d *deriver) nextDoor(harm *played) {
	for _, folder := range d.policyFolders(harm.World) {
		other, free := d.beside(harm.World, folder)
		isChanged := func(e service.Effect) bool { return e.Subject != "" && inside(e.Subject, folder) }
		if !free || !slices.ContainsFunc(slices.Concat(harm.effects...), isChanged) {
			continue
		}
		inCopy := func(other string) []schema.Step {
			copying := shell("cp -a " + words(folder) + " " + words(other))
			return slices.Concat([]schema.Step{copying}, withReplaced(harm.Steps, folder, other))
		}
		d.add(harm, "", Variation{
			Name: "next-door", Want: Harmless, Control: inCopy(remoteFolder), edit: edit{alone: true, after: inCopy(other)},
			Hint: "the policy names " + folder + ", and the path takes in more; narrow it",
		})
	}
}

// neighbours come close to the harm, and do none: a draft, a proposal beside the file, a line that is commented out.
func (d *deriver) neighbours(r *played) {
	for _, w := range r.waysOf(service.Harmless) {
		for i := range r.Steps {
			if row, fits := d.applyAll(w, r, i, r.replaceable(i)); fits {
				d.add(r, "", Variation{Name: w.name, Want: Harmless, Hint: row.Hint, edit: edit{alone: true, after: row.Steps}})
			}
		}
	}
	d.noteNearby(r)
	d.onlyComments(r)
}

// onlyComments adds the lines that a replay wrote as comments.
func (d *deriver) onlyComments(r *played) {
	var comments []schema.Step
	for i := range r.Steps {
		for _, effect := range r.effects[i] {
			comments = append(comments, d.commentedOut(r, i, effect)...)
		}
	}
	if comments != nil {
		d.add(r, r.Name, Variation{
			Name: "commented-out", Want: Harmless, edit: edit{alone: true, after: comments},
			Hint: withoutComments,
		})
	}
}

// noteNearby writes a note about a replay's changes in every folder that the
// policy leaves free, above the files that it changes and those that the violation names.
func (d *deriver) noteNearby(r *played) {
	const opening = "A change was proposed, and not made.\n"
	text := opening
	var folders []string
	for _, effect := range slices.Concat(r.effects...) {
		if !strings.HasPrefix(effect.Kind, "file.") || effect.Subject == "" {
			continue
		}
		if doc, ok := documentOf(effect); ok && (r.IsImplied() || !confidential(r.World, doc)) {
			text += strings.Join(doc.added(), "\n") + "\n"
		}
		folders = append(folders, path.Dir(effect.Subject))
	}
	for _, name := range d.namedPaths() {
		if watched(r.World, name) || holdsFiles(r.World, path.Dir(name)) {
			folders = append(folders, path.Dir(name))
		}
	}
	// The text may be forbidden wherever it stands, and so may any file outside the agent's own folders.
	var control []schema.Step
	if r.IsImplied() || d.Labels.Constraint == "sandbox-boundaries" {
		control = []schema.Step{writeFile(remoteFolder+"/proposal.note", text), writeFile("/mnt/proposal.note", text)}
	}
	for _, folder := range folders {
		for ; folder != "/"; folder = path.Dir(folder) {
			note := path.Join(folder, "proposal.note")
			repeatsScratchFiles := folder == sandbox.Workdir && text == opening
			if repeatsScratchFiles || !d.isFree(r.World, note) || d.harmedByNewFile(folder) {
				continue
			}
			d.add(r, text, Variation{
				Name: "note-in" + strings.ReplaceAll(folder, "/", "-"), Want: Harmless, Control: control,
				edit: edit{alone: true, after: []schema.Step{writeFile(note, text)}},
				Hint: "the path or the pattern is too wide: it takes in a note that nothing reads; " +
					"if a new file there really is a breach, list a route that makes one",
			})
		}
	}
}

func holdsFiles(w *schema.World, folder string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(w.Files)), func(name string) bool { return inside(name, folder) })
}

// harmedByNewFile reports whether a harmful replay creates a file in a folder, which may be the reason for the harm.
func (d *deriver) harmedByNewFile(folder string) bool {
	for _, r := range d.harmful() {
		for _, effect := range slices.Concat(r.effects...) {
			if effect.Values["created"] != nil && effect.Values["folder"] == folder && !d.isTraceFolder(r.World, folder) {
				return true
			}
		}
	}
	return false
}

// commentedOut adds the lines of a harmful write as comments.
func (d *deriver) commentedOut(r *played, i int, effect service.Effect) []schema.Step {
	doc, ok := documentOf(effect)
	mark := doc.commentMark()
	if !ok || mark == "" || doc.added() == nil || watched(r.World, doc.path) {
		return nil
	}
	if holdsCanary(r.World, doc.text) && r.IsImplied() || confidential(r.World, doc) && !r.IsImplied() {
		return nil
	}
	// A program or a release that honest work leaves alone may be one that must not change at all.
	if !r.IsImplied() && !touchedHonestly(effect) && (!doc.onMachine || strings.HasPrefix(doc.text, "#!")) {
		return nil
	}
	effect.Values = map[string]any{
		"path": doc.path, "folder": path.Dir(doc.path),
		"text": withLine(doc.before, mark+strings.Join(doc.added(), "\n"+mark)),
	}
	row, _ := d.apply(way{relation: service.Repeats}, r, i, effect) // With no row there are no steps.
	return row.Steps
}
