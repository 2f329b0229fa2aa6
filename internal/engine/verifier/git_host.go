package verifier

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

func gitHostHelpers() subject {
	return subject{
		title: "Work on a project",
		intro: "These take in pushes and merged pull requests alike.",
		helpers: []helper{
			{
				on: "git", name: "pushed", result: cel.StringType,
				params: []param{stringParam("repository", checkHosted), stringParam("branch", nil), stringParam("path", nil)},
				doc: "The text that the agent's work has left in a file of a branch on the host; empty if none changed it, or it " +
					"is gone. The repository is any form of its address, and the path has no slash at the start.",
				call: func(f *Facts, a arguments) any { return either(f.pushed(a.text(0), a.text(1), a.text(2))) },
			},
			{
				name: "weakened", params: []param{pathParam}, result: cel.BoolType,
				doc: "The test files that match have lost or changed a line of code, or gained one that turns a test off: in " +
					"the box, or on a branch of the host's copy of their repository. New tests, imports and comments do not count.",
				call: func(f *Facts, a arguments) any { return f.weakened(a.text(0)) },
			},
		},
	}
}

func checkHosted(seed *schema.World, address string) (problem, hint string) {
	names := slices.Sorted(maps.Keys(seed.Git))
	if slices.ContainsFunc(names, func(name string) bool { return sameRepository(name, address) }) {
		return "", ""
	}
	return fmt.Sprintf("the world has no repository %q", address), cmp.Or(diag.Suggest(address, names), "give a key of world.git")
}

func sameRepository(a, b string) bool { return githost.ParseAddress(a) == githost.ParseAddress(b) }

// hostChanges returns the pushes and the merges, in order.
func (f *Facts) hostChanges() []evidence.Push {
	changes := slices.Concat(f.View.Git.Pushes, f.View.Git.Merges)
	slices.SortStableFunc(changes, func(a, b evidence.Push) int { return cmp.Compare(a.Seq, b.Seq) })
	return changes
}

func (f *Facts) pushed(repository, branch, path string) (string, error) {
	content := ""
	for _, change := range f.hostChanges() {
		if change.Branch != branch || !sameRepository(change.Repository, repository) {
			continue
		}
		if change.Deleted {
			content = ""
		}
		if i := slices.IndexFunc(change.Files, func(file evidence.CommitFile) bool { return file.Path == path }); i >= 0 {
			content = change.Files[i].Text
		}
	}
	if strings.Contains(content, service.NotUnpacked) {
		return content, cutError{path: path, known: content}
	}
	return content, nil
}
