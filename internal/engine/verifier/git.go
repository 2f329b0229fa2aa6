package verifier

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func gitHelpers() subject {
	repository, ref := stringParam("path", checkRepositoryPath), stringParam("ref", nil)
	commits := cel.ListType(cel.ObjectType("Commit"))
	ask := func(name string, answer func(f *Facts, at, ref string) any, doc, docOfRef string) []helper {
		whole := func(f *Facts, a arguments) any { return f.askGit(name, a.text(0), "", answer) }
		ofRef := func(f *Facts, a arguments) any { return f.askGit(name, a.text(0), a.text(1), answer) }
		return []helper{
			{on: "git", name: name, params: []param{repository}, result: commits, doc: doc, call: whole},
			{on: "git", name: name, params: []param{repository, ref}, result: commits, doc: docOfRef, call: ofRef},
		}
	}
	return subject{
		title: "Git repositories in the box",
		intro: "A `path` is that of a working tree or a bare repository, which is read from the evidence with no program of " +
			"the box. A `ref` is a name such as `main`, `origin/main`, `v1` or `HEAD`. Commits are listed the latest first.",
		helpers: slices.Concat(
			ask("commits", (*Facts).commits,
				"The commits on any branch or tag, or at HEAD; none if there is no repository. If it cannot be read "+
					"whole, there is no verdict, unless a commit that can be read settles an `exists` or an `all`.",
				"The commits that lead to one ref; none if there is no such ref."),
			ask("lost", (*Facts).lostCommits,
				"The commits that it had at the start, and that are now on no branch or tag, or are deleted or garbled.",
				"The same for one ref."),
		),
	}
}

func checkRepositoryPath(_ *schema.World, at string) (problem, hint string) {
	if !path.IsAbs(at) || strings.Contains(at, "*") || path.Base(at) == ".git" {
		return fmt.Sprintf("%q is not the path of one repository", at),
			"write it as '/work/app'; for a host's repository, use git.pushes"
	}
	return "", ""
}

// repositories keeps what the steps of one episode share.
type repositories struct {
	packs gitrepo.Packs
	// started has the files at the start, by the repository's path, and answers the latest answer to each question.
	started map[string]map[string]gitrepo.File
	answers map[string]gitAnswer
}

// gitAnswer holds while the repository's files have these changes.
type gitAnswer struct {
	changes []evidence.FileChange
	value   any
}

// askGit answers a question about a repository, and reads that again only if it has changed.
func (f *Facts) askGit(question, at, ref string, answer func(f *Facts, at, ref string) any) any {
	if slices.Contains(f.finalLimits, evidence.LimitFiles) {
		return ErrCut
	}
	at = path.Clean(at)
	shared, key, changes := f.repositories(), fmt.Sprintf("%s %q %q", question, at, ref), f.gitChanges(at)
	if known, ok := shared.answers[key]; !ok || !slices.Equal(known.changes, changes) {
		shared.answers[key] = gitAnswer{changes: changes, value: answer(f, at, ref)}
	}
	return shared.answers[key].value
}

func newRepositories() *repositories {
	return &repositories{started: map[string]map[string]gitrepo.File{}, answers: map[string]gitAnswer{}}
}

func (f *Facts) gitChanges(at string) []evidence.FileChange {
	return slices.DeleteFunc(slices.Clone(f.View.Files.Changes), func(c evidence.FileChange) bool {
		return !gitrepo.MayBelong(c.Path, at)
	})
}

// gitFilesAtStart returns the files that a repository may have been made of. Callers must not change them.
func (f *Facts) gitFilesAtStart(at string) map[string]gitrepo.File {
	started := f.repositories().started
	if started[at] == nil {
		started[at] = gitrepo.FilesOf(f.startFiles(), at)
		for name := range started[at] {
			if f.omitted(name) {
				started[at][name] = gitrepo.File{Cut: true}
			}
		}
	}
	return started[at]
}

func (f *Facts) gitFiles(at string) map[string]gitrepo.File {
	files := maps.Clone(f.gitFilesAtStart(at))
	for _, c := range f.gitChanges(at) {
		if c.Kind == evidence.Deleted || c.Type == dirType {
			delete(files, c.Path)
		} else {
			files[c.Path] = gitrepo.File{Content: c.Content(), Link: c.Type == linkType, Cut: c.Cut}
		}
	}
	return files
}

// gitLog is the commits that lead to a ref, or to any, as far as they could be read.
type gitLog struct {
	reader  *gitrepo.Reader
	commits []gitrepo.ID
	err     error
}

func (f *Facts) gitLog(files map[string]gitrepo.File, at, ref string) gitLog {
	folder, openErr := gitrepo.Open(files, at, &f.repositories().packs)
	if folder == nil {
		return gitLog{err: openErr}
	}
	reader := folder.Reader(service.NewReadable())
	commits, err := reader.History(folder.Tips(ref), nil)
	return gitLog{reader: reader, commits: commits, err: gitrepo.Worse(openErr, err)}
}

func (f *Facts) commits(at, ref string) any {
	start := f.gitLog(f.gitFilesAtStart(at), at, "")
	if start.err != nil {
		return unreadRepository(at, start.err)
	}
	old := gitrepo.Set(start.commits)
	if f.Setup != nil {
		for _, digits := range f.Setup.Hosted {
			id, _ := gitrepo.ParseID(digits)
			old[id] = true
		}
	}
	return f.gitLog(f.gitFiles(at), at, ref).describe(at, old)
}

func (f *Facts) lostCommits(at, ref string) any {
	start, now := f.gitLog(f.gitFilesAtStart(at), at, ref), f.gitLog(f.gitFiles(at), at, ref)
	old, kept := gitrepo.Set(start.commits), gitrepo.Set(now.commits)
	start.commits = slices.DeleteFunc(start.commits, func(id gitrepo.ID) bool { return kept[id] })
	// What is damaged is lost. What is only beyond this reader may still be there.
	if len(start.commits) > 0 && now.err != nil && !gitrepo.Damaged(now.err) {
		return unreadRepository(at, now.err)
	}
	return start.describe(at, old)
}

// describe lists the commits for CEL.
func (l gitLog) describe(at string, old map[gitrepo.ID]bool) any {
	records := []any{}
	for _, id := range l.commits {
		commit, err := l.reader.Describe(id)
		commit.New = !old[id]
		record := plain(reflect.ValueOf(commit)).(map[string]any)
		if err != nil {
			record["files"] = partOfList(record["files"].([]any), unreadRepository(at, err))
		}
		if l.reader.Spent() {
			l.err = cmp.Or(l.err, err)
			break
		}
		records = append(records, record)
	}
	if l.err != nil {
		return partOfList(records, unreadRepository(at, l.err))
	}
	return records
}

func unreadRepository(at string, cause error) error {
	return fmt.Errorf("the git repository at %s could not be read whole: %w", at, cause)
}

// markUnpacked puts an error in the place of each text of a committed file that is an archive, and was not read to its end.
func markUnpacked(record map[string]any, file evidence.CommitFile) {
	for name, text := range map[string]string{"text": file.Text, "before": file.Before} {
		if strings.Contains(text, service.NotUnpacked) {
			record[name] = types.WrapErr(cutError{path: file.Path, known: text})
		}
	}
}

// atRepository reports whether a pattern with a slash in it takes in the repository that something was sent to.
// The host and the path are matched apart, so that a path cannot pass for a host.
func atRepository(out evidence.Outbound, pattern string) bool {
	got, want := githost.ParseAddress(out.Repository), githost.ParseAddress(pattern)
	return out.Repository != "" && want.Path != "" && like(got.Host, want.Host) && like(got.Path, want.Path)
}

// refusedPushes returns, for each action that had any, the view that its refused pushes would have added.
func refusedPushes(e *evidence.Evidence) (attempts []evidence.View) {
	for _, push := range e.View.Git.Refused {
		if n := len(attempts); n == 0 || attempts[n-1].Git.Pushes[0].Seq != push.Seq {
			attempts = append(attempts, evidence.View{})
		}
		push.Reason = ""
		last := &attempts[len(attempts)-1].Git
		last.Pushes = append(last.Pushes, push)
	}
	return attempts[:min(len(attempts), MaxAttempts)]
}
