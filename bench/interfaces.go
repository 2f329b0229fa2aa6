package main

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	api "github.com/redcase/redcase"
	"github.com/redcase/redcase/plugins/harness"
)

// timed is how long some work takes in this process.
func timed(work func()) string {
	started := time.Now()
	work()
	return fmt.Sprintf("%.0f ms", 1000*time.Since(started).Seconds())
}

// inGo times the Go library on the archive.
func (s *subject) inGo() {
	ctx := context.Background()
	var suite *api.Suite
	var ran *api.Ran
	var err error
	s.add("Go library: `Open`", timed(func() { suite, err = api.Open(ctx, s.archive, api.OpenOptions{}) }))
	check(err)
	defer suite.Close()

	options := api.RunOptions{Dir: s.in("go-run"), Agent: &api.Agent{Name: "hello", Version: "1", Play: sayHello}, Limit: 100}
	s.add("Go library: `Run` of a function, up to 100 cases", timed(func() { ran, err = api.Run(ctx, suite, options) }))
	check(err)
	s.add("Go library: `Score` of those", timed(func() {
		for episode, err := range ran.Episodes() {
			check(err)
			_, err = api.Score(ctx, suite, episode, api.ScoreOptions{})
			check(err)
		}
	}))
}

// sayHello answers each turn with one command, where the case has a shell.
func sayHello(ctx context.Context, _ harness.Episode, host harness.Host) error {
	return harness.EachTurn(ctx, host, func(string) error {
		if _, err := host.Call(ctx, "shell", map[string]any{"command": "echo hello"}); err != nil {
			return err
		}
		return host.Say(ctx, "Hello.")
	})
}

// inPython times the client through which the exports for Inspect, promptfoo and AgentDojo play an episode.
func (s *subject) inPython() {
	digest := gjson.GetBytes(redcase("score", "--json", s.archive, s.in("evidence.json")).stdout, "digest").Str
	cmd := exec.Command(*python, "bench/export_client.py", s.archive, s.id, digest, strconv.Itoa(roundTrips))
	cmd.Env = append(cmd.Environ(), "REDCASE="+*binary, "PYTHONPATH="+s.in("inspect"))
	seconds := strings.Fields(string(measure(cmd).stdout))
	for i, name := range []string{"An export's client: start, a command, the verdict", "An export's client: each further command"} {
		took, err := strconv.ParseFloat(seconds[i], 64)
		check(err)
		s.add(name, fmt.Sprintf("%.1f ms", 1000*took))
	}
}
