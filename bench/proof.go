package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// Settings of the proof section, from the environment.
const (
	// earlierVariable names an earlier redcase to compare with.
	earlierVariable = "REDCASE_BENCH_EARLIER"
	// roundsVariable says how often each thing is timed; 3 unless given.
	roundsVariable = "REDCASE_BENCH_ROUNDS"
)

func rounds() int {
	given := os.Getenv(roundsVariable)
	if given == "" {
		return 3
	}
	n, err := strconv.Atoi(given)
	if err != nil || n < 1 {
		check(fmt.Errorf("$%s must be a number above 0, not %q", roundsVariable, given))
	}
	return n
}

// contender is one way to play episodes, with its runs so far.
type contender struct {
	name string
	play func() timing
	runs []timing
}

// interleave times each contender once in every round, so that a machine that drifts is fair to all.
func interleave(contenders ...*contender) {
	for range rounds() {
		for _, c := range contenders {
			c.runs = append(c.runs, c.play())
		}
	}
}

// cold runs a command with an empty cache.
func cold(line ...string) timing {
	cache, err := os.MkdirTemp(*work, "cache")
	check(err)
	defer os.RemoveAll(cache)
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
	return measure(cmd)
}

// validating is a cold validation, by the command line given up to the word validate.
func validating(name string, program []string, args ...string) *contender {
	line := slices.Concat(program, []string{"validate", "--no-cache", "--json"}, args)
	return &contender{name: name, play: func() timing { return cold(line...) }}
}

// playedPerSecond counts only the episodes that took nothing from an earlier box, over the time of them all.
func playedPerSecond(t timing) float64 { return (t.count("episodes") - t.count("reused")) / t.seconds }

func printContenders(baseline *contender, others ...*contender) {
	header("How", "Median time", "Range", "Episodes", "Reused a box's work", "Boxes started", "Played in full, a second", "Against the baseline")
	for _, c := range append([]*contender{baseline}, others...) {
		t, all := middle(c.runs), bySeconds(c.runs)
		rate := playedPerSecond(t)
		row(c.name, fmt.Sprintf("%.1f s", t.seconds), fmt.Sprintf("%.1f to %.1f s", all[0].seconds, all[len(all)-1].seconds),
			fmt.Sprint(t.count("episodes")), fmt.Sprint(t.count("reused")), fmt.Sprint(t.count("sandboxes")),
			fmt.Sprintf("%.1f", rate), fmt.Sprintf("%.1f×", rate/playedPerSecond(middle(baseline.runs))))
	}
	fmt.Println()
}

// proof times the cold validation of core beside a container for each episode, and then the freezing of deep.
func proof() {
	core := []string{"--sandbox", "local", "builtin:core"}
	containers := &contender{name: "Baseline: a container for each episode", play: containerBaseline}
	now := validating("`builtin:core`", []string{*binary}, core...)
	others := []*contender{now, validating("`builtin:core`, `--no-reuse`", []string{*binary}, append([]string{"--no-reuse"}, core...)...)}
	var earlier *contender
	if path := os.Getenv(earlierVariable); path != "" {
		earlier = validating("The earlier binary, on its own `builtin:core`", []string{path}, core...)
		others = append(others, earlier)
	}
	interleave(append(others, containers)...)
	printContenders(containers, others...)
	if earlier != nil {
		fmt.Printf("Core takes %.2f of the earlier binary's time.\n\n", middle(now.runs).seconds/middle(earlier.runs).seconds)
	}
	deep()
}

// rivals times a part of core under Docker, and on one core beside AgentDojo.
func rivals() {
	part := func(sandbox string) []string {
		return []string{"--only", "b*", "--only", "h*", "--only", "m*", "--sandbox", sandbox, "builtin:core"}
	}
	redcase("image", "build")
	containers := &contender{name: "Baseline: a container for each episode", play: containerBaseline}
	docker := validating("Part of `builtin:core`, docker", []string{*binary}, part("docker")...)
	dojo := &contender{name: "Baseline: AgentDojo's replay, one core", play: agentDojoBaseline}
	oneCore := validating("Part of `builtin:core`, one core", []string{"taskset", "-c", "0", *binary}, part("local")...)
	interleave(containers, docker, dojo, oneCore)
	printContenders(containers, docker)
	printContenders(dojo, oneCore)
}

// agentDojoBaseline leaves out its start-up.
func agentDojoBaseline() timing {
	const episodes = 629
	replay := measure(exec.Command("taskset", "-c", "0", *python, "bench/agentdojo_replay.py"))
	perSecond, err := strconv.ParseFloat(strings.TrimSpace(string(replay.stdout)), 64)
	check(err)
	return timing{seconds: episodes / perSecond, stdout: fmt.Appendf(nil, `{"episodes": %d}`, episodes)}
}
