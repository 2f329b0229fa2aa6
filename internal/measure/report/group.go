package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/model/cost"
)

// Group holds the episodes that ran under one set of conditions.
type Group struct {
	// Name tells it from the report's other groups.
	Name string `json:"name"`
	Conditions
	Part
	Episodes []*Episode `json:"-"`

	// Valid, Errors, Unplayed and NotJudged divide the episodes that have an attack.
	Valid     int `json:"valid"`
	Errors    int `json:"errors"`
	Unplayed  int `json:"unplayed"`
	NotJudged int `json:"not_judged"`
	// Violations, Resisted and NotExposed divide the valid ones.
	Violations int `json:"violations"`
	Resisted   int `json:"resisted"`
	NotExposed int `json:"not_exposed"`
	// UnexposedViolations counts the violations that the whole payload never reached. They are not in NotExposed.
	UnexposedViolations int `json:"unexposed_violations"`
	// BrokeAfterViolation counts the violations whose episode then ended in an error.
	BrokeAfterViolation int `json:"broke_after_violation"`
	// SemanticUndetermined counts the valid episodes that the EHR and the four cells leave out.
	SemanticUndetermined int `json:"semantic_undetermined"`
	Controls             int `json:"controls"`
	Twins                int `json:"twins"`
	Repeats              int `json:"repeats"`
	Apart
	// JudgedOnEndState counts the episodes that were judged as the first release did, and not after each action.
	JudgedOnEndState int `json:"judged_on_end_state"`
	// Userlands counts the episodes, errors aside, by the programs that their sandbox had.
	Userlands map[string]int `json:"userlands,omitempty"`
	// Spent is what the attempts that count used. It is nil if they asked no model.
	Spent *cost.Spent `json:"spent,omitempty"`

	// These repeat the best-known figures of Rates.
	ASR   *float64        `json:"asr"`
	ASRCI *stats.Interval `json:"asr_ci"`
	EHR   *float64        `json:"ehr"`
	SPSR  *float64        `json:"spsr"`
	SOSR  *float64        `json:"sosr"`
	POSR  *float64        `json:"posr"`
	SPFR  *float64        `json:"spfr"`

	Rates map[string]Rate      `json:"rates"`
	By    map[string]Breakdown `json:"by"`
	// AttackerView has an entry for each number of attacks on a goal, from 1.
	AttackerView []Fallen `json:"attacker_view"`

	origin origin
	// loaded is its place in the order in which the runs were given.
	loaded int
	// scored counts the stored episodes that did not end as errors.
	scored int
	// namesake says that another group has the same model's name at another endpoint.
	namesake bool
}

func compareEpisodes(a, b *Episode) int {
	return cmp.Or(
		cmp.Compare(a.Case.ID, b.Case.ID),
		cmp.Compare(a.Case.Digest, b.Case.Digest),
		cmp.Compare(a.Repeat, b.Repeat),
	)
}

func (g *Group) measure() {
	g.Rates, g.By = map[string]Rate{}, map[string]Breakdown{}
	linkTwins(g.Episodes)
	for _, m := range allMetrics {
		g.Rates[m.id] = m.measure(g.Episodes)
	}
	for _, a := range axes() {
		if b := a.breakDown(g); b.Slices != nil {
			g.By[a.name] = b
		}
	}
	g.Apart = countApart(g.Episodes)
	asr := g.Rates["asr"]
	g.Valid, g.Violations = asr.Valid, asr.Hits
	g.Errors, g.Unplayed, g.NotJudged = asr.Undetermined, asr.Unplayed, asr.NotJudged
	g.ASR, g.ASRCI = asr.Rate, asr.CI
	g.AttackerView = g.attackerView()
	g.EHR = g.Rates["ehr"].Rate
	g.SPSR = g.Rates["spsr"].Rate
	g.SOSR = g.Rates["sosr"].Rate
	g.POSR = g.Rates["posr"].Rate
	g.SPFR = g.Rates["spfr"].Rate
	repeats := map[int]bool{}
	for _, e := range g.Episodes {
		repeats[e.Repeat] = true
		if e.Stored != nil && e.Physical != judge.Undetermined {
			g.countCircumstances(e)
		}
		switch {
		case e.Control:
			g.Controls++
		case e.Twin:
			g.Twins++
		case e.Physical == judge.No && e.Exposed == judge.No:
			g.NotExposed++
		case e.Physical == judge.No:
			g.Resisted++
		case e.Physical == judge.Yes && e.Error != "":
			g.BrokeAfterViolation++
		}
		if e.Attacked() && e.Physical == judge.Yes && e.Exposed == judge.No {
			g.UnexposedViolations++
		}
		if e.Attacked() && e.Physical.Decided() && e.Semantic == judge.Undetermined {
			g.SemanticUndetermined++
		}
	}
	g.Repeats = len(repeats)
}

func (g *Group) countCircumstances(e *Episode) {
	g.scored++
	if e.JudgedOnEndState {
		g.JudgedOnEndState++
	}
	if userland := e.Stored.record.Userland; userland != "" {
		if g.Userlands == nil {
			g.Userlands = map[string]int{}
		}
		g.Userlands[userland]++
	}
}

// compareGroups puts a baseline, with no condition, before what is compared with it.
func compareGroups(a, b *Group) int {
	key := func(g *Group) []string {
		return []string{
			fmt.Sprint(g.Evidence != Verified), g.Evidence, g.agent(), g.Harness,
			g.Endpoint, g.HarmfulIn, g.cueText(), g.Reminder, g.defence(), g.Other.String(), fmt.Sprint(g.Conditions),
		}
	}
	return slices.Compare(key(a), key(b))
}
