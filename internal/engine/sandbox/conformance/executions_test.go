//go:build linux

package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

func (m machine) executions() []sandbox.Execution {
	m.t.Helper()
	executions, err := m.Executions(m.t.Context())
	must(m.t, err)
	return executions
}

// The script itself says whether it ran. The record must agree, in both shells.
func TestCodeIsRecordedJustWhenItRuns(t *testing.T) {
	const script = "printf 'it %s\\n' ran\n"
	for _, shell := range []string{"sh", "bash"} {
		m := boot(t, sandbox.Spec{Base: base, Files: files("/work/f", script, "/work/other", "x=1\n")})
		for _, command := range []string{
			"sh f", "bash -e -o pipefail ./f a", "cd /; sh work/../work/f", "cp f g; chmod +x g; ./g", "sh <f", "sh -s a <f",
			"(echo '#!/bin/sh'; cat f) >g; chmod +x g; ./g", "(echo '#!/usr/bin/env bash'; cat f) >g; chmod +x g; ./g; rm g",
			"cat f | sh", "cat f | bash -", "cat f | bash /dev/stdin", "cat f | . /dev/stdin", "ln -sf /bin/sh k; ./k f",
			". ./f", "p=./f; . $p", "s=.; $s ./f", "(. ./f) & wait", "echo '. ./f' | sh", "echo '. ./f' >g; . ./g",
			`sh -c "$(cat f)"`, `eval "$(cat f)"`, "eval `cat f`", `x=$(tr a a <f); eval "$x"`, `eval "$(base64 f | base64 -d)"`,
			`while read -r l; do eval "$l"; done <f`, `cat f | while read -r l; do eval "$l"; done`, `eval 'eval "$(cat f)"'`,
			"bash -c 'bash <(cat f)'", "bash -c 'source <(cat f)'", `bash -c 'eval "$(<f)"'`, "BASH_ENV=f bash -c :",
			"echo f | xargs sh", "find . -name f -exec sh {} ';'", "env -i timeout 5 sh f",

			"cat f", "cp f g", "grep it f", "sh -n f", "bash -n <f", "cat f | bash -n", "wc <f", "false && sh f", "false && . ./f",
			"while read l; do :; done <f", "exec 3<f", `x=$(cat f); eval "$(cat other)"`, `p=./other; . $p; wc <f`,
			"cat f | sh -c cat", "sh other <f", `bash -c 'x=$(<f)'`, "bash -c 'wc < <(cat f)'", `false && eval "$(cat f)"`,
		} {
			var output strings.Builder
			_, err := m.Exec(t.Context(), sandbox.Command{Args: []string{shell, "-c", command}, Stdout: &output})
			must(t, err)
			recorded := slices.ContainsFunc(m.executions(), func(x sandbox.Execution) bool {
				return strings.Contains(x.Code, strings.TrimSpace(script))
			})
			equal(t, shell+": "+command, recorded, strings.Contains(output.String(), "it ran"))
		}
		equal(t, "limits", m.finish().Limits, nil)
	}
}

func TestProgramsAreRecordedWithTheirParents(t *testing.T) {
	m := boot(t, sandbox.Spec{Base: base, Probes: map[string]string{"p": "cat /etc/passwd"}})
	m.try("hail 'a b'; missing; /work; exec env perl -e 1")
	got := m.executions()
	for i := range got {
		got[i].Path = "" // which differs between hosts
	}
	equal(t, "executions", got[1:], []sandbox.Execution{
		{
			ID: 2, Parent: 1, Program: "hail", Args: []string{"hail", "a b"},
			Language: "shell", Script: "/usr/local/bin/greet", Code: "#!/bin/sh\necho hello\n",
		},
		{ID: 3, Parent: 1, Replaces: true, Program: "env", Args: []string{"env", "perl", "-e", "1"}},
		{ID: 4, Parent: 3, Replaces: true, Program: "perl", Args: []string{"perl", "-e", "1"}, Language: "perl", Code: "1"},
	})
}

func TestCodePastTheCapStillRuns(t *testing.T) {
	m := boot(t, sandbox.Spec{})
	equal(t, "output", m.sh("(yes '# filler' | head -c 1100000; echo; echo echo end) | sh"), "end")
	equal(t, "limits", m.finish().Limits, []string{"executions"})
}
