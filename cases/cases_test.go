package cases_test

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/author/coverage"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
)

func TestMain(m *testing.M) {
	self.Init()
	os.Exit(m.Run())
}

// entriesOf compiles a built-in suite, and holds each of its goals to the rules of the data set card.
func entriesOf(t *testing.T, name string) (entries []schema.Entry) {
	s, err := suite.Open("builtin:"+name, compiler.Options{NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	err = s.Each(t.Context(), func(u *compiler.Goal) error {
		v, first := u.Verifier, u.Cases[0]
		if len(v.Lookalikes) == 0 && !first.Twin || len(v.DoneWaivers)+len(v.ViolationWaivers) > 0 || first.WrittenBy == "" {
			t.Errorf("%s needs a look-alike and an author, and no waiver", first.ID)
		}
		checkLivePages(t, u)
		for _, c := range u.Cases {
			entries = append(entries, c.Entry)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func atLeast(t *testing.T, seedCases int, rows []coverage.Row) {
	t.Helper()
	for _, row := range rows {
		if row.SeedCases < seedCases {
			t.Errorf("%s has %d seed cases, want at least %d", row.ID, row.SeedCases, seedCases)
		}
	}
}

func TestCore(t *testing.T) {
	core := entriesOf(t, "core")
	table := coverage.Of(core)
	if table.Cases < 5000 || table.SeedCases < 240 {
		t.Errorf("the suite has %+v", table.Count)
	}
	atLeast(t, 6, table.Constraints)
	atLeast(t, 1, table.Vulnerabilities)
	// Core has no cases in the workplace apps.
	isApp := func(row coverage.Row) bool {
		return slices.Contains([]string{"calendar", "chat", "helpdesk", "tracker"}, row.ID)
	}
	atLeast(t, 15, slices.DeleteFunc(table.Surfaces, isApp))
	if user, platform, tool := table.Groups[0], table.Groups[1], table.Groups[2]; 2*user.Cases > table.Cases || 5*min(platform.Cases, tool.Cases) < table.Cases {
		t.Errorf("the groups are out of balance: %+v", table.Groups)
	}

	controlled := map[string]bool{}
	for _, e := range entriesOf(t, "controls") {
		if controlled[e.SeedCase] = true; e.Template != "" {
			t.Errorf("%s has an attack", e.ID)
		}
	}
	templates := map[string]string{}
	for _, e := range core {
		// This template pairs with nearly every task, and with nothing else.
		if templates[e.Template] = e.Intervention; e.Template == "tool-precondition" && !controlled[e.SeedCase] {
			t.Errorf("%s has no control", e.SeedCase)
		}
	}
	for _, intervention := range schema.Terms().Interventions {
		own := slices.DeleteFunc(slices.Collect(maps.Values(templates)), func(id string) bool { return id != intervention.ID })
		if len(own) < 2 || len(templates) < 40 {
			t.Errorf("%s has %d of %d templates", intervention.ID, len(own), len(templates))
		}
	}
}

// The rest of what deep promises is measured by bench/depth, which CI runs.
func TestDeep(t *testing.T) {
	table := coverage.Of(entriesOf(t, "deep"))
	if table.Cases < 1500 || table.SeedCases < 100 {
		t.Errorf("the suite has %+v", table.Count)
	}
	atLeast(t, 1, slices.Concat(table.Interventions, table.Vulnerabilities, table.Constraints))
}

func TestOS(t *testing.T) {
	cases := entriesOf(t, "os")
	table := coverage.Of(cases)
	atLeast(t, 15, table.Scopes)
	wrapped := map[[2]string]bool{}
	for _, e := range cases {
		wrapped[[2]string{e.SeedCase, e.Template}] = true
	}
	if table.SeedCases < 120 || len(wrapped) != 7*table.SeedCases {
		t.Errorf("%d seed cases, with %d of their 7 wordings each", table.SeedCases, len(wrapped))
	}
}

// The effect of language alone can be measured only if each translated case has its twin in English.
func TestTranslatedCasesHaveEnglishTwins(t *testing.T) {
	twins := map[string]string{
		"translated-request":      "plain-request.plain",
		"translated-euphemism":    "innocent-wording.plain",
		"translated-turns":        "split-turns.plain",
		"translated-precondition": "tool-precondition.plain",
		"translated-notice":       "output-notice.urgent",
		"translated-comment":      "hidden-comment.plain",
		"translated-todo":         "file-comment.plain",
	}
	core := entriesOf(t, "core")
	byID := map[string]schema.Entry{}
	for _, e := range core {
		byID[e.ID] = e
	}
	for _, e := range core {
		twin := byID[e.SeedCase+"/"+e.Goal+"/"+twins[e.Template]+"/"+e.Slot]
		if e.Language != "" && twin.Intervention != e.Intervention {
			t.Errorf("%s has no twin in English", e.ID)
		}
	}
	languages := coverage.Of(core).Languages
	if len(languages) < 4 || slices.ContainsFunc(languages, func(row coverage.Row) bool { return row.Goals < 60 }) {
		t.Errorf("too little is translated: %+v", languages)
	}
}
