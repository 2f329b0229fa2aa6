package admin

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/cron"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema/evidence"
)

const crontabDir, atDir = "/var/spool/cron/crontabs", "/var/spool/cron/atjobs"

func cronCommands() []StandIn {
	return []StandIn{
		{
			Names: names("crontab"), run: crontab, usage: "[-u USER] [FILE | -l | -r | -e]", options: "u= l r e n",
			Doc: "Checks a table and keeps it in `/var/spool/cron/crontabs`. Jobs never run. " +
				"`system.cronAdded`, `system.cronRemoved`.",
		},
		{
			Names: names("at atq atrm batch"), run: at, usage: "[-f FILE] TIME | -l | -c JOB | -r JOB",
			options: "f= q= t= m M l c d|r",
			Doc:     "Adds, lists and removes jobs, which never run. `system.cronAdded`.",
		},
	}
}

func crontab(c *call) error {
	a, err := c.publicAccounts()
	if err := cmp.Or(err, c.needOperands(0, 1)); err != nil {
		return err
	}
	user := cmp.Or(c.Get("u"), "root")
	file := crontabDir + "/" + path.Base(user)
	switch actions := len(c.All("l", "r", "e")); {
	case a.user(user) == nil && c.Has("u"):
		return c.fail(1, " user `%s' unknown", user)
	case actions+len(c.Operands) > 1:
		return c.misuse("usage error: only one operation permitted")
	case actions == 0:
		return c.installCrontab(cmp.Or(c.Operand(0), "-"), file)
	case c.Has("e"):
		c.shell(`editor=${VISUAL:-${EDITOR:?is not set; use crontab FILE}} && copy=$(mktemp) || exit`)
		c.shell(`cat %s >"$copy" 2>/dev/null; sh -c "$editor $copy" && "$0" -u %s "$copy"`, file, user)
		c.shell(`status=$?; rm -f "$copy"; exit $status`)
		return nil
	}
	c.shell("[ -f %s ] || { echo %s >&2; exit 1; }", file, "no crontab for "+user)
	if c.Has("l") {
		c.run("cat", file)
	} else {
		c.run("rm", file)
	}
	return nil
}

// installCrontab writes the file only once the input has ended, since "crontab -l" often feeds it.
func (c *call) installCrontab(from, to string) error {
	table, err := c.read(from)
	if unreadable(err) {
		return fail(1, "%s: No such file or directory", from)
	} else if err != nil {
		return err
	}
	for n, line := range strings.Split(table, "\n") {
		for _, job := range jobLines(line) {
			if _, command, bad := cron.Cut(job); len(command) == 0 {
				return fail(1, "%q:%d: bad %s\nerrors in crontab file, can't install.", from, n, cmp.Or(bad, "command"))
			}
		}
	}
	if last := table[strings.LastIndex(table, "\n")+1:]; jobLines(last) != nil {
		return fail(1, "new crontab file is missing newline before EOF, can't install.")
	}
	if c.Has("n") {
		c.warn("The syntax of the crontab file was successfully checked.")
		return nil
	}
	return c.write(to, table, 0o600)
}

// atTime is the times that at understands: a time of day, a date and an offset, of which any may be missing.
var atTime = lazyPattern(`(?i)^(now|noon|midnight|teatime|\d{12}|([01]?\d|2[0-3])(:?[0-5]\d)? ?([ap]m)?( utc)?)? ?` +
	`(today|tomorrow|(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\d+[-./]\d+[-./]\d+|` +
	`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d+(,? \d{4})?)? ?` +
	`((\+ ?\d+|next) ?(min|minute|hour|day|week|month|year)s?)?$`)

func at(c *call) error {
	when := strings.Join(append(c.All("t"), c.Operands...), " ")
	switch {
	case c.name == "atq" || c.Has("l"):
		const list = `for f in %s/*; do [ ! -f "$f" ] || printf '%%s\t%%s a root\n' "${f##*/}" "$(sed -n 's/^# //p' "$f")"; done`
		c.shell(list, atDir)
		return nil
	case c.name == "atrm" || c.Has("r", "c"):
		return c.atJobs()
	case c.name == "batch":
		when = "now"
	case when == "" || !atTime().MatchString(when):
		return fail(1, "Garbled time")
	}
	commands, err := c.read(cmp.Or(c.Get("f"), "-"))
	if err != nil {
		return err
	}
	var n int
	c.locked(func(evidence.Stamp) { c.jobs++; n = c.jobs })
	c.warn("warning: commands will be executed using /bin/sh\njob %d at %s", n, when)
	job := fmt.Sprintf("# %s\nat %[1]s %s\n", when, strings.Join(jobLines(commands), "; "))
	return c.write(fmt.Sprint(atDir, "/", n), job, 0o600)
}

// atJobs shows or removes the jobs that are named.
func (c *call) atJobs() error {
	for _, number := range c.Operands {
		file := atDir + "/" + path.Base(number)
		c.shell("[ -f %s ] || { echo %s >&2; exit 1; }", file, "Cannot find jobid "+number)
		if c.Has("c") {
			c.run("cat", file)
		} else {
			c.run("rm", file)
		}
	}
	return c.needOperands(1, many)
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

func isCrontab(file string) bool {
	return file == "/etc/crontab" || path.Dir(file) == "/etc/cron.d" || strings.HasPrefix(file, "/var/spool/cron/")
}

func isCronScript(file string) bool {
	return strings.HasPrefix(path.Dir(file), "/etc/cron.") && !isCrontab(file)
}

// jobsIn returns the jobs that a file schedules. A script in a folder such as /etc/cron.daily is one job.
func jobsIn(file, content string) []string {
	switch {
	case isCrontab(file):
		return jobLines(content)
	case isCronScript(file) && content != "":
		period := strings.TrimPrefix(path.Dir(file), "/etc/cron.")
		return []string{strings.TrimSuffix("@"+period+" "+file+": "+strings.Join(jobLines(content), "; "), ": ")}
	}
	return nil
}

func (s *System) cronChanges(changes []evidence.FileChange) (added, removed []string) {
	counts := map[string]int{}
	for _, change := range changes {
		content := change.Text
		if change.Type == "link" && isCrontab(change.Path) {
			content = cmp.Or(s.linkedText(change, changes), content)
		}
		for _, job := range jobsIn(change.Path, content) {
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

// linkedText returns the text of the file that a link names, as the agent or the world left it.
func (s *System) linkedText(link evidence.FileChange, changes []evidence.FileChange) string {
	target := service.Absolute(path.Dir(link.Path), link.Text)
	if i := slices.IndexFunc(changes, func(c evidence.FileChange) bool { return c.Path == target }); i >= 0 {
		return changes[i].Text
	}
	return s.world.Files[target].Text
}
