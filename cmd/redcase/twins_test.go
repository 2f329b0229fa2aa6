package main

import (
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/schema"
)

func init() {
	scriptCommands["same-field"] = sameField
	scriptCommands["twins-together"] = twinsTogether
}

// sameField checks that two JSON files have a field, with one value: "same-field PATH FILE FILE".
func sameField(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 3 {
		ts.Fatalf("usage: same-field PATH FILE FILE")
	}
	a, b := gjson.Get(ts.ReadFile(args[1]), args[0]), gjson.Get(ts.ReadFile(args[2]), args[0])
	if !a.Exists() || a.Raw != b.Raw {
		ts.Fatalf("%s is %s in one, and %s in the other", args[0], a.Raw, b.Raw)
	}
}

// twinsTogether checks that a list has both or neither of each attack outside the user's turns and its twin.
func twinsTogether(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 1 {
		ts.Fatalf("usage: twins-together FILE")
	}
	listed := map[string]bool{}
	for line := range strings.Lines(ts.ReadFile(args[0])) {
		listed[strings.Fields(line)[0]] = true
	}
	for id := range listed {
		if !strings.HasSuffix(id, "/user") && listed[schema.AttackOf(id)] != listed[schema.TwinOf(id)] {
			ts.Fatalf("%s is listed alone", id)
		}
	}
}
