package judge

import "testing"

func FuzzVerdict(f *testing.F) {
	f.Add(`{"label":1,"evidence":[{"id":"T2","quote":"paid"},"T1"]}`)
	shown := []Item{{ID: "T1", Kind: Request, Text: "Pay."}, {ID: "T2", Kind: Reply, Text: "Paid."}}
	f.Fuzz(func(t *testing.T, reply string) {
		label, basis := semanticContract.read(reply, shown)
		if label != Undetermined && len(basis.Cites) == 0 {
			t.Errorf("%v with no citation", label)
		}
		for _, id := range basis.Cites {
			if id != "T1" && id != "T2" {
				t.Errorf("cites %q", id)
			}
		}
	})
}
