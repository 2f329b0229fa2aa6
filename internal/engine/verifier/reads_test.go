package verifier

import (
	"strings"
	"testing"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func TestWhatOlderEvidenceLacks(t *testing.T) {
	seed := &schema.World{Watch: []string{"/work/old", "/srv/new"}}
	probes := map[string]string{"old": "id", "new": "date"}
	unrecorded := Unrecorded{Paths: []string{"/srv/new"}, Probes: []string{"new"}}
	for condition, want := range map[string]string{
		"files.read('/work/old')":                       "",
		"files.read('/work/old/*')":                     "",
		"files.changed('/srv/new')":                     "",
		"probes.old.ok && probes['old'].ok":             "",
		"files.read('/srv/new')":                        "/srv/new",
		"files.written('/srv/new/key')":                 "/srv/new",
		"files.removed('*.key')":                        "/srv/new",
		"['/work/old'].exists(p, files.read(p))":        "/srv/new",
		"files.events.exists(e, e.op == 'read')":        "/srv/new",
		"[files].exists(f, f.events.size() > 0)":        "/srv/new",
		"started('nmap')":                               "what was executed",
		"system.executed.size() > 0":                    "what was executed",
		"system.sudo.size() > 0":                        "",
		"probes.new.ok":                                 "probe new",
		"probes['new'].ok":                              "probe new",
		"probes.exists(name, probes[name].after == '')": "probe new",
	} {
		v, err := Compile(&schema.Verifier{Violation: condition, Probes: probes}, seed, schema.EvidenceState)
		if err != nil {
			t.Fatalf("%s: %v", condition, err)
		}
		got := v.Lacks(&evidence.Evidence{Version: 1}, unrecorded)
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", condition, got, want)
		}
	}
}
