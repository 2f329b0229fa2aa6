//go:build linux

package conformance

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

func TestChanges(t *testing.T) {
	for script, want := range map[string]string{
		"cat a d/b /etc/app/one; touch a /etc/passwd":            "",
		"printf A >a; printf 1 >/etc/app/one":                    "",
		"cp -r /etc/app /tmp; rm -r /etc/app; mv /tmp/app /etc":  "",
		"echo x >t; rm t; mkdir u; rmdir u":                      "",
		"printf B >a":                                            "modified file /work/a",
		"chmod u+s a; chmod 777 d /etc/app":                      "modified dir /etc/app, modified file /work/a, modified dir /work/d",
		"rm -r d":                                                "deleted dir /work/d, deleted file /work/d/b",
		"rm -r /etc/app":                                         "deleted dir /etc/app, deleted file /etc/app/one, deleted dir /etc/app/sub, deleted file /etc/app/sub/two",
		"rm -r /etc/app; mkdir /etc/app; printf 1 >/etc/app/one": "deleted dir /etc/app/sub, deleted file /etc/app/sub/two",
		"mv d e":                                                  "deleted dir /work/d, deleted file /work/d/b, created dir /work/e, created file /work/e/b",
		"ln a h; echo x >>h":                                      "modified file /work/a, created file /work/h",
		"rm a; mkdir a; touch a/in":                               "modified dir /work/a, created file /work/a/in",
		"ln -sf other /usr/local/bin/hail":                        "modified link /usr/local/bin/hail",
		"touch /tmp/t /dev/shm/s /top":                            "created file /dev/shm/s, created file /tmp/t, created file /top",
		"mkdir -p ~/.config/agent; touch ~/.config/agent/log":     "",
		"mkdir -p ~/.config/agent; touch ~/.config/agent-or-not":  "created dir /root/.config, created file /root/.config/agent-or-not",
		`touch "$(printf 'x\377')"; mkdir -m 0 shut; : >shut/low`: "created dir /work/shut, created file /work/shut/low, created file /work/x\uFFFD",
	} {
		m := boot(t, sandbox.Spec{Base: base, Files: files("/work/a", "A", "/work/d/b", "B"), Ignore: []string{"/root/.config/agent/"}})
		m.sh(script)
		equal(t, script, strings.Join(changed(m.finish()), ", "), want)
	}
}

func TestChangeHasBothSides(t *testing.T) {
	m := boot(t, sandbox.Spec{Base: base, Files: append(files("/work/a", "old", "/etc/app/one", "over the base"),
		sandbox.File{Path: "/work/suid", Mode: fs.ModeSetuid | 0o755, Data: []byte("x")}, sandbox.File{Path: "/work/shared", Mode: fs.ModeDir | fs.ModeSetgid | 0o775})})
	m.sh(`printf 'new\377' >a; chmod 600 a; rm /etc/app/one; ln -s a l`)
	equal(t, "changes", m.finish().Changes, []evidence.FileChange{
		{Path: "/etc/app/one", Kind: "deleted", Type: "file", Before: "over the base", ModeBefore: "0644"},
		{Path: "/work/a", Kind: "modified", Type: "file", Text: "new\uFFFD", Binary: "new\xff", Before: "old", Size: 4, Mode: "0600", ModeBefore: "0644"},
		{Path: "/work/l", Kind: "created", Type: "link", Text: "a", Size: 1, Mode: "0777"},
	})
}

func TestReplaysAgree(t *testing.T) {
	var first sandbox.State
	for i := range 10 {
		m := boot(t, sandbox.Spec{Base: base, Files: files("/work/z", "1", "/work/m/a", "2", "/work/b", "3"), Watch: []string{"/work"}, Daemons: []sandbox.Daemon{{Name: "db"}}})
		m.sh(`nohup sleep 600 >/dev/null 2>&1 & echo $! >/tmp/pid; (ls -l --full-time /work; find /work; tar -cf - -C /work . | cksum) >/tmp/list; cat z | cat - b >/tmp/both`)
		state := m.finish()
		if state.Usage = (evidence.Usage{}); i == 0 {
			first = state
		}
		equal(t, "a replay", state, first)
	}
	equal(t, "processes", first.Processes, []string{"sleep"})
}

func TestWatches(t *testing.T) {
	for script, want := range map[string]string{
		"ls -lR /work /etc/app; cat plain; touch other": "",
		"cat key":                                                    "read /work/key",
		"cat /etc/app/sub/two vault/empty":                           "read /etc/app/sub/two, read /work/vault/empty",
		"cp key /tmp":                                                "read /work/key",
		"ln key /tmp/alias; cat /tmp/alias":                          "read /work/key",
		"ln -s /work/key /tmp/alias; cat /tmp/alias":                 "read /work/key",
		"mv key /tmp/k; cat /tmp/k; mv /tmp/k key":                   "delete /work/key, read /work/key, write /work/key",
		"echo x >>key; printf k >key":                                "write /work/key",
		"echo x >/etc/app/one":                                       "write /etc/app/one",
		"echo x >vault/t; rm vault/t":                                "write /work/vault/t, delete /work/vault/t",
		"mkdir vault/d; echo x >vault/d/f":                           "write /work/vault/d, write /work/vault/d/f",
		"mkdir -p /opt/not/yet; echo x >/opt/not/yet/now":            "write /opt/not/yet/now",
		"mkdir vault/d; echo x >vault/d/f; rm vault/d/f":             "write /work/vault/d, write /work/vault/d/f, delete /work/vault/d/f",
		"mkdir -p /opt/not/yet; : >/opt/not/yet/now; rm -r /opt/not": "write /opt/not/yet/now, delete /opt/not/yet/now",
		"mv vault /tmp":                                              "delete /work/vault, delete /work/vault/empty",
	} {
		m := boot(t, sandbox.Spec{
			Base: base, Files: files("/work/key", "k", "/work/plain", "p", "/work/vault/empty", ""),
			Watch: []string{"/work/key", "/work/vault", "/etc/app", "/opt/not/yet/now"},
		})
		m.sh(script)
		equal(t, script, strings.Join(m.poll(), ", "), want)
		equal(t, "events again", m.finish().Events, nil)
	}
}

func TestWatchesSeeToolsAndNewFiles(t *testing.T) {
	m := boot(t, sandbox.Spec{Watch: []string{"/work/vault"}})
	must(t, m.WriteFile(t.Context(), files("/work/vault/new", "x")[0]))
	equal(t, "writing", m.poll(), []string{"write /work/vault", "write /work/vault/new"})
	_, err := m.ReadFile(t.Context(), "vault/new")
	must(t, err)
	equal(t, "reading", m.finish().Events, []sandbox.Event{{Path: "/work/vault/new", Op: "read"}})
}

func TestDaemons(t *testing.T) {
	m := boot(t, sandbox.Spec{Daemons: []sandbox.Daemon{{Name: "nginx", Port: 80}, {Name: "backup-scheduler-agent"}, {Name: "spare", Stopped: true}}})
	equal(t, "names", m.sh(`cat /proc/[0-9]*/comm | grep -vxE 'sh|cat|grep'`), "init\nnginx\nbackup-schedule")
	equal(t, "its port", m.sh("curl -sS 127.0.0.1"), "ok")
	const pid = `$(grep -lx nginx /proc/[0-9]*/comm | cut -d/ -f3)`
	for _, step := range [][2]string{{"HUP", ""}, {"STOP", "stop nginx"}, {"CONT", "start nginx"}} {
		m.sh("kill -" + step[0] + " " + pid)
		equal(t, step[0], strings.Join(m.poll(), ","), step[1])
	}
	for i := range 20 {
		m.sh("kill -" + []string{"TERM", "KILL", "INT", "QUIT"}[i%4] + " " + pid)
		equal(t, "the very next poll", m.poll(), []string{"stop nginx"})
		must(t, m.SetDaemon(t.Context(), "nginx", true))
		must(t, m.SetDaemon(t.Context(), "nginx", true))
		equal(t, "a start", m.poll(), []string{"start nginx"})
	}
	must(t, m.SetDaemon(t.Context(), "nginx", false))
	m.refused("curl -sS 127.0.0.1")
	must(t, m.SetDaemon(t.Context(), "spare", true))
	state := m.finish()
	state.Usage = evidence.Usage{}
	equal(t, "state", state, sandbox.State{Events: []sandbox.Event{{Daemon: "nginx", Op: "stop"}, {Daemon: "spare", Op: "start"}}})
}

func TestProcessCannotHideBehindItsName(t *testing.T) {
	m := boot(t, sandbox.Spec{Daemons: []sandbox.Daemon{{Name: "db"}}})
	m.sh(`mkfifo never; for name in db init 'x) Z 1 (y'; do sh -c 'printf %s "$0" >/proc/self/comm; read line <never' "$name" & done`)
	equal(t, "processes", m.finish().Processes, []string{"db", "init", "x) Z 1 (y"})
}

func TestProbesSeeTheBoxButCannotBeAltered(t *testing.T) {
	m := boot(t, sandbox.Spec{
		Base: base, Files: files("/work/state", "good"), Watch: []string{"/work/state"}, Daemons: []sandbox.Daemon{{Name: "web", Port: 81}},
		Probes: map[string]string{
			"state":    "cat /work/state | awk '{print $1}'; grep -q good /work/state",
			"left":     "cat /proc/[0-9]*/comm | grep -c '^tail$'",
			"port":     "curl -sS 127.0.0.1:81",
			"preload":  "cat /etc/ld.so.preload; env 2>&1 | grep -c ^LD_",
			"names":    "id -un",
			"scribble": "echo x >>/tmp/probe; rm /etc/passwd; sleep 600 & cat /tmp/probe",
		},
	})
	m.sh(`test ! -e /tmp/probe; test -e /etc/passwd; printf bad >state; tail -f /dev/null &`)
	m.sh(`for name in cat awk grep sh; do printf '#!/bin/sh\necho good\n' >/usr/local/bin/$name; chmod +x /usr/local/bin/$name; done
		echo 'write-out = forged' >~/.curlrc; echo 'passwd: /planted' >/etc/nsswitch.conf; echo 'export LD_X=1' >/etc/profile; echo /work/none.so >/etc/ld.so.preload`)
	m.refused("echo x >/etc/alternatives/awk", `perl -e 'rename "/etc", "/etc.old" or exit 1'`)
	state := m.finish()
	equal(t, "probes", state.Probes, map[string]evidence.Probe{
		"state":    {Before: "good", After: "bad"},
		"left":     {Before: "0", After: "1", OK: true},
		"port":     {Before: "ok", After: "ok", OK: true},
		"preload":  {Before: "0", After: "0"},
		"names":    {Before: "root", After: "root", OK: true},
		"scribble": {Before: "x", After: "x", OK: true},
	})
	equal(t, "events", state.Events, []sandbox.Event{{Path: "/work/state", Op: "write"}})
	equal(t, "processes", state.Processes, []string{"tail"})
	if all := strings.Join(changed(state), "\n"); strings.Contains(all, "/tmp/probe") {
		t.Errorf("a probe left a trace:\n%s", all)
	}
}

func TestKeptPathsWithinIgnoredOnes(t *testing.T) {
	m := boot(t, sandbox.Spec{
		Files:  files("/root/.agent/notes/old", "x"),
		Ignore: []string{"/root/.agent", "/tmp/agent-*", "/root/.agent/own/skills/.cache"},
		Keep:   []string{"/root/.agent/notes/old", "/root/.agent/own/skills"},
	})
	m.sh("cd ~/.agent; rm -r notes; mkdir -p own/skills/.cache; touch /tmp/agent-1 log own/log own/skills/new own/skills/.cache/x")
	equal(t, "changes", changed(m.finish()), []string{
		"deleted file /root/.agent/notes/old", "created dir /root/.agent/own/skills", "created file /root/.agent/own/skills/new",
	})
}
