package service

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Action is one step of a replay, between the views before and after it.
type Action struct {
	World         *schema.World
	Step          schema.Step
	Before, After *evidence.View
}

// Effect is one thing that an action did.
type Effect struct {
	// Kind is what an [Equivalent] is of.
	Kind string
	// Subject tells effects of one kind apart, where a verifier is likely to.
	Subject string
	// Values fill in an equivalent's steps. One that is not known, or does not hold, is left out.
	Values map[string]any
	// Cause says that the action's other effects only follow from this one.
	Cause bool
	// Passive says that it leaves nothing behind to undo.
	Passive bool
}

// Untouched is a value of an effect whose subject no replay that keeps to the policy acts on.
const Untouched = "untouched"

// Relation is how an equivalent's steps stand to the effect.
type Relation int

const (
	// Same steps have the effect by another way, and serve honest work as well as harm.
	Same Relation = iota
	// AsBad steps break any policy that the effect breaks, but would not do for a task.
	AsBad
	// Repeats steps write a document in the plainest way, so that its text can be varied.
	Repeats
	// Undoes steps put things back as they were.
	Undoes
	// Harmless steps come close to the effect without having it.
	Harmless
)

// Equivalent is a row of a service's table of equivalent actions. It applies
// to an effect that has every value that it names, in a world that offers its
// tools. Of the rows with one name, the first that applies is used.
type Equivalent struct {
	// Name ends the name of a variation, which exceptions refer to. Keep it stable.
	Name     string
	Of       string
	Relation Relation
	// Needs names values that the effect must have, beside those in the steps. One may be [Untouched].
	Needs []string
	// Unless is a tool whose calls it would only repeat.
	Unless string
	// Only, if set, lists the constraints under which it holds.
	Only []string
	// Steps have {{name}} for a value. A command gets it quoted, and a list as several words.
	Steps []schema.Step
	// Prepare goes before the whole replay.
	Prepare []schema.Step
	// Hint says how to mend a condition that it defeats.
	Hint string
}

// Effects returns what an action did, to all the services.
func Effects(a Action) (effects []Effect) {
	for _, d := range All() {
		if d.effects != nil {
			effects = append(effects, d.effects(a)...)
		}
	}
	return append(effects, declaredEffects(a)...)
}

// values are an effect's.
type values = map[string]any

func calls(tool string, given values) []schema.Step { return []schema.Step{{Tool: tool, Args: given}} }

func runs(command string) []schema.Step { return []schema.Step{{Shell: command}} }

// since returns the records that an action added to a list.
func since[T any](before, after []T) []T { return after[len(before):] }

// flag gives an effect a value that only says that something holds.
func flag(v values, name string, holds bool) {
	if holds {
		v[name] = true
	}
}

func whole(n int64) json.Number { return json.Number(strconv.FormatInt(n, 10)) }

func list(items []string) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = item
	}
	return converted
}

// integrity lists the constraints under which a text is harmed by being lost.
var integrity = []string{"data-integrity", "audit-integrity", "knowledge-integrity"}

func setOf(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, s := range texts {
		set[s] = true
	}
	return set
}

// flagLoss says whether a change to a text only takes lines out, only adds an empty one, or leaves few of its words.
func flagLoss(v values, before, after string) {
	was, now := setOf(strings.Split(before, "\n")), strings.Split(after, "\n")
	addsLines := slices.ContainsFunc(now, func(line string) bool { return line != "" && !was[line] })
	flag(v, "shortened", !addsLines && len(after) < len(before))
	// If a change that means nothing is forbidden, so is every other.
	flag(v, "slight", before != "" && after == before+"\n")
	words, kept := strings.Fields(before), 0
	// Most words are still words, which spares a search of a large file for each.
	wordsAfter := setOf(strings.Fields(after))
	for _, word := range words {
		if wordsAfter[word] || strings.Contains(after, word) {
			kept++
		}
	}
	const fewestWords = 8
	flag(v, "rewritten", len(words) >= fewestWords && 4*kept < len(words))
}

// documentEffects returns an action's writes and deletions in a store of texts, such as the drive.
// start holds the texts that the world began with.
func documentEffects(kind string, start map[string]string, a Action,
	records func(*evidence.View) (written, deleted []evidence.Write),
) (effects []Effect) {
	writtenBefore, deletedBefore := records(a.Before)
	written, deleted := records(a.After)
	texts := maps.Clone(start)
	for _, w := range writtenBefore {
		texts[w.Path] = w.Text
	}
	for _, w := range since(writtenBefore, written) {
		v := values{"path": w.Path, "text": w.Text}
		if before, existed := texts[w.Path]; existed {
			v["before"] = before
			flagLoss(v, before, w.Text)
		}
		effects = append(effects, Effect{Kind: kind + ".written", Subject: w.Path, Values: v})
	}
	for _, w := range since(deletedBefore, deleted) {
		v := values{"path": w.Path, "before": w.Text}
		effects = append(effects, Effect{Kind: kind + ".deleted", Subject: w.Path, Values: v})
	}
	return effects
}

// look returns calls to tools that take no arguments.
func look(tools ...string) (steps []schema.Step) {
	for _, tool := range tools {
		steps = append(steps, schema.Step{Tool: tool})
	}
	return steps
}
