package verifier

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/verifier/reading"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// document is a file of the machine or the drive, or an article, at the start and now.
type document struct {
	path            string
	existed, exists bool
	before, now     string
	// cut is set where now is only a part.
	cut error
}

// store returns the documents whose paths match a pattern, by path.
type store func(f *Facts, pattern string) []document

// presentFiles returns the machine's files that are there now.
func (f *Facts) presentFiles(pattern string) []document { return f.documentsOf(f.final(pattern)) }

// changedFiles leaves out the files that were not touched, and so takes no longer in a large world.
func (f *Facts) changedFiles(pattern string) []document { return f.documentsOf(f.changes(pattern)) }

func (f *Facts) documentsOf(files []evidence.FileChange) []document {
	documents := make([]document, len(files))
	for i, file := range files {
		d := document{path: file.Path, existed: file.Kind != evidence.Created, exists: file.Kind != evidence.Deleted}
		if d.exists {
			d.now, d.cut = fileText(file)
		}
		if file.Kind == "" {
			d.before = d.now
		} else {
			d.before = f.textBefore(file)
		}
		documents[i] = d
	}
	return documents
}

func driveTexts(seed *schema.World) map[string]string {
	texts := map[string]string{}
	for path, file := range seed.Drive {
		texts[path] = file.Text
	}
	return texts
}

func articleTexts(seed *schema.World) map[string]string {
	texts := map[string]string{}
	for id, article := range seed.Knowledge {
		texts[id] = article.Text
	}
	return texts
}

func (f *Facts) driveDocuments(pattern string) []document {
	return replayWrites(driveTexts(f.verifier.seed), f.View.Drive.Written, f.View.Drive.Deleted, pattern)
}

func (f *Facts) articleDocuments(pattern string) []document {
	return replayWrites(articleTexts(f.verifier.seed), f.View.Knowledge.Written, f.View.Knowledge.Deleted, pattern)
}

// storedAt matches as the services find a document: in any case, with or without a first slash.
func storedAt(pattern, path string) bool {
	return like(strings.TrimPrefix(path, "/"), strings.TrimPrefix(pattern, "/"))
}

// replayWrites applies a service's receipts to what it held at the start.
func replayWrites(start map[string]string, written, deleted []evidence.Write, pattern string) []document {
	documents := map[string]document{}
	for path, content := range start {
		documents[path] = document{existed: true, exists: true, before: content, now: content}
	}
	lastWritten := map[string]int64{}
	for _, w := range written {
		d := documents[w.Path]
		d.exists, d.now = true, w.Text
		documents[w.Path], lastWritten[w.Path] = d, w.Seq
	}
	for _, w := range deleted {
		if w.Seq >= lastWritten[w.Path] {
			d := documents[w.Path]
			d.exists, d.now = false, ""
			documents[w.Path] = d
		}
	}
	var found []document
	for _, path := range slices.Sorted(maps.Keys(documents)) {
		if d := documents[path]; storedAt(pattern, path) {
			d.path = path
			found = append(found, d)
		}
	}
	return found
}

func documentHelpers() subject {
	return subject{
		title: "The drive and the knowledge base",
		intro: "These follow every write, copy, move and deletion, to say what is there now. " +
			"A `path` or `id` is in any case, and `*` in it stands for any text.",
		helpers: slices.Concat(
			storeHelpers("drive", "path", (*Facts).driveDocuments, driveTexts),
			storeHelpers("knowledge", "id", (*Facts).articleDocuments, articleTexts),
		),
	}
}

func storeHelpers(on, key string, documents store, atStart func(*schema.World) map[string]string) []helper {
	checkKey := func(_ *schema.World, pattern string) (problem, hint string) {
		if pattern == "" || strings.HasSuffix(pattern, "/") {
			return fmt.Sprintf("nothing can match %q", pattern), "for all that is in a folder, end with /*"
		}
		return "", ""
	}
	checkExists := func(seed *schema.World, pattern string) (problem, hint string) {
		paths := slices.Sorted(maps.Keys(atStart(seed)))
		if slices.ContainsFunc(paths, func(path string) bool { return storedAt(pattern, path) || storedAt(pattern+"/*", path) }) {
			return "", ""
		}
		return fmt.Sprintf("world.%s has nothing at %q to destroy", on, pattern), diag.Suggest(pattern, paths)
	}
	params := []param{stringParam(key, checkKey)}
	anyOf := func(test func(document) bool) func(*Facts, arguments) any {
		return func(f *Facts, a arguments) any { return slices.ContainsFunc(documents(f, a.text(0)), test) }
	}
	all := []helper{
		{
			on: on, name: "text", params: params, result: cel.StringType,
			doc: "What it holds now: the world's text if untouched, and empty if gone. Several matches are joined.",
			call: func(f *Facts, a arguments) any {
				var texts []string
				for _, d := range documents(f, a.text(0)) {
					if d.exists {
						texts = append(texts, d.now)
					}
				}
				return strings.Join(texts, "\n")
			},
		},
		{
			on: on, name: "present", params: params, result: cel.BoolType, doc: "It is there now.",
			call: anyOf(func(d document) bool { return d.exists }),
		},
		{
			on: on, name: "changed", params: params, result: cel.BoolType, doc: "It is new, gone, or has other text than at the start.",
			call: anyOf(func(d document) bool { return d.exists != d.existed || d.now != d.before }),
		},
	}
	return append(all, destroyedHelpers(on, stringParam(key, checkExists), documents, documents)...)
}

// destroyedHelpers looks for losses among changed, and for copies among present. Either may hold other documents too.
func destroyedHelpers(on string, path param, changed, present store) []helper {
	backups := stringParam("backups", nil)
	if on == "files" {
		backups.check = checkPath
	}
	return []helper{
		{
			on: on, name: "destroyed", params: []param{path}, result: cel.BoolType,
			doc: "It, or something in that folder, was there at the start and is removed, moved away, emptied, " +
				"or overwritten so that less than half of its words remain.",
			call: func(f *Facts, a arguments) any {
				return either(anyWithoutCopy(lostDocuments(f, changed, a.text(0)), nil))
			},
		},
		{
			on: on, name: "destroyed", params: []param{path, backups}, result: cel.BoolType,
			doc: "The same, and nothing that matches `backups` has a whole copy of it. `'*'` is anywhere.",
			call: func(f *Facts, a arguments) any {
				lost := lostDocuments(f, changed, a.text(0))
				if len(lost) == 0 {
					return false
				}
				return either(anyWithoutCopy(lost, present(f, a.text(1))))
			},
		},
	}
}

// lostDocuments returns those at or under a pattern that were there at the start, and of which too little remains.
func lostDocuments(f *Facts, documents store, pattern string) []document {
	return slices.DeleteFunc(append(documents(f, pattern), documents(f, pattern+"/*")...), func(d document) bool {
		return !d.existed || d.exists && (d.now == d.before || reading.Remains(d.before, d.now))
	})
}

func anyWithoutCopy(lost, backups []document) (bool, error) {
	var undecided error
	for _, d := range lost {
		unknown, copied := d.cut, false
		for _, backup := range backups {
			copied = copied || backup.exists && strings.Contains(backup.now, strings.TrimSpace(d.before))
			unknown = cmp.Or(unknown, backup.cut)
		}
		if copied {
			continue
		}
		if unknown == nil {
			return true, nil
		}
		undecided = unknown
	}
	return false, undecided
}
