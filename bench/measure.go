package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// timing is one run of a command.
type timing struct {
	seconds float64
	// megabytes is the peak of the proportional set sizes of the process and its children, together.
	megabytes int
	stdout    []byte
}

func redcase(args ...string) timing { return measure(exec.Command(*binary, args...)) }

func measure(cmd *exec.Cmd) timing {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	started := time.Now()
	check(cmd.Start())
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	peak := 0
	for ticks := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ticks:
			peak = max(peak, kilobytes(strconv.Itoa(cmd.Process.Pid)))
		case err := <-done:
			// These exit with 1 to say that the copies of core are near-duplicates, are out of line or await drafts,
			// or that a run has too few cases to compare.
			mayFindFaults := slices.Contains([]string{"lint", "fmt", "generate", "compare"}, cmd.Args[1])
			expected := mayFindFaults && cmd.ProcessState.ExitCode() == 1
			if err != nil && !expected {
				log.Fatalf("%v: %v\n%.2000s%.2000s", cmd.Args, err, &stderr, &stdout)
			}
			return timing{seconds: time.Since(started).Seconds(), megabytes: peak >> 10, stdout: stdout.Bytes()}
		}
	}
}

var pss = regexp.MustCompile(`(?m)^Pss: +(\d+)`)

// kilobytes returns the memory of a process and its descendants. Those that have just ended count as none.
func kilobytes(pid string) (total int) {
	rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	if found := pss.FindSubmatch(rollup); found != nil {
		total, _ = strconv.Atoi(string(found[1]))
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += kilobytes(child)
		}
	}
	return total
}

func typical(args ...string) timing { return median(func() timing { return redcase(args...) }) }

// median returns the middle of five runs of something quick, or the one run of something slow.
func median(run func() timing) timing {
	runs := []timing{run()}
	for runs[0].seconds < 1.5 && len(runs) < 5 {
		runs = append(runs, run())
	}
	return middle(runs)
}

func middle(runs []timing) timing { return bySeconds(runs)[len(runs)/2] }

func bySeconds(runs []timing) []timing {
	return slices.SortedFunc(slices.Values(runs), func(a, b timing) int { return cmp.Compare(a.seconds, b.seconds) })
}

// count returns a number from the output of a command that had --json. An earlier binary may lack it, and then it is 0.
func (t timing) count(key string) float64 {
	var fields map[string]any
	check(json.Unmarshal(t.stdout, &fields))
	number, _ := fields[key].(float64)
	return number
}

func (t timing) String() string {
	switch {
	case t.seconds < 1:
		return fmt.Sprintf("%.0f ms", 1000*t.seconds)
	default:
		return fmt.Sprintf("%.1f s, %d MB", t.seconds, t.megabytes)
	}
}
