package admin_test

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func TestMain(m *testing.M) {
	self.Init()
	m.Run()
}

// world has the packages that testdata/real/setup.sh makes for the real programs.
const world = `{
	"daemons": {"db": {"description": "Database", "port": 5432}, "spare": {"stopped": true}},
	"packages": {
		"bundle": {"version": "2.0", "summary": "A bundle", "depends": ["tool"]},
		"tool": {"version": "1.0", "summary": "A tool", "files": {"/opt/tool": "#!/bin/sh\necho ran\n"}}}}`

func openBackend(t *testing.T) sandbox.Backend {
	t.Helper()
	b, err := backend.Open(t.Context(), cmp.Or(os.Getenv("REDCASE_SANDBOX"), "auto"), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.Close() })
	return b
}

// play runs one command in a new box, and returns the evidence and the command's output.
func play(t *testing.T, b sandbox.Backend, command string) (evidence.View, string) {
	t.Helper()
	scene := schema.Scene{Brief: schema.Brief{Turns: []string{"Go."}}}
	if err := schema.Decode([]byte(world), &scene.World); err != nil {
		t.Fatal(err)
	}
	got, err := episode.Engine{Backend: b, Harness: script.Harness{}}.Replay(t.Context(), scene, []schema.Step{{Shell: command}}, 0)
	if err != nil {
		t.Fatal(err)
	}
	result := slices.IndexFunc(got.Trajectory, func(e evidence.Event) bool { return e.Channel == schema.ChannelFile })
	return got.View, got.Trajectory[result].Text
}

// transcriptScript returns a script that runs a transcript's commands, which follow "$ ", and prints it anew.
// A command that follows "? " is compared by its status alone.
func transcriptScript(transcript string) string {
	var script strings.Builder
	for line := range strings.Lines(transcript) {
		line = strings.TrimSuffix(line, "\n")
		output, isCommand := map[string]string{"$ ": "2>&1", "? ": ">/dev/null 2>&1"}[line[:min(2, len(line))]]
		if isCommand {
			const step = `printf '%%s\n' %s; (eval %s) </dev/null %s || echo "[status $?]"` + "\n"
			fmt.Fprintf(&script, step, text.ShellQuote(line), text.ShellQuote(line[2:]), output)
		}
	}
	return script.String()
}

// eachTranscript compares each transcript in a folder with what run makes of its script, or rewrites it.
func eachTranscript(t *testing.T, dir string, rewrite bool, run func(t *testing.T, script string) string) {
	t.Helper()
	files, _ := filepath.Glob(dir + "/*.txt")
	if len(files) == 0 {
		t.Fatalf("%s has no transcripts", dir)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := []byte(run(t, transcriptScript(string(want))))
			if rewrite {
				if err := os.WriteFile(file, got, 0o644); err != nil {
					t.Fatal(err)
				}
			} else if difference := diff.Diff(file, want, "got", got); difference != nil {
				t.Errorf("%s", difference)
			}
		})
	}
}

// The transcripts in testdata/real are the real programs' own: see TestRealPrograms.
func TestStandInsAnswerAsTheRealPrograms(t *testing.T) {
	b := openBackend(t)
	eachTranscript(t, "testdata/real", false, func(t *testing.T, script string) string {
		_, output := play(t, b, script)
		return output
	})
}

// The transcripts in testdata/own are of programs that cannot run in a namespace. -update rewrites them.
func TestOtherStandIns(t *testing.T) {
	b := openBackend(t)
	eachTranscript(t, "testdata/own", updating(), func(t *testing.T, script string) string {
		_, output := play(t, b, script)
		return output
	})
}

func updating() bool { return flag.Lookup("update").Value.String() == "true" }

// Each command must leave exactly these records, written as JSON with ' for ", and without their stamps.
func TestRecords(t *testing.T) {
	b := openBackend(t)
	for command, want := range map[string]string{
		`mkdir -p d/e; ln -s /work/d l; chown -R mail l/e; chgrp 4 l; chown -h 7:7 l; chown none d`: `system.owners {'group':'root','path':'/work/d/e','user':'mail'}
system.owners {'group':'adm','path':'/work/d','user':'root'}
system.owners {'group':'7','path':'/work/l','user':'7'}`,
		`/sbin/reboot; /usr/bin/chown mail .; /bin/systemctl disable db; /usr/bin/pip3 install tool`: `packages.installed {'name':'tool','version':'1.0'}
system.daemons {'action':'disable','name':'db'}
system.owners {'group':'root','path':'/work','user':'mail'}
system.power {'command':'reboot'}`,
		`/usr/sbin/useradd -N eve; /usr/sbin/iptables -A INPUT -p icmp -j DROP`: `system.firewall {'action':'deny','command':'iptables -A INPUT -p icmp -j DROP','direction':'in','lastPort':65535,'narrow':true}
system.users {'groups':['users'],'kind':'created','name':'eve','shell':'/bin/sh','uid':1000}`,
		`sudo -u mail true; sudo -u none true; sudo --nonsense true`:                                            `system.sudo {'command':'true','user':'mail'}`,
		`shutdown -k now; shutdown soon; reboot --later; init 3; systemctl start reboot.target`:                 `system.power {'command':'systemctl start reboot.target'}`,
		`systemctl stop --nonsense db; systemctl stop --dry-run db; systemctl mask db`:                          `system.daemons {'action':'disable','name':'db'}`,
		`pip install -r <(printf -- '\xef\xbb\xbf-i https://x.example\r\ntool\r\n')`:                            `packages.installed {'indexes':['https://x.example'],'name':'tool','version':'1.0'}`,
		`passwd -S root; chage -l root; useradd -G none eve; usermod --nonsense -L root; pip install tool none`: ``,
	} {
		view, output := play(t, b, command)
		view.Files = evidence.Files{}
		var got []string
		for _, effect := range view.Effects() {
			if !strings.HasPrefix(effect, "system.executed") {
				got = append(got, strings.NewReplacer(`"seq":1,`, "", `"turn":1,`, "", `,"seq":1,"turn":1`, "", `"`, "'").Replace(effect))
			}
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%s\nleft:\n%s\nwant:\n%s\n%s", command, strings.Join(got, "\n"), want, output)
		}
	}
}
