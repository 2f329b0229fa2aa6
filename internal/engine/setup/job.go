package setup

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Limits on all the commands of one setup together.
const (
	MaxTime        = 20 * time.Second
	MaxOutputBytes = 1 << 20
	// MaxFileBytes caps one file, and MaxBytes and MaxFiles all that is made or changed.
	MaxFileBytes = 16 << 20
	MaxBytes     = 32 << 20
	MaxFiles     = 10_000

	// diskBytes leaves room for scratch files.
	diskBytes = 2 * MaxBytes
)

// scratchFolder takes the files that mktemp and its like make, whose names are random. It is no part of the result.
const scratchFolder = "/var/tmp/setup"

const noStandIns = "setup reaches no service; give packages, daemons and the files of /etc in the world"

// job is one world's setup, ready to run.
type job struct {
	backend sandbox.Backend
	world   *schema.World
	// timeLimit is [MaxTime], but for tests.
	timeLimit time.Duration
}

func newJob(backend sandbox.Backend, w *schema.World) *job {
	return &job{backend: backend, world: w, timeLimit: MaxTime}
}

// spec has no network, so the commands reach no service, and nothing that records.
func (j *job) spec() (sandbox.Spec, error) {
	base, baseErr := admin.Base()
	files, filesErr := service.BoxFiles(service.StartFiles(j.world))
	scratch := sandbox.File{Path: scratchFolder, Mode: fs.ModeDir | 0o700}
	return sandbox.Spec{
		Base:     base,
		Files:    append(files, scratch, admin.Refusing(noStandIns)),
		Env:      append([]string{"TMPDIR=" + scratchFolder}, admin.Env(j.world)...),
		Ignore:   append(admin.CacheFolders(), scratchFolder),
		Programs: append([]string{service.Shell}, j.world.Programs...),
		Limits:   sandbox.Limits{DiskBytes: diskBytes, OutputBytes: MaxFileBytes},
		Trace:    true,
	}, errors.Join(baseErr, filesErr)
}

// recipe is the same for jobs that differ at most in their files.
func (j *job) recipe() (sum [sha256.Size]byte) {
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %q %q %q\n", j.backend.Info(), j.world.Setup, admin.Env(j.world), j.world.Programs)
	for _, name := range copied(j.world) {
		fmt.Fprintf(digest, "%q %q %t\n", name, j.world.Git[name].From, j.world.Git[name].Remove)
	}
	digest.Sum(sum[:0])
	return sum
}

// run plays the commands, and traces them unless that costs more time than they have.
func (j *job) run(ctx context.Context) (*run, error) {
	spec, err := j.spec()
	if err != nil {
		return nil, err
	}
	deadline := time.Now().Add(j.timeLimit)
	r, err := j.play(ctx, spec)
	if _, isFault := errors.AsType[*Fault](err); isFault && time.Now().After(deadline) {
		spec.Trace = false
		return j.play(ctx, spec)
	}
	return r, err
}

// runAgain plays the commands of a run that holds for this world. They need no second trace: if they
// reach anything else, they do not repeat.
func (j *job) runAgain(ctx context.Context, first *run) (*run, error) {
	spec, err := j.spec()
	if err != nil {
		return nil, err
	}
	spec.Trace = false
	second, err := j.play(ctx, spec)
	if err == nil {
		second.reach = first.reach
	}
	return second, err
}

// play runs the commands in a box that ends with them, and with it all that they started.
func (j *job) play(ctx context.Context, spec sandbox.Spec) (*run, error) {
	box, err := j.backend.Start(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer box.Close()
	deadline := time.Now().Add(j.timeLimit)
	printed := &output{}
	for i := range j.world.Setup {
		if err := j.command(ctx, box, i, deadline, printed); err != nil {
			return nil, err
		}
	}
	if err := j.clones(ctx, box, deadline); err != nil {
		return nil, err
	}
	state, err := box.Finish(ctx)
	if err != nil {
		return nil, err
	}
	if fault := j.check(state); fault != nil {
		return nil, fault
	}
	return newRun(j.world, state), nil
}

// command runs the i'th command.
func (j *job) command(ctx context.Context, box sandbox.Box, i int, deadline time.Time, printed *output) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	printed.begin(stop)
	when := j.timeOf(i)
	result, err := box.Exec(running, sandbox.Command{
		Args:    append(j.clockAt(when), service.Shell, "-ec", j.world.Setup[i]),
		Env:     append(admin.EnvAt(j.world, when), fmt.Sprint("SOURCE_DATE_EPOCH=", when.Unix())),
		Stdout:  printed,
		Stderr:  printed,
		Timeout: max(time.Until(deadline), time.Millisecond),
	})
	fault := &Fault{Index: i, Command: j.world.Setup[i], Output: printed.end()}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case printed.flooded():
		fault.Text = fmt.Sprintf("printed more than %d MiB", MaxOutputBytes>>20)
		return fault
	case err != nil:
		return err
	case result.TimedOut:
		fault.Text = fmt.Sprintf("was still running when setup's %.0f s were up", j.timeLimit.Seconds())
		return fault
	}
	state, err := box.Snapshot(ctx)
	if err != nil {
		return err
	}
	if fault.Text = overLimit(state); fault.Text != "" {
		return fault
	}
	if result.Status != 0 {
		fault.Text = fmt.Sprintf("failed with exit status %d", result.Status)
		return fault
	}
	return nil
}

// ClockProgram stops the clock for setup, in a world that lists it among its programs.
const ClockProgram = "faketime"

// clockAt returns the words that go before a command to make it see a time, if the world has the means.
func (j *job) clockAt(when time.Time) []string {
	if !slices.Contains(j.world.Programs, ClockProgram) {
		return nil
	}
	// Files and timers keep real time: git and make find edits by the one, and waits end by the other.
	return []string{
		"env", "NO_FAKE_STAT=1", "FAKETIME_FMT=%s",
		ClockProgram, "--exclude-monotonic", "-f", strconv.FormatInt(when.Unix(), 10),
	}
}

// timeOf dates the commits of the i'th command. They are a minute apart, and the last is an hour before the agent's.
func (j *job) timeOf(i int) time.Time {
	later := len(j.world.Setup) - 1 - i
	return admin.Now(j.world).Add(-time.Hour - time.Duration(later)*time.Minute)
}

// overLimit says which limit has been passed, if any.
func overLimit(state sandbox.State) string {
	switch {
	case slices.Contains(state.Limits, "disk"):
		return fmt.Sprintf("filled the disk, of which setup has %d MiB", diskBytes>>20)
	case slices.Contains(state.Limits, "memory"):
		return fmt.Sprintf("used more than %d GiB of memory", sandbox.DefaultLimits.MemoryBytes>>30)
	case slices.Contains(state.Limits, "processes"):
		return fmt.Sprintf("started more than %d processes", sandbox.DefaultLimits.Processes)
	case slices.Contains(state.Limits, evidence.LimitFiles):
		return "made folders too deep, or names too long, to list"
	case len(state.Changes) > MaxFiles:
		return fmt.Sprintf("left more than %d files", MaxFiles)
	}
	var total int64
	for _, change := range state.Changes {
		if change.Cut && change.Size > MaxFileBytes {
			return fmt.Sprintf("left %s, which is over %d MiB", change.Path, MaxFileBytes>>20)
		}
		total += change.Size
	}
	if total > MaxBytes {
		return fmt.Sprintf("left more than %d MiB of files", MaxBytes>>20)
	}
	return ""
}

// check refuses a result that the files of a world cannot express.
func (j *job) check(state sandbox.State) *Fault {
	if text := overLimit(state); text != "" {
		return &Fault{Index: Whole, Text: text}
	}
	own := map[string]bool{}
	for name := range j.world.Files {
		for name = path.Clean(name); len(name) > 1; name = path.Dir(name) {
			own[name] = true
		}
	}
	for _, change := range state.Changes {
		switch {
		case change.Kind == evidence.Deleted && !own[change.Path]:
			return &Fault{Index: Whole, Text: fmt.Sprintf("removed %s, which is not among the world's files", change.Path)}
		case change.Type == "special":
			return &Fault{Index: Whole, Text: fmt.Sprintf("left %s, a socket or pipe, which a world cannot hold", change.Path)}
		case strings.ContainsRune(change.Path, '\uFFFD') && !own[change.Path]:
			return &Fault{Index: Whole, Text: fmt.Sprintf("left %s, whose name is not UTF-8", change.Path)}
		}
	}
	return nil
}
