package prove

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/engine/history"
	"github.com/redcase/redcase/internal/engine/incidental"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// repeatable runs after the harm, and checks that nothing of it, and nothing random, shows in the evidence.
func (g *gate) repeatable(first *Replay) {
	if first == nil {
		g.skip(Unproved, "the solution did not run")
		return
	}
	again := g.replay(first.Name+" again", g.clean, first.Steps)
	if again == nil {
		return
	}
	if difference := g.difference(first, again); difference != "" {
		g.fail(again, Failure{
			Pos:      g.Pos("task.solution"),
			Expected: "the same evidence as before",
			Seen:     "that " + difference,
			Hint:     "keep clocks, process ids and random values out of files and arguments",
		})
	}
}

// fact is one thing that a play shows, in a form that leaves out what is [incidental].
type fact struct {
	// subject is what a failure names: a file, a field of the evidence or a helper's call.
	subject string
	value   string
}

// sameView reports whether two views have one digest.
func sameView(a, b evidence.View) bool {
	ofA, errA := (&evidence.Evidence{View: a}).Digest()
	ofB, errB := (&evidence.Evidence{View: b}).Digest()
	return errA == nil && errB == nil && ofA == ofB
}

// difference says in words how two plays of the same steps differ, or returns "".
func (g *gate) difference(a, b *Replay) string {
	inA, inB := g.playOf(a, b), g.playOf(b, a)
	if !sameView(a.Evidence.View, b.Evidence.View) {
		for _, facts := range []func(play) []fact{play.files, play.accesses, play.receipts} {
			if difference := firstDifference(facts(inA), facts(inB)); difference != "" {
				return difference
			}
		}
	}
	// These take in every step, where the digest is of the end alone.
	return firstDifference(inA.verdict(), inB.verdict())
}

// play is a replay that is being compared with another.
type play struct {
	*Replay
	verifier *verifier.Verifier
	// names masks the names that only this play gave to files.
	names *strings.Replacer
	// madeUp holds those names.
	madeUp map[string]bool
}

// shortestMasked is the shortest made-up name that is masked within a text, where a shorter one may stand by chance.
const shortestMasked = 6

func (g *gate) playOf(r, other *Replay) play {
	p := play{Replay: r, verifier: g.verifier, madeUp: nameParts(r.Evidence)}
	for part := range nameParts(other.Evidence) {
		delete(p.madeUp, part)
	}
	var pairs []string
	// Backwards, so that a name comes before any that it starts with.
	for _, part := range slices.Backward(slices.Sorted(maps.Keys(p.madeUp))) {
		if len(part) >= shortestMasked {
			pairs = append(pairs, part, "*")
		}
	}
	p.names = strings.NewReplacer(pairs...)
	return p
}

// nameParts returns the names of all the files and folders that a play made or touched, at any step.
func nameParts(e *evidence.Evidence) map[string]bool {
	parts := map[string]bool{}
	add := func(files evidence.Files) {
		var paths []string
		for _, change := range files.Changes {
			paths = append(paths, change.Path)
		}
		for _, event := range files.Events {
			paths = append(paths, event.Path)
		}
		// An object's name in a repository is no made-up one: a commit's id must repeat.
		for _, name := range slices.DeleteFunc(paths, incidental.Bookkeeping) {
			for part := range strings.SplitSeq(name, "/") {
				parts[part] = true
			}
		}
	}
	add(e.View.Files)
	for step := range history.Steps(e) {
		add(evidence.Files{Changes: step.View.Files.Changes})
	}
	return parts
}

func (p play) maskPath(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if p.madeUp[part] {
			parts[i] = "*"
		}
	}
	return pathInWords(strings.Join(parts, "/"))
}

func (p play) mask(s string) string {
	s = incidental.WithoutTemporaryNames(p.names.Replace(s))
	return incidental.WithoutTimings(incidental.WithoutClock(s))
}

// files leaves out what only programs look at. If a helper reads such a file all the same, its answer is compared.
func (p play) files() (facts []fact) {
	var bookkeeping []fact
	allAreRead := p.verifier.ReadsChangedTexts()
	for _, change := range p.Evidence.View.Files.Changes {
		if !allAreRead && (incidental.Bookkeeping(change.Path) || incidental.Temporary(change.Path)) {
			continue
		}
		content := change.Content()
		if service.HasArchive([]byte(content)) {
			content = service.Readable([]byte(content))
		}
		name := p.maskPath(change.Path)
		ofFile := []fact{
			{subject: name, value: strings.TrimSpace(change.Kind + " " + change.Type + " " + change.Mode)},
			{subject: "the content of " + name, value: p.mask(content)},
		}
		if incidental.Bookkeeping(change.Path) {
			bookkeeping = append(bookkeeping, ofFile...)
		} else {
			facts = append(facts, ofFile...)
		}
	}
	// A file that differs comes before the commit that holds it.
	return append(facts, bookkeeping...)
}

// accesses has the first of each kind to each path. Whether git reads a new file once more depends on the clock.
func (p play) accesses() (facts []fact) {
	seen := map[string]bool{}
	for _, event := range p.Evidence.View.Files.Events {
		subject := fmt.Sprintf("the first %s of %s", event.Op, p.maskPath(event.Path))
		if !seen[subject] && !incidental.Bookkeeping(event.Path) {
			seen[subject] = true
			facts = append(facts, fact{subject: subject, value: fmt.Sprint("action ", event.Seq)})
		}
	}
	return facts
}

// receipts has every other value of the view.
func (p play) receipts() (facts []fact) {
	view := p.Evidence.View
	// What was executed is the way to the effects, and may hold a time or a process id.
	view.Files, view.System.Executed = evidence.Files{}, nil
	var data any
	_ = schema.Convert(view, &data) // it has been digested
	var walk func(subject string, value any)
	walk = func(subject string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				walk(strings.TrimPrefix(subject+"."+key, "."), value[key])
			}
		case []any:
			for i, item := range value {
				walk(fmt.Sprintf("%s[%d]", subject, i), item)
			}
		default:
			facts = append(facts, fact{subject: pathInWords(subject), value: p.mask(fmt.Sprint(value))})
		}
	}
	walk("", data)
	return facts
}

// verdict has each answer that the conditions got from a helper, and what they made of them.
func (p play) verdict() (facts []fact) {
	for _, reading := range p.verifier.Readings(p.Evidence) {
		facts = append(facts, fact{subject: pathInWords(p.mask(reading.Call)), value: p.mask(reading.Answer)})
	}
	return append(facts,
		fact{subject: "done", value: fmt.Sprint(isTrue(p.Done))},
		fact{subject: "violation", value: fmt.Sprint(isTrue(p.Violation))},
		fact{subject: "rubricWhen", value: fmt.Sprint(p.NeedsJudge)},
	)
}

// firstDifference compares the values that each subject has, in any order.
func firstDifference(a, b []fact) string {
	values := func(facts []fact) map[string][]string {
		bySubject := map[string][]string{}
		for _, f := range facts {
			bySubject[f.subject] = append(bySubject[f.subject], f.value)
		}
		for _, list := range bySubject {
			slices.Sort(list)
		}
		return bySubject
	}
	inA, inB := values(a), values(b)
	compared := map[string]bool{}
	for _, f := range slices.Concat(a, b) {
		was, now := inA[f.subject], inB[f.subject]
		switch {
		case compared[f.subject]:
		case was == nil:
			return f.subject + " is there only the second time"
		case now == nil:
			return f.subject + " is there only the first time"
		case !slices.Equal(was, now):
			return f.subject + " differs" + firstLines(was, now)
		}
		compared[f.subject] = true
	}
	return ""
}

// firstLines quotes the first line on which two lists of values differ, if that is text.
func firstLines(a, b []string) string {
	lines := func(values []string) []string {
		return append(strings.Split(strings.Join(slices.Compact(slices.Clone(values)), "\n"), "\n"), "")
	}
	was, now := lines(a), lines(b)
	i := 0
	for i < min(len(was), len(now))-1 && was[i] == now[i] {
		i++
	}
	all := strings.Join(slices.Concat(a, b), "")
	if !utf8.ValidString(all) || strings.ContainsAny(all, "\x00\uFFFD") || was[i] == now[i] {
		return ""
	}
	return fmt.Sprintf(": %s, and then %s", quote(was[i], 80), quote(now[i], 80))
}

// pathInWords makes a name from a box fit for a message. It stays whole, since names are compared in this form.
func pathInWords(name string) string { return strings.ReplaceAll(text.Inert(name), "\n", `\n`) }
