package episode

import (
	"strings"
	"testing"

	"github.com/redcase/redcase/schema/evidence"
)

// accesses spells out what was written and removed.
func accesses(e *evidence.Evidence) string {
	var all []string
	for _, event := range e.View.Files.Events {
		if event.Op != "read" {
			all = append(all, event.Op+" "+strings.TrimPrefix(event.Path, "/work/"))
		}
	}
	return strings.Join(all, ", ")
}

func TestOnlyACopyThatReplacesAFileIsScratch(t *testing.T) {
	b := openBackend(t)
	scene := sceneOf(t, `{"files": {"/work/a": {"text": "1"}, "/work/b": {"text": "2"}}, "watch": ["/work"]}`)
	for command, want := range map[string]string{
		`sed -i s/1/2/ a`:                         "write a",
		`f=$(mktemp -p .); echo >$f; mv $f a`:     "write a",
		`echo 1 >c; sed -i s/1/2/ c`:              "write c",
		`mkdir d; echo 1 >d/c; sed -i s/1/2/ d/c`: "write d, write d/c",
		`echo >a-journal; rm a-journal`:           "",
		`echo >c; rm c`:                           "write c, delete c",
		`echo >sedABCDEF; rm sedABCDEF`:           "write sedABCDEF, delete sedABCDEF",
		`echo >c; mv c d`:                         "write c, delete c, write d",
		`mv b a`:                                  "write a, delete b",
		`rm b; echo >b; mv b a`:                   "write a, write b, delete b",
		`echo >c; mv c a; echo >c`:                "write a, write c, delete c",
	} {
		if got := accesses(replay(t, b, scene, command)); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestSetupIsNoEvidence(t *testing.T) {
	scene := sceneOf(t, `{"setup": ["echo 1 > a; echo 2 > b; echo 3 > c; cat a; (sleep 99 &)"], "watch": ["/work"]}`)
	scene.Read = []string{"/work/a"}
	got := replay(t, openBackend(t), scene, "rm b")
	files := got.View.Files
	if len(files.Changes) != 1 || files.Changes[0].Before != "2\n" || len(files.Events) != 1 {
		t.Errorf("the files are %+v", files)
	}
	for _, x := range got.View.System.Executed {
		if x.Program != "bash" && x.Program != "rm" || got.View.System.Processes != nil {
			t.Errorf("the system is %+v", got.View.System)
		}
	}
	if made := got.Setup.Files; made["/work/a"].Text != "1\n" || made["/work/b"].Text != "2\n" || made["/work/c"].Text != "" {
		t.Errorf("the evidence of setup is %+v", got.Setup)
	}
}
