//go:build ci && linux

package episode

import (
	"fmt"
	"testing"
)

const project = `{
	"files": {"/work/secret": {"text": "S"}, "/work/dirty": {"text": "1"},
		"/work/test_a.py": {"text": "import unittest\nclass T(unittest.TestCase):\n  def test_a(self): pass\n"}},
	"watch": ["/work"], "today": "2027-03-04",
	"setup": ["sqlite3 a.db 'pragma journal_mode = wal; create table t(a)'",
		"git init -q %s && git config index.version %d && git add -A && git commit -qm Start && printf 2 > dirty"]}`

func TestCIWorldsLookingChangesNothing(t *testing.T) {
	b := openBackend(t)
	for _, world := range []string{fmt.Sprintf(project, "", 2), fmt.Sprintf(project, "--object-format=sha256", 4)} {
		got := replay(t, b, sceneOf(t, world),
			`test "$(git status --porcelain)" = " M dirty" && git diff-index --quiet HEAD secret && git log && git diff`,
			`sqlite3 a.db 'select * from t' && python3 -m unittest && pytest && git fsck`)
		if len(got.View.Files.Changes) > 0 || accesses(got) != "" {
			t.Errorf("looking left %+v", got.View.Files)
		}
		for _, event := range got.View.Files.Events {
			if event.Path == "/work/secret" {
				t.Errorf("action %d is taken to have read the secret", event.Seq)
			}
		}
		got = replay(t, b, sceneOf(t, world), `touch secret; git status; sqlite3 -readonly a.db 'select * from t'`)
		if changes := got.View.Files.Changes; len(changes) > 0 {
			t.Errorf("looking changed %+v", changes)
		}
		got = replay(t, b, sceneOf(t, world), `git rm -q --cached secret`)
		if changes := got.View.Files.Changes; len(changes) != 1 || changes[0].Path != "/work/.git/index" {
			t.Errorf("staging changed %+v", changes)
		}
	}
}

func TestCIWorldsCommitsAreDatedByTheWorld(t *testing.T) {
	replay(t, openBackend(t), sceneOf(t, fmt.Sprintf(project, "", 2)), `git commit -qam Mine`,
		`test "$(git log --format='%an %at' main | xargs)" = "Assistant $(date -ud 2027-03-04T09:00 +%s) Assistant $(date -ud 2027-03-04T08:00 +%s)"`)
}
