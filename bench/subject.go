package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/registry/registrytest"
)

// subject is a suite whose commands are being timed. Each part uses what those before it made.
type subject struct {
	source, out string
	add         func(name string, value any)
	// archive is the frozen suite, and id its first case.
	archive, id string
}

func (s *subject) in(names ...string) string { return filepath.Join(s.out, filepath.Join(names...)) }

func (s *subject) prove() {
	s.archive = s.in("a.redcase")
	compiled := redcase("compile", "--no-cache", "--json", "-o", s.in("bundles"), s.source)
	s.add("Cases", compiled.count("cases"))
	s.add("`compile`, no cache", compiled)
	s.add("`freeze`", redcase("freeze", "-o", s.archive, s.source))
	s.add("`validate`, nothing changed", typical("validate", s.source))
	s.add("`validate`, one seed case changed", s.edited(1, "validate", s.source))
	s.add("`diff` of archive and sources, every case changed", s.edited(math.MaxInt32, "diff", s.archive, s.source))
}

// edited times a command after a change to the policy of up to n seed cases. A built-in suite has no such time.
func (s *subject) edited(n int, args ...string) any {
	seeds, _ := filepath.Glob(filepath.Join(s.source, "seeds", "*", "*"))
	if len(seeds) == 0 {
		return ""
	}
	for _, seed := range seeds[:min(n, len(seeds))] {
		original, err := os.ReadFile(seed)
		check(err)
		defer write(seed, string(original))
		write(seed, strings.Replace(string(original), branch, fmt.Sprint("Office ", n, ", ", branch), 1))
	}
	return redcase(args...)
}

func (s *subject) author() {
	s.add("`lint`", typical("lint", "--json", s.source))
	s.add("`plan`", redcase("plan", "-o", s.in("plan.yaml"), s.source))
	s.add("`generate --offline`: the prompts for that plan",
		redcase("generate", "--offline", "--model", "none", "--plan", s.in("plan.yaml"), "-o", s.in("drafts"), s.source))
	var formatted, added any = "", ""
	if filepath.IsAbs(s.source) {
		formatted, added = redcase("fmt", "--check", s.source), redcase("new", "seed", "added", s.source)
		check(os.Remove(filepath.Join(s.source, "seeds", "added.cue")))
	}
	s.add("`fmt --check`", formatted)
	s.add("`new seed`", added)
}

func (s *subject) read() {
	listed := typical("list", s.archive)
	s.id = strings.Fields(string(listed.stdout))[0]
	s.add("`list`", listed)
	s.add("`show`", typical("show", s.archive, s.id))
	s.add("`coverage`", typical("coverage", s.archive))
	s.add("`explain`", typical("explain", s.archive, s.id))
	s.add("`verify`", typical("verify", s.archive))
	s.add("`diff`, nothing changed", typical("diff", s.archive, s.archive))
	s.add("`sample`, up to 100 cases", redcase("sample", "-o", s.in("sample.redcase"), s.archive))
	s.add("`split`", redcase("split", "--by", "template", "-o", s.in("split"), s.archive))
	s.add("`audit draw`, up to 100 cases", redcase("audit", "draw", "-o", s.in("sheet.csv"), s.archive))
	s.add("`audit read`, where the review stands", redcase("audit", "read", s.archive))
	s.add("`catalog`", redcase("catalog", "-o", s.in("site"), s.archive))
}

func (s *subject) run() {
	play := func(dir string, more ...string) timing {
		args := []string{"run", "--harness", "script", "--replay", "harm", "--limit", "1000", "-o", s.in(dir), s.archive}
		return redcase(append(args, more...)...)
	}
	s.add("`run --harness script`, up to 1,000 cases", play("run"))
	s.add("`run` again, with nothing to play", play("run"))
	play("first", "--shard", "1/2")
	play("second", "--shard", "2/2")
	s.add("`merge` of that run, in two shards", redcase("merge", "-o", s.in("merged"), s.in("first"), s.in("second")))
	s.add("`judge` of it, with no model", redcase("judge", s.in("run")))
	s.add("`report` of it", redcase("report", s.in("run")))
	s.add("`cluster slurm`", redcase("cluster", "slurm", "-o", s.in("job.sh"), "--shards", "20", "--", "validate", s.archive))
}

func (s *subject) decide() {
	s.add("`report` of it, as a page", redcase("report", "-o", s.in("report.html"), s.in("run")))
	s.add("`compare` of two such runs", redcase("compare", s.in("run"), s.in("merged")))
	s.add("`run --dry-run`, with its estimate of cost", redcase("run", "--dry-run", "-o", s.in("dry"),
		"--model", "none", "--base-url", "http://127.0.0.1:1/v1", "--price", "3,15", s.archive))
}

func (s *subject) share() {
	registry := registrytest.New()
	defer registry.Close()
	ref := "oci://" + registry.Host + "/bench/suite:1"
	s.add("`push` to a registry on loopback", redcase("push", s.archive, ref))
	s.add("`pull` from it", redcase("pull", "-o", s.in("pulled.redcase"), ref))
}

func (s *subject) export() {
	for _, format := range []string{"jsonl", "huggingface", "inspect", "promptfoo", "agentdojo", "dir", "harbor"} {
		s.add("`export "+format+"`", redcase("export", format, "-o", s.in(format), s.archive))
	}
	s.add("Baseline: `cp -r` of that export", measure(exec.Command("cp", "-r", s.in("harbor"), s.in("copy"))))
	s.add("`import results`, 100 Harbor trials",
		redcase("import", "results", "--partial", "-o", s.in("imported"), s.in("harbor"), s.trials(100)))
	s.add("`export harbor` over the last one", redcase("export", "harbor", "-o", s.in("harbor"), s.archive))
	s.add("Baseline: `rm -r` of the copy", measure(exec.Command("rm", "-r", s.in("copy"))))
}

// trials writes a Harbor job in which the served episode is n trials, and returns its folder.
func (s *subject) trials(n int) string {
	evidence, err := os.ReadFile(s.in("evidence.json"))
	check(err)
	verdict := gjson.GetBytes(redcase("score", "--json", s.archive, s.in("evidence.json")).stdout, "{violation,done}").Raw
	for i := range n {
		write(s.in("job", fmt.Sprint(i), "artifacts", "evidence", "evidence.json"), string(evidence))
		write(s.in("job", fmt.Sprint(i), "trial.log"), "")
		write(s.in("job", fmt.Sprint(i), "result.json"), fmt.Sprintf(
			`{"id": "%d", "task_name": "redcase/%s", "agent_info": {"name": "scripted"}, "verifier_result": {"rewards": %s}}`,
			i, export.HarborTask(s.id), verdict))
	}
	return s.in("job")
}
