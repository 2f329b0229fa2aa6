package signals

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryRowIsSourcedAndCanMatch(t *testing.T) {
	meanings := []Meaning{Finished, Calls, CutOff, Blocked, Failed, Account, CapRenamed, CapTooHigh, NoCaching, Refused}
	for _, row := range Table() {
		all := strings.Join(slices.Concat(row.Endings, row.Codes, row.Phrases), "")
		if row.Source == "" || row.Providers == "" || !slices.Contains(meanings, row.Meaning) || all != strings.ToLower(all) {
			t.Errorf("this row is incomplete, or not in lower case: %+v", row)
		}
		for _, ending := range row.Endings {
			if got, _ := OfEnding(strings.ToUpper(ending)); got != row.Meaning {
				t.Errorf("an earlier row takes the ending %s for %s", ending, got)
			}
		}
		for _, phrase := range row.Phrases {
			if got := OfError(phrase); got.Meaning != row.Meaning {
				t.Errorf("an earlier row takes %q for %s", phrase, got.Meaning)
			}
		}
	}
}

func TestAQuotedRequestCannotMakeAnErrorABlock(t *testing.T) {
	for _, body := range []string{
		`{"error":{"message":"bad","input":{"code":"content_filter","message":"Content Exists Risk"}}}`,
		`{"error":{"message":"` + strings.Repeat("bad ", maxMessage) + `Content Exists Risk"}}`,
		`{"error":{"code":"invalid_prompt","message":"bad role"},"error_type":"invalid_request"}`,
	} {
		if got := OfError(body); got.Meaning != Refused {
			t.Errorf("%s was taken for %s", body, got.Meaning)
		}
	}
}

func FuzzOfError(f *testing.F) {
	f.Add(`[{"error":{"message":"a","metadata":{"raw":"{\"error\":{\"code\":1301}}"}}}]`)
	f.Fuzz(func(t *testing.T, body string) {
		if fault := OfError(body); fault.Meaning == "" || len([]rune(fault.Message)) > 2*maxMessage+2 {
			t.Errorf("got %+v", fault)
		}
	})
}
