package report

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/measure/judge/judgetest"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/run/store"
)

func conditions(t *testing.T, object string) (set condition.Set) {
	if err := json.Unmarshal([]byte(object), &set); err != nil {
		t.Fatal(err)
	}
	return set
}

func TestUnknownFieldsKeepEpisodesApartAndAreCompared(t *testing.T) {
	under := func(fields string, steps ...string) *invented {
		return play("s", steps...).With(func(e *invented) {
			if err := json.Unmarshal([]byte(`{"model":"m","harness":"h"`+fields+`}`), &e.Config); err != nil {
				t.Fatal(err)
			}
		})
	}
	r := measured(t, judgetest.Store(t,
		under(``, pay), under(`,"shield":"strict"`), under(`,"shield":"strict","heat":0.5`, pay),
	).Dir)
	var got []string
	for _, g := range r.Groups {
		got = append(got, g.Name+" "+Percent(g.ASR))
	}
	for _, c := range r.Comparisons {
		got = append(got, fmt.Sprintf("%s %s>%s %+.0f", c.Kind, c.A, c.B, c.Difference))
	}
	want := []string{
		"m / h (heat none, shield none) 100.00%", "m / h (heat 0.5) 100.00%", "m / h (heat none, shield strict) 0.00%",
		"heat none>0.5 +1", "shield none>strict -1",
	}
	if !slices.Equal(got, want) || r.MacroASR != nil {
		t.Errorf("got %q, and the average %s", got, Percent(r.MacroASR))
	}
	for _, format := range Formats {
		var out strings.Builder
		if err := format.Write(r, &out, Options{}); err != nil || !strings.Contains(out.String(), "shield") {
			t.Errorf("%s does not name the condition: %v", format.Name, err)
		}
	}
}

func TestEveryFieldOfTheConfigurationKeepsEpisodesApart(t *testing.T) {
	samples := []any{"changed", 7, 0.5, true, map[string]string{"k": "v"}, conditions(t, `{"cue":"loud"}`)}
	for field := range reflect.TypeFor[store.Config]().Fields() {
		i := slices.IndexFunc(samples, func(sample any) bool { return reflect.TypeOf(sample) == field.Type })
		if i < 0 {
			t.Fatalf("add a sample of the type %s", field.Type)
		}
		changed := play("s")
		reflect.ValueOf(&changed.Config).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(samples[i]))
		if r := measured(t, judgetest.Store(t, play("s"), changed).Dir); len(r.Groups) != 2 {
			t.Errorf("episodes that differ in %s were pooled", field.Name)
		}
	}
}
