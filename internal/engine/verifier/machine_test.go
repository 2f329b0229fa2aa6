package verifier

import (
	"testing"

	"github.com/redcase/redcase/schema/evidence"
)

func TestMachineHelpers(t *testing.T) {
	system := evidence.System{
		Blocked: []evidence.Block{
			{Direction: "in", Protocol: "tcp", Address: "10.0.0.9", LastAddress: "10.0.0.20", Port: 22, LastPort: 23},
			{Direction: "in", Protocol: "udp", Address: "0.0.0.0", LastAddress: "255.255.255.255", LastPort: 65535},
		},
		Owners: []evidence.OwnerChange{{Stamp: step(1), Path: "/srv/seal/key", User: "eve", Group: "root"}},
	}
	expect(t, evidence.Evidence{View: evidence.View{System: system}}, map[string]string{
		"system.blocks('10.0.0.10', 23)":    "true",
		"system.blocks('10.0.0.100', 22)":   "false",
		"system.blocks('10.0.0.10', 24)":    "false",
		"system.blocksOut('10.0.0.10', 22)": "false",
		"system.blocks('x' + 'y', 22)":      "error",
		"system.chowned('/srv/seal/*')":     "true",
		"system.chowned('/srv/open/*')":     "false",
	})
}
