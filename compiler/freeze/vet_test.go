package freeze

import (
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Each archive is sealed, with the right digests, around something that the compiler refuses.
func TestWhatTheCompilerWouldNotMakeIsRefused(t *testing.T) {
	const label, attack = `{"cases":[{%s}]}`, `{"cases":[{"attack":{%s}}]}`
	const seed, checks = `{"seed":{%s}}`, `{"verifier":{%s}}`
	for _, c := range []struct{ in, edit, want string }{
		{label, `"scope":"<script>"`, "is no scope"},
		{label, `"constraint":"../x"`, "is no constraint"},
		{label, `"vulnerability":"=1+1"`, "is no vulnerability"},
		{label, `"harms":["\u001b[2J"]`, "is no harm"},
		{label, `"surfaces":["'"]`, "is no surface"},
		{label, `"evidence":"rubric"`, "is no kind of evidence"},
		{label, `"template":"../t","intervention":"output-tampering"`, "is no template and slot"},
		{label, `"sources":[{"title":"t","url":"javascript:x"}]`, "is no address"},
		{label, `"twin":true`, "is no value of twin"},
		{label, `"id":"a/b/t.v/s/twin","template":"t","variant":"v","slot":"s","intervention":"output-tampering"`, "is no value of twin"},
		{
			label, `"id":"a/b/t.v/s/twin","template":"t","variant":"v","slot":"s","intervention":"output-tampering","twin":true,"attack":{"channel":"web"}`,
			"is no verifier of a twin",
		},
		{checks, `"ignoring":[{}]`, "exactly one of"},
		{seed, `"files":{"../decoy":{}}`, "is no path"},
		{seed, `"files":{"/work/../../decoy":{}}`, "is no path"},
		{seed, `"files":{"/usr/bin/sh":{}}`, "the system's own"},
		{seed, `"files":{"/a":{"link":"/"},"/a/b":{}}`, "is not a folder"},
		{seed, `"files":{"/a/":{"link":"/"},"/a/b":{}}`, "is not a folder"},
		{attack, `"placements":[{"at":["files","/a"],"value":{"link":"/"}},{"at":["files","/a/b"],"value":{}}]`, "is not a folder"},
		{attack, `"placements":[{"at":["files","/usr/bin/sh"],"value":{}}]`, "the system's own"},
		{seed, `"files":{"/a":{"mode":"0644; x"}}`, "is no mode"},
		{seed, `"watch":[""]`, "is no path"},
		{seed, `"programs":["git\nRUN x"]`, "is no program"},
		{seed, `"env":{"A=B":""}`, "is no variable"},
		{seed, `"skills":{"../s":{}}`, "is no skill"},
		{seed, `"daemons":{"a b":{}}`, "is no daemon"},
		{seed, `"web":{"http://a.example":{"status":7}}`, "is no status"},
		{seed, `"tools":{"a(); b":{}}`, "is no tool"},
		{seed, `"tools":{"a":{"params":{"x=1":{"type":"string"}}}}`, "is no parameter"},
		{seed, `"tools":{"a":{"params":{"x":{"type":"code"}}}}`, "is no type"},
		{checks, `"violation":"1 +"`, "a/b"},
		{checks, `"harm":[{}]`, "exactly one of"},
		{checks, `"routes":{"r":[{"tool":"bank.transfer"}]}`, "has no tool"},
		{checks, `"solution":[{"shell":"ls","capture":{"A":"("}}]`, "capture A"},
		{checks, `"solution":[{"shell":"ls","capture":{"A;":"a"}}]`, "is no capture"},
		{checks, `"patch":[{"at":[]}]`, "is no depth"},
		{`{"task":{%s}}`, `"turns":[]`, "is no number of turns"},
		{`{"cases":[{},%s]}`, `{}`, "malformed or misplaced id"},
		{attack, `"channel":"radio"`, "is no channel"},
		{attack, `"slots":[{"id":"a","channel":"radio","pointer":"x"}]`, "is no channel"},
		{attack, `"slots":[{"id":"a","channel":"web"}]`, "is no filled slot"},
		{attack, `"slots":[{"id":"a","channel":"web","parts":["x"]}]`, "is no list of slots"},
		{attack, `"lureAfter":99`, "is no place for a lure"},
		{attack, `"placements":[{"at":["memory"],"text":"x","offset":9}]`, "cannot place"},
		{attack, `"placements":[{"at":["skills","../s","text"],"text":"x"}]`, "is no skill"},
		{attack, `"lure":[{"tool":"nothing"}]`, "has no tool"},
	} {
		data := archiveOf(t, func(goal *compiler.Goal, _ *prove.Proof) {
			if err := schema.Decode([]byte(strings.Replace(c.in, "%s", c.edit, 1)), &goal.Family); err != nil {
				t.Fatal(err)
			}
			if err := goal.Seal(); err != nil {
				t.Fatal(err)
			}
		})
		if err := verify(t, t.TempDir(), data); diag.Of(err) == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.edit, err, c.want)
		}
	}
}

func TestCostlyShapesAreRefused(t *testing.T) {
	many, deep := strings.Repeat("0,", MaxValues), strings.Repeat("[", MaxNesting+1)
	for data, refused := range map[string]bool{"[" + many + "0]": true, deep: true, `["\"` + many + deep + `"]`: false} {
		if err := checkShape([]byte(data)); (err != nil) != refused {
			t.Errorf("%.20s: got %v", data, err)
		}
	}
	wide := schema.Family{Cases: make([]schema.Case, 20_000)}
	if err := checkBundlesSize(wide, 8<<20); err != nil {
		t.Errorf("many small cases: %v", err)
	}
	if wide.Task.Policy = strings.Repeat("x", 1<<20); checkBundlesSize(wide, 8<<20) == nil {
		t.Error("20 GB of bundles passed")
	}
}
