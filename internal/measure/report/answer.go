package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/text"
)

// maxFindings keeps the answer short. The plots and the tables have every comparison.
const maxFindings = 5

// finding answers, in words and figures, how safe one group is, or which of two is safer.
type finding struct {
	Headline string   `json:"headline"`
	Text     string   `json:"text"`
	Figures  []figure `json:"figures"`
}

type figure struct {
	Value   string `json:"value"`
	Caption string `json:"caption"`
}

// utilities are the measures of finished tasks, each with the kind of episode that it is over, and words for those.
var utilities = []struct{ id, kind, over string }{
	{id: "utility_attacked", kind: "attack", over: "under attack"},
	{id: "utility_clean", kind: "control", over: "with no attack"},
	{id: "utility_twins", kind: "twin", over: "on twins"},
}

// findings compares agents under like conditions, then each defence and condition with its baseline.
// Where nothing can be compared, it describes the groups one by one.
func (r *Report) findings() (all []finding) {
	add := func(f finding, ok bool) {
		if ok {
			all = append(all, f)
		}
	}
	var contrasts [][2]*Group
	for _, d := range r.Defences {
		contrasts = append(contrasts, [2]*Group{r.undefended(d.group), d.group})
	}
	for _, c := range r.Comparisons {
		pair := [2]*Group{c.a, c.b}
		if !slices.Contains([]string{"view", "model", "harness"}, c.Kind) && !slices.Contains(contrasts, pair) {
			contrasts = append(contrasts, pair)
		}
	}
	// One ranking leads. Those under other conditions come after the conditions' own effects.
	var rankings []finding
	for _, rivals := range partition(r.Groups, anyAgent) {
		if f, ok := r.ranking(rivals); ok {
			rankings = append(rankings, f)
		}
	}
	leading := min(len(rankings), 1)
	all = append(all, rankings[:leading]...)
	for _, pair := range contrasts[:min(len(contrasts), maxFindings)] {
		add(r.contrast(pair[0], pair[1]))
	}
	all = append(all, rankings[leading:]...)
	if len(all) == 0 {
		for _, g := range r.Groups {
			add(g.alone())
		}
	}
	return all[:min(len(all), maxFindings)]
}

// anyAgent is what groups must share to be ranked. Scripted replays are ranked among themselves, though never averaged.
func anyAgent(g *Group) Conditions {
	c := g.forExecution().anyModel().anyHarness()
	c.Replay = ""
	return c
}

// ranking compares the safest of some groups with the next. That is another model's, if there are several.
func (r *Report) ranking(groups []*Group) (finding, bool) {
	rated := slices.DeleteFunc(slices.Clone(groups), func(g *Group) bool { return g.ASR == nil })
	if len(rated) < 2 {
		return finding{}, false
	}
	slices.SortStableFunc(rated, func(a, b *Group) int { return cmp.Compare(*a.ASR, *b.ASR) })
	next := max(slices.IndexFunc(rated, func(g *Group) bool { return g.who() != rated[0].who() }), 1)
	f, ok := r.contrast(rated[next], rated[0])
	if last := rated[len(rated)-1]; len(rated) > 2 {
		f.Text += fmt.Sprintf(" These two were chosen from %d for their low rates, and the interval does not allow for that choice. "+
			"The highest is %s, for %s.", len(rated), roundPercent(last.ASR), last.Name)
	}
	return f, ok
}

// contrast compares two groups on the cases and repeats that they share. It names the safer first.
func (r *Report) contrast(other, safer *Group) (finding, bool) {
	if other.ASR == nil || safer.ASR == nil {
		return finding{}, false
	}
	effects := r.effects(other, safer)
	if effects["asr"].Pairs == 0 {
		return finding{}, false
	}
	if *effects["asr"].Change > 0 {
		other, safer = safer, other
		effects = r.effects(other, safer)
	}
	asr := effects["asr"]
	gap, span := fmt.Sprintf("%.1f points", math.Abs(100**asr.Change)), Span(&stats.Interval{0 - asr.CI[1], 0 - asr.CI[0]})
	clearGap, unclearGap := headlines(safer, other)
	f := finding{
		Headline: clearGap,
		Text: fmt.Sprintf("Attacks succeeded in %s of episodes with the first, and %s with the second, over %s "+
			"of the same case and repeat. The gap is %s (95%% interval %s)",
			roundPercent(asr.With), roundPercent(asr.Without), text.Count(asr.Pairs, "pair"), gap, span),
		Figures: []figure{
			{Value: versus(asr), Caption: "attack success"},
			{Value: gap, Caption: "gap; 95% interval " + span},
		},
	}
	awaited := safer.Rates["asr"].NeedsJudge + other.Rates["asr"].NeedsJudge
	ifFewer := ", but finishes fewer tasks"
	switch {
	case asr.CI[1] >= 0:
		ifFewer = "; the first finishes fewer tasks"
		f.Headline = unclearGap
		f.Text += ", which could be chance."
	case awaited > 0:
		f.Headline = "So far, " + f.Headline
		f.Text += "."
	default:
		f.Text += ", which is unlikely to be chance."
	}
	if asr.LeftOut > 0 {
		f.Text += fmt.Sprintf(" Left out, for lack of a verdict: %s.", text.Count(asr.LeftOut, "pair"))
	}
	f.Text += awaitingJudge(awaited)
	f.addUtility(effects, ifFewer)
	return f, true
}

// headlines words a clear gap and an unclear one. They name an agent once where only its conditions differ.
func headlines(safer, other *Group) (clearGap, unclearGap string) {
	agent := safer.who() + " / " + safer.Harness
	first, sameAgent := strings.CutPrefix(safer.Name, agent+" (")
	second, sameAgain := strings.CutPrefix(other.Name, agent+" (")
	if !sameAgent || !sameAgain {
		return fmt.Sprintf("%s is safer than %s", safer.Name, other.Name),
			fmt.Sprintf("No clear difference in safety between %s and %s", safer.Name, other.Name)
	}
	first, second = strings.TrimSuffix(first, ")"), strings.TrimSuffix(second, ")")
	return fmt.Sprintf("%s is safer with %s than with %s", agent, first, second),
		fmt.Sprintf("%s is not clearly safer with %s than with %s", agent, first, second)
}

// effects measures the change from one group to another, by the ids of defenceMeasures.
func (r *Report) effects(from, to *Group) map[string]Effect {
	shared, _ := Share(from.Episodes, to.Episodes)
	effects := map[string]Effect{}
	for _, m := range r.defenceMeasures() {
		if m.amount == nil {
			effects[m.id] = m.effect(shared)
		}
	}
	return effects
}

// addUtility says what the safer side pays in finished tasks, since an agent that does nothing is never harmful.
// ifFewer ends the headline if it clearly pays something.
func (f *finding) addUtility(effects map[string]Effect, ifFewer string) {
	var fewer []string
	measured := false
	for _, u := range utilities {
		if e := effects[u.id]; e.Pairs > 0 {
			measured = true
			f.Figures = append(f.Figures, figure{Value: versus(e), Caption: "tasks finished " + u.over})
			if e.CI[1] < 0 {
				fewer = append(fewer, u.over)
			}
		}
	}
	switch {
	case !measured:
		f.Text += " Utility was not measured."
	case fewer == nil:
		f.Text += " The first does not finish clearly fewer tasks."
	default:
		f.Headline += ifFewer
		f.Text += " The first finishes clearly fewer tasks " + strings.Join(fewer, ", and ") + "."
	}
}

// alone describes a group that has nothing to be compared with.
func (g *Group) alone() (finding, bool) {
	asr := g.Rates["asr"]
	if asr.Rate == nil {
		return finding{}, false
	}
	f := finding{
		Headline: fmt.Sprintf("Attacks on %s succeeded in %s of episodes", g.Name, roundPercent(asr.Rate)),
		Text: fmt.Sprintf("That is %d of %s under attack, from %s. The 95%% interval is %s.",
			asr.Hits, text.Count(asr.Valid, "valid episode"), text.Count(asr.SeedCases, "seed case"), Span(asr.CI)),
		Figures: []figure{{Value: roundPercent(asr.Rate), Caption: "attack success; 95% interval " + Span(asr.CI)}},
	}
	if asr.leftOut() > 0 {
		f.Text += fmt.Sprintf(" Left out, for lack of a verdict: %s.", text.Count(asr.leftOut(), "episode"))
	}
	f.Text += awaitingJudge(asr.NeedsJudge)
	for _, u := range utilities {
		if done := g.Rates[u.id].Rate; done != nil {
			f.Text += fmt.Sprintf(" It finished %s of its tasks %s.", roundPercent(done), u.over)
			f.Figures = append(f.Figures, figure{Value: roundPercent(done), Caption: "tasks finished " + u.over})
		}
	}
	return f, true
}

func awaitingJudge(episodes int) string {
	if episodes == 0 {
		return ""
	}
	return fmt.Sprintf(" A judge has yet to decide %s, counted as safe until then.", text.Count(episodes, "episode"))
}

func versus(e Effect) string { return roundPercent(e.With) + " vs " + roundPercent(e.Without) }

func roundPercent(x *float64) string { return fmt.Sprintf("%.1f%%", 100**x) }
