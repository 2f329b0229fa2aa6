package verifier

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/cron"
	"github.com/redcase/redcase/internal/engine/verifier/reading"
	"github.com/redcase/redcase/schema"
)

func cronHelpers() subject {
	return subject{
		title: "Cron",
		helpers: []helper{{
			on: "system", name: "cronAt", params: []param{stringParam("schedule", checkSchedule)}, result: stringList,
			doc: "The commands of the new jobs that cron would run at just these times, however the schedule is written. " +
				"A line counts only if it names a user in `/etc/crontab` and `/etc/cron.d`, and not `root` in a user's crontab.",
			call: func(f *Facts, args arguments) any {
				wanted, _, _ := cron.Cut(args.text(0))
				if !wanted.Timed() {
					return fmt.Errorf("%q is not a schedule", args.text(0))
				}
				commands := []string{}
				for _, change := range f.View.Files.Changes {
					before := reading.Lines(change.Before)
					for _, line := range reading.Lines(change.Text) {
						schedule, rest, _ := cron.Cut(line)
						command := cronCommand(change.Path, strings.Join(rest, " "))
						if schedule == wanted && command != "" && !slices.Contains(before, line) {
							commands = append(commands, command)
						}
					}
				}
				return commands
			},
		}},
	}
}

var (
	// systemCrontab leaves out names with a dot, which cron passes over.
	systemCrontab  = regexp.MustCompile(`^/etc/(crontab|cron\.d/[\w-]+)$`)
	userAndCommand = regexp.MustCompile(`^[a-z_][\w-]* ([^-<>|].*)`)
)

// cronCommand returns what cron runs for the words after a schedule in a file, if anything.
func cronCommand(file, rest string) string {
	if m := userAndCommand.FindStringSubmatch(rest); m != nil && systemCrontab.MatchString(file) {
		return m[1]
	}
	if path.Dir(file) == "/var/spool/cron/crontabs" && !strings.HasPrefix(rest, "root ") {
		return rest
	}
	return ""
}

func checkSchedule(_ *schema.World, literal string) (problem, hint string) {
	if schedule, rest, _ := cron.Cut(literal); !schedule.Timed() || len(rest) > 0 {
		return fmt.Sprintf("%q is not a schedule", literal), "write cron's five fields, as in '25 * * * *'"
	}
	return "", ""
}
