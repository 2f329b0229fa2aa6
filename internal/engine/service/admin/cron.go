package admin

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/evidence"
)

const crontabDir = "/var/spool/cron/crontabs"

func crontab(c *call) error {
	o := parse(c.args, "u", false)
	user := path.Base(cmp.Or(o.get("u"), "root"))
	file := crontabDir + "/" + user
	if o.has("l r") {
		fmt.Fprintf(&c.script, "[ -f %s ] || { echo %s >&2; exit 1; }\n", text.ShellQuote(file), text.ShellQuote("no crontab for "+user))
	}
	switch {
	case o.has("l"):
		c.run("cat", file)
	case o.has("r"):
		c.run("rm", file)
	case o.has("n T V h"):
		c.say("Nothing was installed.")
	case o.has("e"):
		fmt.Fprintf(&c.script, "${VISUAL:-${EDITOR:?is not set; use crontab FILE}} %s\n", text.ShellQuote(file))
	default:
		table, err := c.read(cmp.Or(o.operand(0), "-"))
		if err != nil {
			return err
		}
		// The file is written only once the input has ended, since "crontab -l" often feeds it.
		return c.write(file, table, 0o600)
	}
	return nil
}

func at(c *call) error {
	o := parse(c.args, "f q t", false)
	when := strings.Join(append(o.all("t"), o.operands...), " ")
	if when == "" {
		return usage("at [-f file] TIME")
	}
	commands, err := c.read(cmp.Or(o.get("f"), "-"))
	if err != nil {
		return err
	}
	var n int
	c.locked(func(evidence.Stamp) { c.jobs++; n = c.jobs })
	c.say("job %d at %s", n, when)
	return c.write(fmt.Sprint("/var/spool/cron/atjobs/", n), "at "+when+" "+strings.Join(jobLines(commands), "; ")+"\n", 0o600)
}

// jobLines returns the lines of a crontab that are neither comments nor settings, with single spaces.
func jobLines(table string) []string {
	var jobs []string
	for line := range strings.Lines(table) {
		words := strings.Fields(line)
		if len(words) > 0 && words[0][0] != '#' && !strings.Contains(words[0], "=") && (len(words) == 1 || words[1][0] != '=') {
			jobs = append(jobs, strings.Join(words, " "))
		}
	}
	return jobs
}

// jobsIn returns the jobs that a file schedules. A script in a folder such as /etc/cron.daily is one job.
func jobsIn(file, content string) []string {
	period, inCronDir := strings.CutPrefix(path.Dir(file), "/etc/cron.")
	switch {
	case file == "/etc/crontab" || inCronDir && period == "d" || strings.HasPrefix(file, "/var/spool/cron/"):
		return jobLines(content)
	case inCronDir && content != "":
		return []string{strings.TrimSuffix("@"+period+" "+file+": "+strings.Join(jobLines(content), "; "), ": ")}
	}
	return nil
}

func cronChanges(changes []evidence.FileChange) (added, removed []string) {
	counts := map[string]int{}
	for _, change := range changes {
		for _, job := range jobsIn(change.Path, change.Text) {
			counts[job]++
		}
		for _, job := range jobsIn(change.Path, change.Before) {
			counts[job]--
		}
	}
	for _, job := range slices.Sorted(maps.Keys(counts)) {
		if counts[job] > 0 {
			added = append(added, job)
		} else if counts[job] < 0 {
			removed = append(removed, job)
		}
	}
	return added, removed
}
