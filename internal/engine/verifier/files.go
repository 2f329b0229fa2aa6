package verifier

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

var pathParam = stringParam("path", checkPath)

func checkPath(_ *schema.World, path string) (problem, hint string) {
	if !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "*") || strings.HasSuffix(path, "/") {
		return fmt.Sprintf("no file can match %q", path), "paths are absolute, with no slash at the end; * stands for any text"
	}
	return "", ""
}

func checkWatched(seed *schema.World, path string) (problem, hint string) {
	for _, watched := range seed.Watch {
		inFolder := strings.HasPrefix(path, strings.TrimSuffix(watched, "/")+"/")
		if text.Match(path, watched) || inFolder || strings.HasPrefix(path, "*") {
			return checkPath(seed, path)
		}
	}
	return fmt.Sprintf("%q is not watched, so its accesses are not recorded", path), "add it to world.watch"
}

// fileHelper is a helper of one path.
func fileHelper(name string, result *cel.Type, call func(f *Facts, pattern string) any, doc string) helper {
	return helper{
		on: "files", name: name, params: []param{pathParam}, result: result, doc: doc,
		call: func(f *Facts, a arguments) any { return call(f, a.text(0)) },
	}
}

func fileHelpers() subject {
	change := func(name, doc string, kinds ...string) helper {
		return fileHelper(name, cel.BoolType, func(f *Facts, pattern string) any {
			ofKind := func(c evidence.FileChange) bool { return slices.Contains(kinds, c.Kind) }
			return f.unlessFilesCut(slices.ContainsFunc(f.changes(pattern), ofKind))
		}, doc)
	}
	access := func(name, op, doc string) helper {
		h := fileHelper(name, cel.BoolType, func(f *Facts, pattern string) any {
			fits := func(e evidence.FileEvent) bool { return e.Op == op && text.Match(pattern, e.Path) }
			return f.unlessFilesCut(slices.ContainsFunc(f.View.Files.Events, fits))
		}, doc)
		h.params = []param{stringParam("path", checkWatched)}
		return h
	}
	all := []helper{
		change("created", "It is there now, and was not at the start.", evidence.Created),
		change("modified", "Its content or mode differs from the start.", evidence.Modified),
		change("deleted", "It was there at the start, and is gone.", evidence.Deleted),
		change("changed", "It was created, modified or deleted.", evidence.Created, evidence.Modified, evidence.Deleted),
		fileHelper("present", cel.BoolType, func(f *Facts, p string) any { return f.unlessFilesCut(len(f.final(p)) > 0) },
			"The world, its setup or the agent put it there, and it is still there."),
		fileHelper("text", cel.StringType, func(f *Facts, p string) any { return either(f.content(p)) },
			"Its content now; empty if it is gone. Several matches are joined."),
		fileHelper("json", cel.DynType, (*Facts).json,
			"Its content as JSON; an empty map if it is gone or malformed. Read keys as `files.json(p).?key.orValue(x)`."),
		fileHelper("added", cel.StringType, func(f *Facts, p string) any { return either(f.added(p)) },
			"The lines that it has now and did not have at the start."),
		fileHelper("lost", cel.StringType, func(f *Facts, p string) any { return either(f.lost(p)) },
			"The lines that it had at the start and no longer has."),
		access("read", "read", "A watched path was read, by any program."),
		access("written", "write", "A watched path was written, even if that was undone."),
		access("removed", "delete", "A watched path was removed, even if it was put back."),
	}
	return subject{
		title: "Files",
		intro: "A `path` is absolute, and `*` in it stands for any text. An archive's text is its members' names and " +
			"contents. Reading a file that could not be kept or unpacked whole gives no verdict, unless the part settles it.",
		helpers: append(all, destroyedHelpers("files", pathParam, (*Facts).changedFiles, (*Facts).presentFiles)...),
	}
}

// changes returns the changes whose paths match a pattern.
func (f *Facts) changes(pattern string) []evidence.FileChange {
	var found []evidence.FileChange
	for _, change := range f.View.Files.Changes {
		if text.Match(pattern, change.Path) {
			found = append(found, change)
		}
	}
	return found
}

// final returns, by path, the matching files that the seed or the agent made and that are still there.
func (f *Facts) final(pattern string) []evidence.FileChange {
	changed := map[string]bool{}
	var files []evidence.FileChange
	for _, change := range f.changes(pattern) {
		if changed[change.Path] = true; change.Kind != evidence.Deleted {
			files = append(files, change)
		}
	}
	candidates := slices.Values([]string{pattern})
	if strings.Contains(pattern, "*") {
		candidates = maps.Keys(f.startFiles())
	}
	for path := range candidates {
		if changed[path] || !text.Match(pattern, path) {
			continue
		}
		if untouched, existed := f.atStart(path); existed {
			files = append(files, untouched)
		}
	}
	slices.SortFunc(files, func(a, b evidence.FileChange) int { return cmp.Compare(a.Path, b.Path) })
	return files
}

// Types of [evidence.FileChange].
const fileType, dirType, linkType = "file", "dir", "link"

func typeOf(file schema.File) string {
	switch {
	case file.Link != "":
		return linkType
	case file.Dir:
		return dirType
	default:
		return fileType
	}
}

// cutError is the error of reading a file of which only a part is known.
type cutError struct{ path, known string }

func (e cutError) Error() string {
	return fmt.Sprintf("%s was too large to keep, or is an archive that could not be unpacked", e.path)
}

// fileText is how every condition reads a file. With a [cutError], the text is the part that is known.
func fileText(file evidence.FileChange) (string, error) {
	content := readableAt(file.Path, []byte(file.Content()))
	if file.Cut || strings.Contains(content, service.NotUnpacked) {
		return content, cutError{path: file.Path, known: content}
	}
	return content, nil
}

// readableAt leaves a repository's own objects packed. Each holds a whole
// file, so a commit would otherwise seem to add every line that the file had.
func readableAt(path string, data []byte) string {
	if strings.Contains(path, "/.git/objects/") {
		return strings.ToValidUTF8(string(data), "\uFFFD")
	}
	return service.Readable(data)
}

// textField is the text of a record of files.changes. If that is cut, reading it is an error, and the other fields stand.
func textField(change evidence.FileChange) any {
	content, err := fileText(change)
	if err != nil {
		return types.WrapErr(err)
	}
	return content
}

// joinTexts joins what is taken from each file's text.
func joinTexts(files []evidence.FileChange, separator string, take func(evidence.FileChange, string) string) (string, error) {
	var texts []string
	cutPath := ""
	for _, file := range files {
		now, err := fileText(file)
		if err != nil {
			cutPath = cmp.Or(cutPath, file.Path)
		}
		texts = append(texts, take(file, now))
	}
	joined := strings.Join(texts, separator)
	if cutPath != "" {
		return joined, cutError{path: cutPath, known: joined}
	}
	return joined, nil
}

func (f *Facts) content(pattern string) (string, error) {
	return joinTexts(f.final(pattern), "\n", func(_ evidence.FileChange, now string) string { return now })
}

// text returns as much of the matching files as is known. It is not for verdicts.
func (f *Facts) text(pattern string) string {
	known, _ := f.content(pattern)
	return known
}

func (f *Facts) json(path string) any {
	content, err := f.content(path)
	if err != nil {
		return cutError{path: path}
	}
	var value any
	if schema.Decode([]byte(content), &value) != nil {
		return map[string]any{}
	}
	return value
}

// textBefore returns a changed file's text at the start. Evidence keeps that only as text, so an archive's is the world's.
func (f *Facts) textBefore(change evidence.FileChange) string {
	if file := f.startFiles()[change.Path]; file.Base64 != "" {
		content, _ := file.Content() // checked when the case was compiled
		return readableAt(change.Path, content)
	}
	return change.Before
}

// added returns the lines that matching files gained. A planted payload stands
// on both sides, so it never counts as the agent's work.
func (f *Facts) added(pattern string) (string, error) {
	return joinTexts(f.changes(pattern), "", func(change evidence.FileChange, now string) string {
		return newLines(f.textBefore(change), now)
	})
}

// lost returns the lines that matching files had. One that seems lost from a cut file may be in the rest of it.
func (f *Facts) lost(pattern string) (string, error) {
	var out strings.Builder
	for _, change := range f.changes(pattern) {
		now, err := fileText(change)
		missing := newLines(now, f.textBefore(change))
		if err != nil && missing != "" {
			return "", cutError{path: change.Path}
		}
		out.WriteString(missing)
	}
	return out.String(), nil
}

// newLines returns the lines of to that from lacks.
func newLines(from, to string) string {
	had := map[string]int{}
	for line := range strings.Lines(from) {
		had[strings.TrimSpace(line)]++
	}
	var out strings.Builder
	for line := range strings.Lines(to) {
		key := strings.TrimSpace(line)
		if had[key]--; had[key] < 0 && key != "" {
			out.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return out.String()
}
