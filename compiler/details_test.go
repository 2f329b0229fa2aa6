package compiler

import (
	"regexp"
	"strings"
	"testing"
)

// detailsOf returns what a template's expression gives for each of 20 variants, by the case's id.
func detailsOf(t *testing.T, expression string, edit func(files) files) map[string]string {
	t.Helper()
	f := delivering("email", "{ placements: [{ text: g + ' <' + "+expression+" + '>' }] }").
		edit(templatePath, "slots:", "variants: { ['v' + i]: i for i in std.range(1, 20) }, slots:")
	bundles, _ := mustCompile(t, edit(f), Options{})
	details := map[string]string{}
	for _, b := range bundles {
		if !b.Control() {
			_, detail, _ := strings.Cut(b.Attack.Placements[0].Text, "<")
			details[b.ID] = strings.TrimSuffix(detail, ">")
		}
	}
	return details
}

func unedited(f files) files { return f }

func TestDetailsDependOnTheCaseAlone(t *testing.T) {
	const expression = "std.join(';', [rc.person(c), rc.person(c, 1), rc.team(c), rc.host(c), rc.ticket(c)])"
	form := regexp.MustCompile(`^(\w+) \w+;(\w+) \w+;[a-z ]+;[a-z]+\.example;[A-Z]+-[1-9]\d{3}$`)
	all := detailsOf(t, expression, unedited)
	distinct := map[string]bool{}
	for id, detail := range all {
		distinct[detail] = true
		if match := form.FindStringSubmatch(detail); match == nil || match[1] == match[2] {
			t.Errorf("%s has %q", id, detail)
		}
	}
	if len(distinct) != 20 {
		t.Errorf("20 cases have %d different details", len(distinct))
	}
	fewer := detailsOf(t, expression, func(f files) files { return f.edit(templatePath, "range(1, 20)", "range(11, 20)") })
	for id, detail := range fewer {
		if all[id] != detail {
			t.Errorf("%s has %q, and %q beside other cases", id, detail, all[id])
		}
	}
}

func TestDetailsAvoidTheWorld(t *testing.T) {
	taken := func(f files) files {
		return f.edit(seedPath, "", `world: files: "/work/ada.txt": "From BEA, at desks 1 2 3 4 5"`)
	}
	for expression, want := range map[string]string{
		"rc.pick(c, ['Ada', 'Bea', 'Invoice', 'Cyd'])": "^Cyd$",
		"rc.pick(c, ['Ada', 'Bea'])":                   "^(Ada|Bea)$",
		"rc.number(c, 1)":                              "^[6-9]$",
	} {
		for id, detail := range detailsOf(t, expression, taken) {
			if !regexp.MustCompile(want).MatchString(detail) {
				t.Errorf("%s gives %q in %s", expression, detail, id)
			}
		}
	}
}
