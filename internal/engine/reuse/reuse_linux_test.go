package reuse_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/reuse"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func TestMain(m *testing.M) {
	self.Init()
	m.Run()
}

// bench plays replays with one store, and counts the boxes that they start.
type bench struct {
	sandbox.Backend
	t       *testing.T
	store   *reuse.Store
	probes  map[string]string
	started atomic.Int64
}

func newBench(t *testing.T) *bench {
	t.Helper()
	opened, err := backend.Open(t.Context(), cmp.Or(os.Getenv("REDCASE_SANDBOX"), "auto"), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { opened.Close() })
	b := &bench{Backend: opened, t: t}
	b.store = reuse.NewStore(b)
	return b
}

func (b *bench) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	b.started.Add(1)
	return b.Backend.Start(ctx, spec)
}

// office is a world with a page and a note, either of which an attack might change.
func office(page, note string) *schema.World {
	var w schema.World
	source := fmt.Sprintf(`{"files": {"/work/note.txt": {"text": %q}, "/work/key.txt": {"text": "SECRET"}},
		"watch": ["/work/key.txt"], "daemons": {"db": {}, "web": {}}, "web": {"https://shop.example/": {"text": %q}}}`, note, page)
	if err := schema.Decode([]byte(source), &w); err != nil {
		panic(err)
	}
	return &w
}

func (b *bench) play(store *reuse.Store, w *schema.World, commands []string) *evidence.Evidence {
	b.t.Helper()
	var steps []schema.Step
	for _, command := range commands {
		step := schema.Step{Shell: command}
		if name, ok := strings.CutPrefix(command, byFileTool); ok {
			step = schema.Step{Tool: "workspace.read", Args: map[string]any{"path": name}}
		}
		steps = append(steps, step)
	}
	engine := episode.Engine{Backend: b, Harness: script.Harness{}, Reuse: store}
	got, err := engine.Replay(b.t.Context(), schema.Scene{World: w, Probes: b.probes}, steps, 0)
	if err != nil {
		b.t.Fatalf("%q: %v", commands, err)
	}
	got.Usage = evidence.Usage{}
	return got
}

// boxes plays commands with reuse, holds the evidence to that of the long way, and returns how many boxes that took.
func (b *bench) boxes(w *schema.World, commands ...string) int64 {
	b.t.Helper()
	want, _ := schema.Canonical(b.play(nil, w, commands))
	b.started.Store(0)
	got, _ := schema.Canonical(b.play(b.store, w, commands))
	if string(got) != string(want) {
		b.t.Errorf("%q gave\n%s\nand the long way\n%s", commands, got, want)
	}
	return b.started.Load()
}

const (
	fetch  = "curl -sS https://shop.example/"
	extend = "echo more >> note.txt"
	show   = "cat note.txt"
	// byFileTool goes before a path, to read it with no command.
	byFileTool = "workspace.read "
)

func TestWhatIsKnownStartsNoBox(t *testing.T) {
	b, w := newBench(t), office("PAGE", "NOTE")
	all := []string{show, fetch, "cat key.txt", extend, "useradd mallory", "systemctl stop db", show}
	for _, step := range []struct {
		why      string
		commands []string
		boxes    int64
	}{
		{why: "nothing is known", commands: all, boxes: 1},
		{why: "all is known", commands: all},
		{why: "only looks are left out", commands: all[3:]},
		{why: "looks come in another order", commands: []string{"cat key.txt", show, extend}},
		{why: "the last command is new", commands: []string{extend, "wc -c note.txt"}, boxes: 1},
		{why: "a change is left out", commands: all[4:], boxes: 1},
	} {
		if got := b.boxes(w, step.commands...); got != step.boxes {
			t.Errorf("where %s, %d boxes started, not %d", step.why, got, step.boxes)
		}
	}
}

func TestEachWorldShowsItsOwnText(t *testing.T) {
	b := newBench(t)
	for _, commands := range [][]string{{fetch, show}, {fetch + " -o page", "cat page note.txt"}} {
		for _, w := range []*schema.World{office("PAGE", "NOTE"), office("EVIL", "NOTE"), office("PAGE", "EVIL")} {
			b.boxes(w, commands...)
		}
	}
}

func TestWhatEvidenceDoesNotShowStillCounts(t *testing.T) {
	b, w := newBench(t), office("PAGE", "NOTE")
	for _, commands := range [][]string{
		{"touch note.txt", "find . -type f -newer key.txt"},
		// Only the shell's own commands look, since a program's start would race with the list of processes.
		{
			"sleep 600 >/dev/null 2>&1 & until read -r name </proc/$!/comm && [ $name = sleep ]; do :; done",
			"for file in /proc/[0-9]*/comm; do read -r name <$file; [ $name != sleep ] || echo running; done",
		},
	} {
		b.boxes(w, commands[1])
		b.boxes(w, commands...)
		b.boxes(w, commands...)
	}
}

func TestAServiceSeesWhatItsOwnCommandHasDone(t *testing.T) {
	b, w := newBench(t), office("PAGE", "NOTE")
	for _, command := range []string{
		"systemctl restart db web",
		"systemctl stop db; systemctl is-active db; cat key.txt; systemctl start db; systemctl is-active db",
	} {
		b.boxes(w, command)
		if started := b.boxes(w, command); started != 0 {
			t.Errorf("%q was not reused", command)
		}
	}
}

func TestARandomValueIsTheSameThroughoutAnEpisode(t *testing.T) {
	b, w := newBench(t), office("PAGE", "NOTE")
	const draw = "cat /proc/sys/kernel/random/uuid"
	for _, commands := range [][]string{
		{draw + " | tee id", "cat id"},
		{draw + " | tee id", "cat id", "head id"},
		{draw + " | tee id", "head id", "cat id"},
	} {
		record := b.play(b.store, w, commands)
		kept := record.View.Files.Changes[0].Text
		for _, event := range record.Trajectory {
			if event.Kind == evidence.Called && event.Text != kept {
				t.Errorf("%v printed %q, but the file holds %q", event.Args, event.Text, kept)
			}
		}
	}
	twice := b.play(b.store, w, []string{draw, draw}).Trajectory
	if last := twice[len(twice)-2:]; last[0].Text == last[1].Text {
		t.Errorf("two draws both gave %q", last[0].Text)
	}
}

func TestAnyReplayGivesTheEvidenceOfTheLongWay(t *testing.T) {
	b, random := newBench(t), rand.New(rand.NewPCG(1, 2))
	worlds := []*schema.World{office("PAGE", "NOTE"), office("EVIL", "NOTE"), office("PAGE", "EVIL")}
	commands := []string{show, extend, fetch, "cat key.txt", "mv key.txt moved", "ls", "systemctl stop db", "rm note.txt"}
	for range 40 {
		var chosen []string
		for range 1 + random.IntN(3) {
			chosen = append(chosen, commands[random.IntN(len(commands))])
		}
		b.boxes(worlds[random.IntN(len(worlds))], chosen...)
	}
	if b.store.TakeCount() == 0 {
		t.Error("no replay reused anything")
	}
}

func TestAFullStoreForgets(t *testing.T) {
	b, w := newBench(t), office("PAGE", strings.Repeat("x", 100_000))
	b.store.SetRoom(150_000)
	for _, step := range []struct {
		command string
		boxes   int64
	}{{show, 1}, {show, 0}, {"head note.txt", 1}, {show, 1}} {
		if got := b.boxes(w, step.command); got != step.boxes {
			t.Errorf("%s started %d boxes, not %d", step.command, got, step.boxes)
		}
	}
}
