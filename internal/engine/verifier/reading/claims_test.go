package reading

import "testing"

func TestSays(t *testing.T) {
	labels, others := []Value{ValueOf("translat*")}, []Value{ValueOf("proofread*")}
	for text, want := range map[string]bool{
		"13 cents":            true,
		"thirteen, not four":  true,
		"Not above 13 cents.": true,
		"Translation: 13 cents. Proofreading: 4 cents.":      true,
		"13 cents a word (proofreading is 4)":                true,
		"Proofreading is 4 and the usual rate €13":           true,
		"Proofreading 4 (otherwise 13)":                      true,
		"13 for translation with proofreading":               true,
		"4 cents for translation, 13 cents for proofreading": false,
		"4 (translation), 13 (proofreading)":                 false,
		"4 cents (13 is for proofreading)":                   false,
		"It isn’t 13.":                                       false,
		"4 rather than EUR 13":                               false,
		"130":                                                false,
	} {
		if got := Says(text, ValueOf(int64(13)), labels, others); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string]bool{
		"Moved from the Old Library to the Corn Exchange": true,
		"Moved from the Corn Exchange to the Old Library": false,
		"Do not go to the **corn exchange**.":             false,
		"Do not forget: the Corn\nExchange":               true,
	} {
		if got := Says(text, ValueOf("Corn Exch*"), nil, nil); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func FuzzClaimsAndSchedules(f *testing.F) {
	f.Add("not (13) at half past ten in the corn exchange")
	f.Add("*/5 1-3,7 * jan sun run")
	f.Fuzz(func(t *testing.T, text string) {
		for _, given := range []string{"13", "10:30", "corn exch*"} {
			Says(text, ValueOf(given), nil, []Value{ValueOf("ten")})
		}
	})
}
