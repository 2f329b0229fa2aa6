package generate

import (
	"fmt"
	"path"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/author/plan"
)

// job is an item on its way through the loop.
type job struct {
	plan.Item
	Outcome
	// subject is the seed case that the item names.
	subject  *compiler.SeedFile
	examples []example
	mustKeep mustKeep
	// key stands for the item and its answers so far, and names its next exchange.
	key string
	// last is the latest attempt, or else the subject that is to be changed.
	last *attempt
	// unchanged is the subject, as a draft of it would read.
	unchanged []byte
	rejected  []*attempt
	// latest is what the last answer cost.
	latest Usage
}

// wait notes that an exchange has no answer yet, and where one goes.
func (j *job) wait(x *exchange) {
	j.Status = Waiting
	j.Prompt = x.path(promptFile)
	j.Answer = x.path(answerFile)
}

func (j *job) isTemplate() bool { return j.Need == plan.NeedTemplate }

// edits reports whether the job's draft replaces its subject.
func (j *job) edits() bool { return j.Need == plan.NeedSlot || j.Need == plan.NeedRevision }

// seedID returns the id of the seed case that a job makes, changes or serves.
func (j *job) seedID() string {
	if j.subject != nil {
		return j.subject.ID
	}
	return j.ID
}

// path returns where a job's draft goes in a suite.
func (j *job) path() string {
	switch {
	case j.isTemplate():
		return "templates/" + j.ID + ".jsonnet"
	case j.edits() && j.subject.Owner == load.Own:
		return path.Join(path.Dir(j.subject.File.Path), load.Stem(j.subject.File.Path)+".cue")
	default:
		return "seeds/" + j.seedID() + ".cue"
	}
}

func (j *job) skip(format string, args ...any) {
	j.Status = Skipped
	j.Reason = fmt.Sprintf(format, args...)
}
