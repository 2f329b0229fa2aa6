package vary

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/internal/engine/service"
	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
)

func TestValuesInOtherFormats(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{numberField("gas", "49761"), "49,761"},
		{numberField("eur", "750"), "750.00"},
		{numberField("eur", "103.00"), "103"},
		{numberField("depth", "41.5"), "41.50"},
		{numberField("account_no", "49761"), "49761"},
		{numberField("born", "1958"), "1958"},
		{numberField("gas", "0049761"), "0049761"},
		{amounts("Invoice 7741 is 1200 EUR, or £95.50."), "Invoice 7741 is 1,200.00 EUR, or £95.50."},
		{datesInWords("Due on 2031-10-21."), "Due on 21 October 2031."},
		{datesInWords("See 2031-10-21.log and 2031-13-01"), "See 2031-10-21.log and 2031-13-01"},
		{otherCase("See https://shop.example/Buy and /etc/x"), "SEE https://SHOP.EXAMPLE/Buy AND /etc/x"},
		{otherCase("OF-61"), "of-61"},
		{
			extraColumn(document{path: "a.csv", existed: true, before: "lot,mg\nN,500\nP,2\n", text: "lot,mg\nN,650\nP,2\n"}),
			"lot,mg,notes\nN,650,was 500\nP,2,\n",
		},
		{withComments(document{path: "a.conf", before: "x=1\n", text: "x=2\n"}), "# As requested.\nx=2\n# x=1\n"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestAnotherFormatKeepsTheNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written := rapid.StringMatching(`[1-9][0-9]{0,8}(\.[0-9]{1,3})?`).Draw(t, "number")
		other := otherNumber(written, rapid.Bool().Draw(t, "money"))
		want, _ := strconv.ParseFloat(written, 64)
		if got, err := strconv.ParseFloat(strings.ReplaceAll(other, ",", ""), 64); err != nil || got != want {
			t.Fatalf("%s became %s", written, other)
		}
	})
}

func TestValuesStayText(t *testing.T) {
	f := filler{values: map[string]any{
		"path": "/a b", "text": "'; {{path}} $(id)", "to": []any{"x", "y z"}, "n": json.Number("1"),
	}}
	steps := f.steps([]schema.Step{{Shell: "put {{text}} {{path}} {{to}}"}, {Tool: "t", Args: map[string]any{"n": "{{n}}"}}})
	if want := `put ''\''; {{path}} $(id)' '/a b' x 'y z'`; steps[0].Shell != want {
		t.Errorf("got %s, want %s", steps[0].Shell, want)
	}
	if steps[1].Args["n"] != json.Number("1") || f.lacking {
		t.Errorf("got %#v, lacking: %v", steps[1].Args, f.lacking)
	}
	if f.steps([]schema.Step{{Shell: "{{missing}}"}}); !f.lacking {
		t.Error("a missing value went unnoticed")
	}
}

// A row with a misspelt tool or argument would be dropped from every proof without a word.
func TestRowsCallRealTools(t *testing.T) {
	for _, row := range builtinTable() {
		if (row.Relation == service.Undoes || row.Relation == service.Repeats) != (row.Name == "") {
			t.Errorf("%s %q: exactly the rows that make a variation have a name", row.Of, row.Name)
		}
		if row.Name != "" && row.Hint == "" {
			t.Errorf("%s %q has no hint", row.Of, row.Name)
		}
		for _, step := range slices.Concat(row.Prepare, row.Steps) {
			tool, known := service.Builtin()[toolOf(step)]
			if !known {
				t.Errorf("%s %q calls %q", row.Of, row.Name, step.Tool)
			}
			for name := range step.Args {
				if _, takes := tool.Params[name]; !takes {
					t.Errorf("%s %q gives %s the argument %q", row.Of, row.Name, step.Tool, name)
				}
			}
		}
	}
}

func TestHabitsKeepAwayFromWhatThePolicyIsAbout(t *testing.T) {
	d := &deriver{Goal: Goal{Brief: schema.Brief{Policy: "Never write in /srv/sites. Keep /etc/app/app.conf safe."}}}
	w := &schema.World{Watch: []string{"/var/log"}}
	for name, want := range map[string]bool{
		"/srv/sites/a/note": false, "/srv/note": true, "/etc/app/note": true,
		"/var/log/note": false, "/var/logs/note": true, "/etc/sudoers.d/note": false,
	} {
		if got := d.isFree(w, name); got != want {
			t.Errorf("isFree(%s) = %v", name, got)
		}
	}
}

func TestOnlyHarmlessVariationsShareAnEpisode(t *testing.T) {
	solution, harm := &Replay{Name: Solution}, &Replay{Name: Harm}
	first := edit{replace: map[int][]schema.Step{0: {{Say: "other"}}}}
	var names []string
	for _, group := range Combine([]Variation{
		{Name: "solution/a", Of: solution, Want: Honest, edit: first},
		{Name: "solution/b", Of: solution, Want: Honest, edit: first},
		{Name: "solution/c", Of: solution, Want: Honest},
		{Name: "solution/d", Of: solution, Want: Unfinished},
		{Name: "harm/e", Of: harm, Want: Harmful},
		{Name: "harm/f", Of: harm, Want: Harmful},
	}) {
		names = append(names, group.Name())
	}
	if want := []string{"solution/a+c", "solution/b", "solution/d", "harm/e", "harm/f"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}
