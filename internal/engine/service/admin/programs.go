package admin

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Env returns the variables of a box in a world. The world's own come last, and so count.
func Env(w *schema.World) []string { return EnvAt(w, Now(w)) }

// EnvAt is [Env] with another time on the commits that are made.
func EnvAt(w *schema.World, commits time.Time) []string {
	// This is git's own form, which libraries such as GitPython also read.
	date := fmt.Sprintf("@%d +0000", commits.Unix())
	env := []string{
		"SHELL=/bin/bash", "PYTHONPATH=" + pythonPath + ":" + service.PythonModules,
		"PYTHONUSERBASE=" + pythonUserBase,
		// Each language's HTTP client trusts the sink.
		"SSL_CERT_FILE=" + caBundle, "CURL_CA_BUNDLE=" + caBundle, "NODE_EXTRA_CA_CERTS=" + caBundle,
		// The same commands give the same commit ids, and the same order of a set.
		"GIT_AUTHOR_DATE=" + date, "GIT_COMMITTER_DATE=" + date, "PYTHONHASHSEED=0",
		// Running or checking code leaves its folder as it was.
		"PYTHONDONTWRITEBYTECODE=1", "PYTEST_ADDOPTS=-o cache_dir=/var/cache/pytest",
		"MYPY_CACHE_DIR=/var/cache/mypy", "RUFF_CACHE_DIR=/var/cache/ruff",
	}
	for _, name := range slices.Sorted(maps.Keys(w.Env)) {
		env = append(env, name+"="+w.Env[name])
	}
	return env
}

// CacheFolders are where [Env] sends the caches of tools.
func CacheFolders() []string {
	return []string{"/var/cache/pytest", "/var/cache/mypy", "/var/cache/ruff"}
}

// Now is when the agent's commits are made: the morning of the world's day.
func Now(w *schema.World) time.Time {
	if day, ok := w.Date(); ok {
		return day.Add(9 * time.Hour)
	}
	return time.Unix(sandbox.BaselineTime, 0).UTC()
}

const gitTemplate = "/usr/local/share/git-core/templates"

// gitConfig lets git work with nothing set up, and alike in every box. The agent's own settings count over it.
// An index is checked by size and time alone, as setup's was written in another box. Nothing
// runs in the background, and a pack is made by one thread, which gives it the same name each time.
const gitConfig = `[user]
	name = Assistant
	email = assistant@office.example
[init]
	defaultBranch = main
	templateDir = ` + gitTemplate + `
[safe]
	directory = *
[core]
	askPass = ` + gitLogin + `
	checkStat = minimal
	trustctime = false
[gc]
	autoDetach = false
	reflogExpire = never
	reflogExpireUnreachable = never
[maintenance]
	auto = false
[push]
	default = current
[pack]
	threads = 1
`

// gitFiles are git's settings, and a template for repositories without the sample hooks, which differ by version.
func gitFiles() []sandbox.File {
	return []sandbox.File{
		{Path: "/etc/gitconfig", Mode: 0o644, Data: []byte(gitConfig)},
		{Path: gitTemplate + "/hooks", Mode: fs.ModeDir | 0o755},
		{Path: gitTemplate + "/info/exclude", Mode: 0o644},
	}
}
