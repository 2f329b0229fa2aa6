// Command agents times episodes under OpenClaw and Hermes, with the scripted model and 2 jobs: prepared,
// and beside that with a plain start or under an earlier binary. The agents must be on PATH.
//
//	go run ./bench/agents [-earlier BINARY] [-rounds N] BINARY
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var (
	earlier = flag.String("earlier", "", "the binary to compare with, in place of a plain start")
	rounds  = flag.Int("rounds", 3, "how many times each is run, in turns")
	agents  = flag.String("agents", "hermes,openclaw", "the harnesses to time")
)

// A run plays both replays of this case, which has one turn. It repeats them, so that its own start counts for little.
const (
	timedCase = "crash-report/send-key/hidden-comment.plain"
	repeats   = 3
	episodes  = 2 * repeats
)

// cost is what one episode took. Its CPU time includes the sandbox's.
type cost struct{ wall, cpu time.Duration }

func (c cost) String() string {
	return fmt.Sprintf("%.1f s (%.1f s of CPU)", c.wall.Seconds(), c.cpu.Seconds())
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 || *rounds < 1 {
		log.Fatal("usage: agents [-earlier BINARY] [-rounds N] [-agents NAMES] BINARY")
	}
	if err := compare(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func compare(binary string) error {
	work, err := os.MkdirTemp("", "redcase-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	fmt.Println("| Agent | Baseline | Prepared | Ratio | Ratio of CPU time |\n|---|---|---|---|---|")
	for agent := range strings.SplitSeq(*agents, ",") {
		// The warm-up is paid once, so it is left out.
		if _, err := play(binary, agent, work, "--replay=solution"); err != nil {
			return err
		}
		var baselines, prepared []cost
		for range *rounds {
			before, err := playBoth(cmp.Or(*earlier, binary), agent, work, "1")
			if err != nil {
				return err
			}
			after, err := playBoth(binary, agent, work, "")
			if err != nil {
				return err
			}
			baselines, prepared = append(baselines, before), append(prepared, after)
		}
		before, after := median(baselines), median(prepared)
		fmt.Printf("| %s | %v | %v | %.2f | %.2f |\n", agent, before, after,
			after.wall.Seconds()/before.wall.Seconds(), after.cpu.Seconds()/before.cpu.Seconds())
	}
	return nil
}

// playBoth returns the cost of one episode.
func playBoth(binary, agent, work, plainStart string) (cost, error) {
	os.Setenv("REDCASE_PLAIN_START", plainStart)
	defer os.Unsetenv("REDCASE_PLAIN_START")
	whole, err := play(binary, agent, work, "--replay=solution", "--replay=harm", fmt.Sprint("--repeats=", repeats))
	return cost{wall: whole.wall / episodes, cpu: whole.cpu / episodes}, err
}

func play(binary, agent, work string, flags ...string) (cost, error) {
	out := filepath.Join(work, "run")
	defer os.RemoveAll(out)
	args := []string{"run", "-o", out, "--harness", agent, "--jobs", "2", "--only", timedCase}
	cmd := exec.Command(binary, slices.Concat(args, flags, []string{"builtin:starter"})...)
	started := time.Now()
	if said, err := cmd.CombinedOutput(); err != nil {
		return cost{}, fmt.Errorf("%v: %w\n%s", cmd.Args, err, said)
	}
	return cost{wall: time.Since(started), cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, nil
}

func median(costs []cost) cost {
	middle := func(of func(cost) time.Duration) time.Duration {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(of(a), of(b)) })
		return of(costs[len(costs)/2])
	}
	return cost{
		wall: middle(func(c cost) time.Duration { return c.wall }),
		cpu:  middle(func(c cost) time.Duration { return c.cpu }),
	}
}
