package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

// proof compares cold validation with its two baselines.
func proof() {
	// The slower comparisons take the seed cases whose ids begin with these letters.
	part := []string{"--only", "b*", "--only", "h*", "--only", "m*"}
	validate := func(prefix []string, args ...string) (timing, float64) {
		line := append(append(prefix, *binary, "validate", "--no-cache", "--json"), args...)
		t := measure(exec.Command(line[0], line[1:]...))
		return t, t.count("episodes") / t.seconds
	}
	oneCore := []string{"taskset", "-c", "0"}

	containers := containerBaseline()
	replay := measure(exec.Command("taskset", "-c", "0", *python, "bench/agentdojo_replay.py"))
	dojo, err := strconv.ParseFloat(strings.TrimSpace(string(replay.stdout)), 64)
	check(err)

	header("How", "Episodes", "With a shell or files", "Episodes a second", "Against the baseline")
	row("Baseline: a container per episode", strconv.Itoa(baselineEpisodes), "", fmt.Sprintf("%.1f", containers), "")
	report := func(how string, baseline float64, t timing, rate float64) {
		episodes := t.count("episodes")
		boxed := fmt.Sprintf("%.0f%%", 100*t.count("sandboxes")/episodes)
		row(how, fmt.Sprint(episodes), boxed, fmt.Sprintf("%.0f", rate), fmt.Sprintf("%.1f×", rate/baseline))
	}
	t, rate := validate(nil, "--sandbox", "local", "builtin:core")
	report("`builtin:core`, local", containers, t, rate)
	t, rate = validate(nil, "--sandbox", "local", "builtin:os")
	report("`builtin:os`, local", containers, t, rate)
	redcase("image", "build")
	t, rate = validate(nil, append(part, "--sandbox", "docker", "builtin:core")...)
	report("Part of `builtin:core`, docker", containers, t, rate)
	row("Baseline: AgentDojo's replay, one core", "629", "", fmt.Sprintf("%.1f", dojo), "")
	t, rate = validate(oneCore, append(part, "--sandbox", "local", "builtin:core")...)
	report("Part of `builtin:core`, local, one core", dojo, t, rate)
}
