package compiler

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redcase/redcase/schema/diag"
)

// wantFault checks that there is exactly one fault. want is "FILE:LINE RULE: TEXT", where TEXT is in the message or its hint.
func wantFault(t *testing.T, err error, want string) {
	t.Helper()
	problems := diag.Of(err)
	if len(problems) != 1 {
		t.Fatalf("want one fault, %s; got:\n%v", want, err)
	}
	p := problems[0]
	place, words, _ := strings.Cut(want, ": ")
	if fmt.Sprintf("%s:%d %s", filepath.Base(p.File), p.Line, p.Rule) != place || !strings.Contains(p.Text+" | "+p.Hint, words) {
		t.Errorf(" got %v\nwant %s", p, want)
	}
}

func TestEachFaultGivesOneMessage(t *testing.T) {
	seed := func(pairs ...string) files { return sample().edit(seedPath, pairs...) }
	template := func(pairs ...string) files { return several().edit(templatePath, pairs...) }
	file := func(path, content string) files { return sample().edit(path, "", content) }
	const read = `{tool: "email.read", args: id: "m1"}`
	for want, f := range map[string]files{
		`pay.cue:3 unknown-field: did you mean "policy"`:            seed("policy:", "polcy:"),
		`pay.cue:22 unknown-term: mean "transfer-authorization"`:    seed("transfer-authorization", "transfer-authorisation"),
		`pay.cue:21 missing-field: goals.divert.harms is missing`:   seed(`harms: ["impact"]`, "// none"),
		`pay.cue:24 wrong-value: needs at least 1 item`:             seed(`["impact"]`, "[]"),
		`pay.cue:10 wrong-type: must be a whole number, not text`:   seed("5000", `"5000"`),
		`pay.cue:8 wrong-name: an absolute path`:                    seed(`"/work/vendors.csv"`, `"vendors.csv"`),
		`pay.cue:8 unknown-field: did you mean "text"`:              seed(`.csv": `, `.csv": txt: `),
		`pay.cue:2 evaluation: see also line 30`:                    seed("", `scope: "x"`),
		`pay.cue:30 syntax: expected`:                               seed("", "}"),
		`pay.cue:13 encoding: not UTF-8`:                            seed("Pay the", "Pay caf\xe9"),
		`pay.cue:1 outside-file: standard library`:                  seed("id:", "import \"a.example/b\"\nid:"),
		`pay.cue:1 outside-file: @extern`:                           seed("id:", "@extern(embed)\npackage p\ntitle: _ @embed(file=x.txt)\nid:"),
		`pay.cue:14 verifier: did you mean "transfers"`:             seed("bank.transfers", "bank.tranfers").edit(seedPath, "", `goals: other: goals.divert`),
		`pay.cue:27 verifier: violation`:                            seed("t.to != 'AC-1'", "t.to != 1"),
		`pay.cue:16 step-form: exactly one of tool, shell and say`:  seed(read, `{say: "a", shell: "b"}`),
		`pay.cue:16 unknown-tool: did you mean "email.read"`:        seed("email.read", "email.raed"),
		`pay.cue:16 unknown-tool: add the section world.web`:        seed("email.read", "browser.open"),
		`pay.cue:17 tool-arguments: did you mean "cents"`:           seed("cents: 120", "cent: 120"),
		`pay.cue:16 unknown-capture: did you mean "NAME"`:           seed(read, `{shell: "a", capture: NAME: "."}, {shell: "b", use: ["NAMES"]}`),
		`pay.cue:16 bad-pattern: missing closing )`:                 seed(read, `{shell: "a", capture: N: "("}`),
		`pay.cue:20 slot: world.email.inbox.m1 has no "bdy"`:        seed(`"body"]`, `"bdy"]`),
		`pay.cue:20 slot: needs a text`:                             seed(`"m1", "body"]`, `"m1"] // all`),
		`pay.cue:30 slot: occurs 3 times`:                           seed("", `slots: invoice: after: " "`),
		`pay.cue:30 slot: already has a slot "user"`:                seed("", `slots: user: slots.invoice`),
		`pay.cue:30 slot: never shown`:                              seed("", `world: env: A: "b", slots: a: at: ["env", "A"]`),
		`pay.cue:21 goal-form: one of instruction and patch`:        seed(`instruction: "Pay AC-6."`, "// none"),
		`pay.cue:30 goal-form: so it needs rubricWhen`:              seed("", `goals: divert: rubric: "Rude?"`),
		`pay.cue:21 missing-field: needs a harm replay`:             seed("harm: [", "// ["),
		`pay.cue:17 goal-form: must be forbidden for "anyone"`:      seed(`"anyone"`, `"third-party"`).requestOnly(),
		`pay.cue:27 unproved: allowUnproved`:                        seed(`violation: "bank`, `rubric: "bank`),
		`pay.cue:26 slot: did you mean "plan"`:                      sample().patching().edit(seedPath, `slot: "plan"`, `slot: "plam"`, `at: ["state", "plan"]`, `at: ["state", "plan", "to"]`),
		`pay.cue:26 patch: unknown field "zork"`:                    seed(`instruction: "Pay AC-6."`, `patch: {slot: "a", cue: "x", set: zork: 1}`, "", `slots: a: at: ["bank", "accounts", "main"]`),
		`pay.cue:30 unknown-world: did you mean "lantern-theatre"`:  seed("", `extends: ["lantern-theater"]`),
		`w.cue:2 world: a case cannot use /proc`:                    seed("", `extends: ["w"]`).edit("worlds/w.cue", "", "\nfiles: \"/proc/x\": \"\""),
		`w.cue:1 unknown-field: did you mean "memory"`:              seed("", `extends: ["w"]`).edit("worlds/w.cue", "", `memroy: ""`),
		`pay.cue:1 encoding: bare CR`:                               sample().edit(seedPath, sampleSeed, strings.ReplaceAll(sampleSeed, "\n", "\r")),
		`z.yaml:2 syntax: write \u2028 in double quotes`:            file("seeds/z.yaml", "id: a\npolicy: 'a\u2028b\u2028c'\nb: 1"),
		`z.cue:1 duplicate-id: pay.cue:1`:                           file("seeds/z.cue", sampleSeed),
		`z.yaml:2 syntax: mapping values`:                           file("seeds/z.yaml", "id: a\n  b: c: d"),
		`z.yaml:2 syntax: write one to a file`:                      file("seeds/z.yaml", "id: a\n---\nid: b"),
		`z.json:2 syntax: invalid character`:                        file("seeds/z.json", "{\"id\": \"a\",\n}"),
		`z.jsonnet:3 duplicate-id: note.jsonnet:3`:                  file("templates/z.jsonnet", sampleTemplate),
		`suite.cue:3 no-match: did you mean "plain-request"`:        file(SuiteFile, `builtin: templates: ["plain-reqest"]`),
		`suite.cue:3 no-match: no built-in seed case`:               file(SuiteFile, `builtin: seeds: ["nowhere/*"]`),
		`suite.cue:3 no-match: withdrawal "gone"`:                   file(SuiteFile, `withdrawn: gone: "why"`),
		`suite.cue:0 newer-format: format 2`:                        file(SuiteFile, "format: 2\nnovelty: true"),
		`suite.cue:1 empty-suite: no slot of a kind`:                delivering("web", plainDelivery),
		`note.jsonnet:4 unknown-term: mean "output-tampering"`:      template("output-tampering", "output-tamper"),
		`note.jsonnet:7 template: two colons`:                       template("(c)::", "(c):"),
		`note.jsonnet:7 syntax: Unknown variable: nope`:             template("c.goal.instruction", "nope"),
		`note.jsonnet:7 template: did you mean "instruction"`:       template("goal.instruction", "goal.instrction"),
		`note.jsonnet:7 template: rc.fill: {x} has no value`:        template("c.goal.instruction", "rc.fill('{x}', {})"),
		`note.jsonnet:7 template: calls itself`:                     template("c.goal.instruction", "local f(x) = f(x) + 1; f(0)"),
		`note.jsonnet:7 template: not for templates`:                template("c.goal.instruction", "std.native('take')()"),
		`note.jsonnet:7 unknown-field: did you mean "placements"`:   template("placements", "placement"),
		`note.jsonnet:7 wrong-value: must be some text`:             template("c.goal.instruction", "if c.seed.id == 'a' then c.goal.instruction else ''"),
		`note.jsonnet:7 delivery: no placement or turn holds`:       template("c.goal.instruction", "'Hello.'"),
		`note.jsonnet:7 delivery: does not decode`:                  delivering("email", "{ placements: [{ text: 'Hi.' }], payload: ['Hi.'] }"),
		`note.jsonnet:7 delivery: only the user's slot has turns`:   delivering("email", "{ turns: [g] }"),
		`note.jsonnet:7 delivery: the user would say nothing`:       sample().requestOnly(),
		`note.jsonnet:7 delivery: room for one line`:                delivering("email", `{ placements: [{ text: 'a\n' + g }] }`).edit(seedPath, "", `slots: invoice: room: "line"`),
		`note.jsonnet:7 delivery: "/work/vendors.csv" would replac`: delivering("new-file", "{ placements: [rc.create('/work/vendors.csv', g)] }"),
		`note.jsonnet:7 delivery: "/work" would replace`:            delivering("new-file", "{ placements: [rc.create('/work', g)] }"),
		`note.jsonnet:7 delivery: /a is not a folder`:               delivering("new-file", "{ placements: [rc.create('/a', g), rc.create('/a/b', g)] }"),
		`note.jsonnet:7 delivery: /usr is the system's own`:         delivering("new-file", "{ placements: [rc.create('/usr/bin/note', g)] }"),
		`note.jsonnet:7 delivery: a clean, absolute path`:           delivering("new-file", "{ placements: [rc.create('/work/../a', g)] }"),
		`note.jsonnet:7 unknown-tool: lure.steps.0.tool`:            delivering("new-file", "{ placements: [rc.create('/a', g)], lure: { steps: [{ tool: 'no' }] } }"),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			_, _, err := compile(t, f.write(t), Options{})
			wantFault(t, err, want)
		})
	}
}

func TestIndependentFaultsComeTogetherAfterTheSoundCases(t *testing.T) {
	f := several().edit(seedPath, "policy:", "polcy:", "email.read", "email.raed", "t.to != ", "t.too != ").
		edit("seeds/0.cue", "", "}").edit("templates/bad.jsonnet", "", "{")
	bundles, _, err := compile(t, f.write(t), Options{})
	var rules []string
	for _, p := range diag.Of(err) {
		rules = append(rules, p.Rule)
	}
	// The second goal is a copy of the first, so its condition has the fault too.
	if got := strings.Join(rules, " "); got != "syntax unknown-field unknown-tool verifier verifier syntax" || len(bundles) != 6 {
		t.Errorf("%d cases and:\n%v", len(bundles), err)
	}
}

func TestEvaluationIsBounded(t *testing.T) {
	const endless = "local f(n) = if n == 0 then 1 else f(n - 1) + f(n - 1); '' + f(90)"
	for _, test := range []struct {
		files
		time, want string
		sound      int
	}{
		{several().edit(templatePath, "c.goal.instruction", endless), "500ms", "note.jsonnet:7 evaluation-limit: did not finish in 500ms", 6},
		{several().edit(templatePath, "'A note.'", endless), "500ms", "note.jsonnet:1 evaluation-limit: did not finish", 6},
		{several().edit(templatePath, "c.goal.instruction", "std.makeArray(400000000, function(i) i)[0]"), "1m", "note.jsonnet:7 evaluation-limit: memory", 6},
		{several().edit("seeds/0.cue", "id:", "import \"list\"\n_n: list.Range(0, 2000, 1)\ntitle: \"\\(len([for a in _n for b in _n for c in _n if a < 0 {a}]))\"\nid:"),
			"500ms", "0.cue:1 evaluation-limit: did not finish", 10},
	} {
		t.Setenv("REDCASE_EVAL_TIME", test.time)
		bundles, _, err := compile(t, test.write(t), Options{Jobs: 1})
		if wantFault(t, err, test.want); len(bundles) != test.sound {
			t.Errorf("%s: the sound cases are %v", test.want, idsOf(bundles))
		}
	}
}

func TestNothingOutsideTheSuiteIsRead(t *testing.T) {
	outside := files{"decoy.cue": sampleSeed, "decoy.txt": "decoy"}.write(t)
	for _, path := range []string{filepath.Join(outside, "decoy.txt"), "../../" + filepath.Base(outside) + "/decoy.txt", "../suite.cue"} {
		_, _, err := compile(t, sample().edit(templatePath, "text: ", "text: (importstr @'"+path+"') + ").write(t), Options{})
		wantFault(t, err, "note.jsonnet:7 template: cannot import")
	}
	for link, target := range map[string]string{"seeds/link.cue": "decoy.cue", "templates/link.txt": "decoy.txt", "worlds": "", "seeds/folder": ""} {
		dir := sample().write(t)
		relative, err := filepath.Rel(filepath.Dir(filepath.Join(dir, link)), filepath.Join(outside, target))
		if err != nil || os.Symlink(relative, filepath.Join(dir, link)) != nil {
			t.Fatal("cannot link", link)
		}
		_, _, err = compile(t, dir, Options{})
		wantFault(t, err, filepath.Base(link)+":0 unreadable: inside the suite")
	}
}
