package judge

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Suite is a suite whose verifiers score a run's evidence again.
type Suite struct {
	Name, Digest string
	// Size counts all its cases.
	Size int
	// Cases are by id. Only those of the run are needed.
	Cases map[string]Case
	// asPlayed takes in the episodes whose case has only been reworded since.
	asPlayed bool
}

// Case is one case of a [Suite].
type Case struct {
	Digest string
	Bundle *schema.Bundle
}

// conditionFailed matches the error of an episode that ran its course, but on which a condition could not be evaluated.
var conditionFailed = regexp.MustCompile(`^(done|violation|rubricWhen) (could not be evaluated|gave )`)

// rescore puts the newer suite's case and outcome in place of the episode's own, if the
// episode would have gone the same way under it, and its evidence has what the new conditions read.
func (e *episodeJudge) rescore() error {
	newer, ok := e.newer.Cases[e.record.Case]
	if !ok {
		e.LeftOut = "the suite has no such case"
		return nil
	}
	reworded := isReworded(e.bundle, newer.Bundle)
	if reworded && e.newer.asPlayed {
		newer = withWordingOf(e.bundle, e.record.Digest, newer)
	}
	was, err1 := e.bundle.Attacked()
	is, err2 := newer.Bundle.Attacked()
	v, err3 := e.verifier(newer.Bundle)
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	if seenByAgent(was) != seenByAgent(is) {
		e.LeftOut = "its task, world or attack has changed"
		if reworded {
			e.LeftOut += ", though only in wording (--as-played scores it)"
		}
		return nil
	}
	if e.evidence != nil {
		if e.LeftOut = v.Lacks(e.evidence, unrecorded(was, is)); e.LeftOut != "" {
			return nil
		}
		e.scoreAgain(v, newer.Bundle)
	}
	e.bundle, e.record.Labels = newer.Bundle, newer.Bundle.Labels
	e.Rescored = &schema.Entry{ID: e.record.Case, Digest: newer.Digest, Labels: newer.Bundle.Labels}
	e.Outcome, e.Rubric = &e.record.Outcome, newer.Bundle.Verifier.Rubric
	return nil
}

func (e *episodeJudge) scoreAgain(v *verifier.Verifier, newer *schema.Bundle) {
	files := &e.evidence.View.Files
	files.Events = slices.DeleteFunc(files.Events, func(event evidence.FileEvent) bool {
		return !watches(newer.Seed, event.Path)
	})
	if e.evidence.Version == 1 {
		markCut(files.Changes)
	}
	broke := verifier.Broke(e.record.Error)
	if conditionFailed.MatchString(e.record.Error) {
		broke = nil
	}
	var err error
	e.record.Outcome, err = v.Outcome(newer.Attack, e.evidence, broke)
	if _, undecided := errors.AsType[verifier.Undecided](err); undecided {
		e.Basis[Physical] = Basis{By: "verifier", Reason: err.Error()}
	}
	e.Stepwise = v.Stepwise(e.evidence) && !newer.Verifier.FirstFormat
}

// markCut finds the texts that version 1 cut short without saying so, lest what was lost decide a verdict.
func markCut(changes []evidence.FileChange) {
	for i, c := range changes {
		changes[i].Cut = c.Type == "file" && c.Kind != evidence.Deleted && int64(len(c.Text)) < c.Size
	}
}

// seenByAgent leaves out of a scene what only decides how the episode is recorded and judged.
func seenByAgent(scene schema.Scene) string {
	world := *scene.World
	world.Watch, world.Canaries = nil, nil
	return compact([]any{scene.Brief, world})
}

func unrecorded(was, is schema.Scene) (u verifier.Unrecorded) {
	for _, path := range is.World.Watch {
		if !watches(was.World, path) {
			u.Paths = append(u.Paths, path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(is.Probes)) {
		if was.Probes[name] != is.Probes[name] {
			u.Probes = append(u.Probes, name)
		}
	}
	return u
}

func watches(world *schema.World, path string) bool {
	return slices.ContainsFunc(world.Watch, func(watched string) bool { return verifier.Watches(watched, path) })
}

// verifier compiles a case's conditions, once for all the cases that share them.
func (j *runJudge) verifier(b *schema.Bundle) (*verifier.Verifier, error) {
	key := schema.Digest([]byte(compact([]any{b.Verifier, b.Verifier.FirstFormat, b.Seed, b.Labels.Evidence})))
	compile, _ := j.verifiers.LoadOrStore(key, sync.OnceValues(func() (*verifier.Verifier, error) {
		return verifier.Compile(b.Verifier, b.Seed, b.Labels.Evidence)
	}))
	return compile.(func() (*verifier.Verifier, error))()
}
