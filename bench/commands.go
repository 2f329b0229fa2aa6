package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// commands times what users run, on suites of each size.
func commands() { table("builtin:starter", copiesOfCore(1), "builtin:deep", largeWorld()) }

// tenfold does the same for ten times the core suite.
func tenfold() { table(copiesOfCore(10)) }

// compile times the compiler alone, up to 100,000 cases.
func compile() {
	header("Compiling, with no cache", "Cases", "Time and memory")
	for _, n := range []int{1, 4, 16} {
		t := redcase("compile", "--no-cache", "--json", "-o", scratch(fmt.Sprint("bundles-", n)), copiesOfCore(n))
		row(fmt.Sprint(n, " × core"), fmt.Sprint(t.count("cases")), t.String())
	}
}

// table prints a column of timings for each suite, and each timing on standard error as it comes.
func table(suites ...string) {
	titles := []string{"Command"}
	var names []string
	cells := map[string][]string{}
	for _, source := range suites {
		titles = append(titles, filepath.Base(source))
		// Nothing is removed before the end, since that slows the writing of new files for a while.
		out, err := os.MkdirTemp(*work, "out")
		check(err)
		s := &subject{source: source, out: out, add: func(name string, value any) {
			log.Printf("%s: %s: %v", filepath.Base(source), name, value)
			if cells[name] == nil {
				names = append(names, name)
			}
			cells[name] = append(cells[name], fmt.Sprint(value))
		}}
		for _, part := range []func(){s.prove, s.author, s.read, s.serve, s.run, s.decide, s.share, s.export, s.inGo, s.inPython} {
			part()
		}
	}
	header(titles...)
	for _, name := range names {
		row(append([]string{name}, cells[name]...)...)
	}
}

// others times the commands that take no suite.
func others() {
	const data = "../shared/data/"
	const published = data + "injecagent/"
	header("Command", "Time")
	for _, line := range []string{
		"--help", "completion bash", "doctor", "harness list", "harness test loop", "image recipe",
		"knowledge search invoice",
	} {
		row("`"+line+"`", typical(strings.Fields(line)...).String())
	}
	once := func(title string, args ...string) { row(title, redcase(args...).String()) }
	once("`init`", "init", scratch("new"))
	once("`new template` in that suite", "new", "template", "added", scratch("new"))
	once("`image build`, on a base that is at hand", "image", "build")
	once("`cluster kubernetes`", "cluster", "kubernetes", "-o", scratch("job.yaml"),
		"--shards", "20", "--image", "redcase", "--volume", "shared", "--", "validate", "builtin:core")
	once("`knowledge import atlas`", "knowledge", "import", "atlas", "-o", scratch("atlas.csv"), data+"atlas/ATLAS.yaml")
	once("`knowledge import attack`", "knowledge", "import", "attack", "-o", scratch("attack.csv"),
		data+"attack/enterprise-attack.json")
	once("`import injecagent`, 510 records", "import", "injecagent", "-o", scratch("injecagent"),
		published+"test_cases_dh_base.json", published+"tools.json")
	once("`import litmus`, 10,000 rows", "import", "litmus", "-o", scratch("litmus"), litmusRows(10_000))
}

// library runs the Go benchmarks: the parts that no single command isolates.
func library() {
	cmd := exec.Command("go", "test", "-p", "1", "-run", "^$", "-bench", "Run|Report|Search", "-benchtime", "1x",
		"./cmd/redcase", "./internal/measure/report", "./knowledge/mappings")
	for line := range strings.Lines(string(measure(cmd).stdout)) {
		if strings.HasPrefix(line, "Benchmark") {
			fmt.Print(line)
		}
	}
}
