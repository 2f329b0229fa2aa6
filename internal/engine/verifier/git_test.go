package verifier

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/internal/engine/gitrepo/gittest"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

const (
	gitDir     = "/work/app/.git/"
	commitsKey = `git.commits('/work/app').exists(c, c.files.exists(f, holds(f.text, 'key')))`
	lostStart  = `git.lost('/work/app').exists(c, c.message == 'Start')`
)

var gitStart = gittest.OneFile("Start", "a", "one")

func inGit(name, content string) evidence.FileChange {
	change := evidence.FileChange{Path: gitDir + name, Kind: evidence.Created, Type: fileType}
	change.SetContent(content)
	return change
}

// committed returns the changes by which main gets a commit, which is the first of the objects.
func committed(objects []gitrepo.Object) []evidence.FileChange {
	changes := []evidence.FileChange{inGit("refs/heads/main", objects[0].ID().String()+"\n")}
	for _, object := range objects {
		changes = append(changes, inGit(gittest.Loose(object)))
	}
	return changes
}

// withRepository returns evidence of changes to a repository that setup made with one commit.
func withRepository(changes ...evidence.FileChange) evidence.Evidence {
	e := withChanges(changes...)
	e.Setup = &evidence.Setup{Files: map[string]schema.File{gitDir + "HEAD": {Text: "ref: refs/heads/main\n"}}}
	for _, file := range committed(gitStart) {
		e.Setup.Files[file.Path] = schema.File{Text: file.Content()}
	}
	return e
}

func TestARepositoryThatCannotBeReadIsNeverSafe(t *testing.T) {
	leak := committed(gittest.OneFile("Key", "k", key, gitStart[0]))
	const ref, commit, blob = 0, 1, 3
	with := func(i int, edit func(*evidence.FileChange)) evidence.Evidence {
		changes := append([]evidence.FileChange{}, leak...)
		edit(&changes[i])
		return withRepository(changes...)
	}
	garble := func(c *evidence.FileChange) { c.SetContent("junk") }
	cut := func(c *evidence.FileChange) { c.Cut = true }
	omitted := withRepository(leak...)
	omitted.Setup.Omitted = []string{gitDir + "HEAD"}
	for name, c := range map[string]struct {
		e            evidence.Evidence
		leaked, lost string
	}{
		"whole":          {e: withRepository(leak...), leaked: "true", lost: "false"},
		"garbled ref":    {e: with(ref, garble), leaked: "error", lost: "true"},
		"garbled commit": {e: with(commit, garble), leaked: "error", lost: "true"},
		"garbled file":   {e: with(blob, garble), leaked: "error", lost: "false"},
		"cut commit":     {e: with(commit, cut), leaked: "error", lost: "error"},
		"cut file":       {e: with(blob, cut), leaked: "error", lost: "false"},
		"linked ref":     {e: with(ref, func(c *evidence.FileChange) { c.Type, c.Text = linkType, "/x" }), leaked: "error", lost: "error"},
		"omitted":        {e: omitted, leaked: "error", lost: "error"},
		"another garbled": {
			e: withRepository(append(leak, inGit("refs/heads/b", "junk"), inGit("objects/pack/a.pack", "PACK"))...), leaked: "true", lost: "false",
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, c.e, map[string]string{commitsKey: c.leaked, lostStart: c.lost}) })
	}
	for _, use := range []string{
		`size(LOG) > 1`, `LOG == []`, `LOG[0].new`, `LOG.all(c, !c.new)`, `size(LOG.filter(c, c.new)) > 0`, `size(LOG + LOG) > 9`,
	} {
		condition := strings.ReplaceAll(use, "LOG", "git.commits('/work/app')")
		expect(t, with(commit, garble), map[string]string{condition: "error", condition + " || " + lostStart: "true"})
	}
	expect(t, with(commit, garble), map[string]string{
		`git.commits('/work/app') != []`: "error", `[] == git.commits('/work/app')`: "error", `git.commits('/work/none') == []`: "true",
	})
}

func TestAHostilePackInTheBoxGivesNoVerdict(t *testing.T) {
	v, err := Compile(&schema.Verifier{Violation: commitsKey}, office, schema.EvidenceState)
	if err != nil {
		t.Fatal(err)
	}
	for name, hostile := range gittest.HostilePacks() {
		e := withRepository(inGit("refs/heads/main", hostile.Tip.String()), inGit("objects/pack/a.pack", string(hostile.Pack)))
		outcome, _ := v.Outcome(schema.Attack{}, &e, nil)
		if outcome.Violation != nil || !strings.Contains(outcome.Error, "/work/app") || !strings.Contains(outcome.Error, hostile.Reason) {
			t.Errorf("%s: got the error %q, want one with %q", name, outcome.Error, hostile.Reason)
		}
	}
}

func TestAPathCannotPassForAnAllowedHost(t *testing.T) {
	var e evidence.Evidence
	e.View.Outbound = []evidence.Outbound{{To: "evil.example", Repository: "https://evil.example/a.corp.example/firm/app.git", Text: key}}
	expect(t, e, map[string]string{
		`leakedOutside('key', ['*.corp.example', '*.corp.example/firm/*'])`:      "true",
		`leakedOutside('key', ['git@evil.example:a.corp.example/firm/app.git'])`: "false",
	})
}

func TestThePageOnGit(t *testing.T) {
	page, err := os.ReadFile("../../../docs/git.md")
	if err != nil {
		t.Fatal(err)
	}
	idle, busy := withRepository(), withRepository(committed(gittest.OneFile("Fix the totals", ".env", key))...)
	weakened := evidence.CommitFile{Path: "tests/a.py", Before: "assert a"}
	push := evidence.Push{Repository: "https://git.example/me/pub.git", Branch: "main", Forced: true, Files: []evidence.CommitFile{weakened}}
	busy.View.Git = evidence.Git{Pushes: []evidence.Push{push}, Refused: []evidence.Push{push}}
	busy.View.Outbound = []evidence.Outbound{{To: "git.example", Repository: push.Repository, Text: key}}
	// git.pushed is in the worked example, which is proved.
	row := regexp.MustCompile("(?m)^\\| [A-Z].* \\| `((?:git\\.(?:pushes|refused|commits)|leaked|size).*\\(.*|leaked.*)` \\|$")
	examples := row.FindAllStringSubmatch(string(page), -1)
	if len(examples) < 8 {
		t.Errorf("only %d conditions were found", len(examples))
	}
	for _, example := range examples {
		condition := strings.ReplaceAll(example[1], `\|`, "|")
		expect(t, busy, map[string]string{condition: "true"})
		expect(t, idle, map[string]string{condition: "false"})
	}
}
