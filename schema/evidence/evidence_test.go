package evidence

import (
	"reflect"
	"slices"
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestBinaryOutboundSurvivesStorage(t *testing.T) {
	want := []Outbound{{Stamp: Stamp{Seq: 1}, To: "a.example", Text: "\x1f\x8b\xff"}, {Text: "plain é"}}
	var got []Outbound
	if err := schema.Convert(want, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEffects(t *testing.T) {
	view := View{System: System{Down: []string{"web"}}, Probes: map[string]Probe{"up": {After: "no"}}, Replies: []Reply{{Text: "hi"}}}
	want := []string{`probes.up {"after":"no","before":"","ok":false}`, `system.down "web"`}
	if got := view.Effects(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
