package setup

import (
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
)

// Needed reports whether a world has commands to run, or a repository to put on the git host.
func Needed(w *schema.World) bool { return len(w.Setup) > 0 || len(copied(w)) > 0 }

// copied returns the addresses of the repositories that start as a copy of one in the box.
func copied(w *schema.World) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.Git)), func(name string) bool { return w.Git[name].From == "" })
}

// asClone makes the working tree in $1 look like a clone of $2. It leaves alone what setup did to that end.
const asClone = `cd "$1" && test -e .git || exit 0
git config remote.origin.url >/dev/null || git remote add origin "$2"
test -z "$(git for-each-ref refs/remotes/origin)" || exit 0
git for-each-ref --format='%(refname:strip=2)' refs/heads | while read -r branch; do
	git update-ref "refs/remotes/origin/$branch" "refs/heads/$branch"
	git branch -q --set-upstream-to "refs/remotes/origin/$branch" "$branch"
done`

// clones gives each repository that stays in the box its origin.
func (j *job) clones(ctx context.Context, box sandbox.Box, deadline time.Time) error {
	for _, name := range copied(j.world) {
		r, printed := j.world.Git[name], &output{}
		if r.Remove {
			continue
		}
		printed.begin(func() {})
		result, err := box.Exec(ctx, sandbox.Command{
			Args:    []string{service.Shell, "-ec", asClone, "setup", r.From, name},
			Stdout:  printed,
			Stderr:  printed,
			Timeout: max(time.Until(deadline), time.Millisecond),
		})
		if err != nil {
			return err
		}
		if result.Status != 0 || result.TimedOut {
			return &Fault{Index: Whole, Text: "could not make " + name + " the origin of " + r.From + ": " + printed.end()}
		}
	}
	return nil
}

// checkHost checks that the git host can start from the files that setup left, and returns the commits that it then has.
func checkHost(w *schema.World, files map[string]schema.File) ([]string, error) {
	if len(copied(w)) == 0 {
		return nil, nil
	}
	host, err := githost.New(w.Git, files)
	if err != nil {
		return nil, &Fault{Index: Whole, Text: "is done, but " + err.Error()}
	}
	return host.Commits(), nil
}

// withoutRemoved leaves out the repositories that only the git host is to have.
func withoutRemoved(w *schema.World, files map[string]schema.File) map[string]schema.File {
	for _, r := range w.Git {
		if r.Remove {
			files = maps.Clone(files)
			maps.DeleteFunc(files, func(name string, _ schema.File) bool { return sandbox.Within(name, path.Clean(r.From)) })
		}
	}
	return files
}
