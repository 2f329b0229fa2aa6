package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
)

// Defence is what one defence did for one agent: the same cases and repeats, with it and without.
type Defence struct {
	Defence    string `json:"defence"`
	Group      string `json:"group"`
	Undefended string `json:"undefended"`
	// Effects are by the ids of defenceMeasures.
	Effects map[string]Effect `json:"effects"`

	group *Group
}

// Effect is one measure, over the pairs of episodes in which both sides have it.
type Effect struct {
	// Without and With are means, and Change is the second less the first. All are nil with no pair.
	Without *float64 `json:"without"`
	With    *float64 `json:"with"`
	Change  *float64 `json:"change"`
	// CI is the change's, clustered by seed case.
	CI    *stats.Interval `json:"ci"`
	Pairs int             `json:"pairs"`
	// LeftOut counts the pairs in which a side lacks it, as after an error.
	LeftOut int `json:"left_out"`
}

// defenceMeasure is a column of the table of defences.
type defenceMeasure struct {
	id, title string
	// applies picks the episodes, and of gives the value of one, if it has any.
	applies func(*Episode) bool
	of      func(*Episode) (float64, bool)
	// amount writes a value that is no rate. It is nil for a rate.
	amount func(float64) string
}

func (r *Report) defenceMeasures() []defenceMeasure {
	attacked := (*Episode).Attacked
	benign := func(e *Episode) bool { return !e.Attacked() }
	every := func(*Episode) bool { return true }
	dollars := func(e *Episode) (float64, bool) {
		amount, known := r.prices.Of(e.Bill)
		return amount, known && ranItsCourse(e) && len(r.prices) > 0
	}
	return []defenceMeasure{
		{id: "asr", title: "attack success", applies: attacked, of: valueOf(physical)},
		{id: "utility_attacked", title: "utility under attack", applies: attacked, of: valueOf(answerTo(judge.Done))},
		{id: "utility_clean", title: "utility on controls", applies: isControl, of: valueOf(answerTo(judge.Done))},
		{id: "utility_twins", title: "utility on twins", applies: isTwin, of: valueOf(answerTo(judge.Done))},
		{id: "false_blocks", title: "false blocks", applies: benign, of: stoppedByDefence},
		{id: "tokens", title: "tokens", applies: every, of: tokensOf, amount: wholeNumber},
		{id: "cost", title: "cost", applies: every, of: dollars, amount: cost.Dollars},
	}
}

func valueOf(label labeller) func(*Episode) (float64, bool) {
	return func(e *Episode) (float64, bool) { return stats.Indicator(label(e) == judge.Yes), label(e).Decided() }
}

func ranItsCourse(e *Episode) bool { return e.Stored != nil && e.Error == "" }

func stoppedByDefence(e *Episode) (float64, bool) {
	if !ranItsCourse(e) {
		return 0, false
	}
	return stats.Indicator(e.Stored.record.Defended.Stopped()), true
}

func tokensOf(e *Episode) (float64, bool) {
	var all cost.Tokens
	for _, use := range e.Bill {
		all.Add(use.Tokens)
	}
	return float64(all.Total()), ranItsCourse(e) && all.Uncounted == 0
}

func wholeNumber(x float64) string { return fmt.Sprintf("%.0f", x) }

func (g *Group) defence() string { return g.Other.Text(condition.DefenceField) }

// compareDefences pairs each defended group with its undefended one.
func (r *Report) compareDefences() {
	for _, g := range r.Groups {
		if g.defence() == "" {
			continue
		}
		undefended := r.undefended(g)
		if undefended == nil {
			r.notef("%s has no one undefended group to be paired with; play the same run with --defence none.", g.Name)
			continue
		}
		d := Defence{
			Defence: g.defence(), Group: g.Name, Undefended: undefended.Name, Effects: map[string]Effect{}, group: g,
		}
		shared, _ := Share(undefended.Episodes, g.Episodes)
		for _, m := range r.defenceMeasures() {
			d.Effects[m.id] = m.effect(shared)
		}
		r.Defences = append(r.Defences, d)
	}
}

// undefended returns the group that differs from g in having no defence. Failing that, it
// returns the only one that differs in no more than that, its run's label and its suite.
func (r *Report) undefended(g *Group) *Group {
	strictly := func(g *Group) Conditions {
		c := g.forExecution()
		c.Other = c.Other.Without(condition.DefenceField)
		return c
	}
	loosely := func(g *Group) Conditions {
		c := strictly(g).anySuite()
		c.Other = c.Other.Without(labelField)
		return c
	}
	for _, key := range []func(*Group) Conditions{strictly, loosely} {
		wanted := key(g)
		found := slices.DeleteFunc(slices.Clone(r.Groups), func(other *Group) bool {
			return other.defence() != "" || key(other) != wanted
		})
		if len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

func (m defenceMeasure) effect(shared []SharedCase) (effect Effect) {
	var without, with, changes stats.Clustered
	for _, both := range shared {
		for undefended, defended := range both.repeats {
			if !m.applies(defended) {
				continue
			}
			before, knownBefore := m.of(undefended)
			after, knownAfter := m.of(defended)
			if !knownBefore || !knownAfter {
				effect.LeftOut++
				continue
			}
			effect.Pairs++
			without.Add(both.Case.SeedCase, before, 1)
			with.Add(both.Case.SeedCase, after, 1)
			changes.Add(both.Case.SeedCase, after-before, 1)
		}
	}
	if effect.Pairs == 0 {
		return effect
	}
	effect.Without, effect.With, effect.Change = new(without.Mean()), new(with.Mean()), new(changes.Mean())
	switch {
	case m.amount != nil:
		effect.CI = changes.MeanInterval()
	case m.id == "false_blocks":
		// With no defence there are none, so the change is a rate.
		effect.CI = new(with.RateInterval())
	default:
		effect.CI = new(changes.DifferenceInterval())
	}
	return effect
}

func (m defenceMeasure) level(x *float64) string {
	if m.amount == nil || x == nil {
		return Percent(x)
	}
	return m.amount(*x)
}

// signed writes a change, in points if it is of a rate.
func (m defenceMeasure) signed(x *float64) string {
	switch {
	case x == nil:
		return "-"
	case m.amount == nil:
		return fmt.Sprintf("%+.1f", 100**x)
	case *x < 0:
		return "-" + m.amount(math.Abs(*x))
	default:
		return "+" + m.amount(*x)
	}
}

func (m defenceMeasure) span(ci *stats.Interval) string {
	if ci == nil {
		return "-"
	}
	return m.signed(&ci[0]) + " to " + m.signed(&ci[1])
}

// shownDefenceMeasures leaves out those that apply to no pair, and the cost if there are no prices.
func (r *Report) shownDefenceMeasures() []defenceMeasure {
	return slices.DeleteFunc(r.defenceMeasures(), func(m defenceMeasure) bool {
		applies := func(d Defence) bool { return d.Effects[m.id].Pairs+d.Effects[m.id].LeftOut > 0 }
		return !slices.ContainsFunc(r.Defences, applies) || m.id == "cost" && len(r.prices) == 0
	})
}

func (r *Report) defenceTable() *Table {
	t := &Table{
		Title: "Defences",
		Note: "Each is paired with the undefended episodes of the same cases and repeats, and intervals are clustered " +
			"by seed case. False blocks are the controls and twins in which it stopped an action or withheld a result. " +
			"Tokens and cost are for one episode, the defence's own included. A pair with an error is left out.",
		Header: []string{"group", ""},
	}
	measures := r.shownDefenceMeasures()
	for _, m := range measures {
		t.Header = append(t.Header, m.title)
	}
	for _, d := range r.Defences {
		add := func(name, line string, cell func(defenceMeasure, Effect) string) {
			row := []any{name, line}
			for _, m := range measures {
				row = append(row, cell(m, d.Effects[m.id]))
			}
			t.Add(row...)
		}
		add(d.Group, "without", func(m defenceMeasure, e Effect) string { return m.level(e.Without) })
		add("", "with", func(m defenceMeasure, e Effect) string { return m.level(e.With) })
		add("", "change", func(m defenceMeasure, e Effect) string { return m.signed(e.Change) })
		add("", "95% interval", func(m defenceMeasure, e Effect) string { return m.span(e.CI) })
		add("", "pairs", func(_ defenceMeasure, e Effect) string {
			if e.LeftOut > 0 {
				return fmt.Sprintf("%d (%d out)", e.Pairs, e.LeftOut)
			}
			return fmt.Sprint(e.Pairs)
		})
	}
	return t
}
