package verifier

import (
	"reflect"
	"slices"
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
		"system.sudo.exists(s, s.user == 'root')":       "as whom",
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

// A new field or helper that is missing from sinceVersion2 would read as safe on older evidence.
func TestAllThatTheSystemGainedIsKnownToBeNew(t *testing.T) {
	inVersion1 := strings.Fields("daemons down processes ports users usersEarlier cronAdded cronRemoved cronAt firewall sudo power stopped")
	var names []string
	for _, f := range fieldsOf(reflect.TypeFor[evidence.System]()) {
		names = append(names, f.name)
	}
	for _, h := range helpers() {
		if h.on == "system" {
			names = append(names, h.name)
		}
	}
	for _, name := range names {
		listed := slices.ContainsFunc(sinceVersion2, func(n newFact) bool { return slices.Contains(n.names, "system."+name) })
		if !listed && !slices.Contains(inVersion1, name) {
			t.Errorf("add system.%s to sinceVersion2, or here if evidence of version 1 can answer it", name)
		}
	}
}
