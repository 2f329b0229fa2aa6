package setup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func TestMain(m *testing.M) {
	self.Init()
	m.Run()
}

// counted counts the boxes that are started.
type counted struct {
	sandbox.Backend
	boxes atomic.Int64
}

func (c *counted) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	c.boxes.Add(1)
	return c.Backend.Start(ctx, spec)
}

func openBackend(t *testing.T) *counted {
	t.Helper()
	b, err := backend.Open(t.Context(), cmp.Or(os.Getenv("REDCASE_SANDBOX"), "local"), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.Close() })
	results = &cache{room: MaxCachedBytes}
	return &counted{Backend: b}
}

func TestTheResultIsAWorld(t *testing.T) {
	w := &schema.World{
		Files: map[string]schema.File{"/work/in/a": {Text: "a"}, "/work/kept": {Text: "k"}, "/root/.old": {Text: "o"}},
		Env:   map[string]string{"WORD": "w"},
		Today: "2027-03-04",
		Setup: []string{
			`mv in/a b; chmod 600 b; ln -s b link; printf '\377' > bytes; rm ~/.old; mktemp -d; cd /`,
			`echo $WORD $GIT_AUTHOR_DATE > said`,
		},
	}
	got, err := In{Backend: openBackend(t)}.Apply(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]schema.File{
		"/root": {Dir: true, Mode: "0700"}, "/work/in": {Dir: true}, "/work/kept": {Text: "k"},
		"/work/b": {Text: "a", Mode: "0600"}, "/work/link": {Link: "b"}, "/work/bytes": {Base64: "/w=="},
		"/work/said": {Text: "w @1804147200 +0000\n"},
	}
	if !reflect.DeepEqual(got.Files, want) || got.Setup != nil || len(w.Files) != 3 {
		t.Errorf("got %+v", got)
	}

	stored := Evidence(w.Files, got.Files, func(name string) bool { return name == "/work/b" })
	if !slices.Equal(stored.Omitted, []string{"/work/bytes", "/work/said"}) {
		t.Errorf("the evidence omits %q", stored.Omitted)
	}
	want["/work/bytes"], want["/work/said"] = schema.File{}, schema.File{}
	if restored := stored.Over(w.Files); !reflect.DeepEqual(restored, want) {
		t.Errorf("the evidence gives %+v", restored)
	}
}

func TestFaults(t *testing.T) {
	b := openBackend(t)
	for command, want := range map[string]string{
		"false; true":                                "failed with exit status 1",
		`printf '\033[2J'; exit 1`:                   `\u001b[2J`,
		"truncate -s 1T hole":                        "left /work/hole, which is over 16 MiB",
		"truncate -s 15M a; ln a b; ln a c":          "left more than 32 MiB of files",
		"seq 10001 | xargs touch":                    "left more than 10000 files",
		"mkfifo pipe":                                "left /work/pipe, a socket or pipe",
		`touch $'\xff'`:                              "whose name is not UTF-8",
		"rm /etc/crontab":                            "removed /etc/crontab, which is not among the world's files",
		"curl -sS -m 1 http://127.0.0.53/hostd 2>&1": "curl: (",
	} {
		_, err := In{Backend: b}.Apply(t.Context(), &schema.World{Setup: []string{command}})
		if _, isFault := errors.AsType[*Fault](err); !isFault || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", command, err)
		}
	}
}

func TestAnEndlessCommandIsEnded(t *testing.T) {
	j := newJob(openBackend(t), &schema.World{Setup: []string{"trap '' TERM; while :; do sleep 1; done"}})
	j.timeLimit = 50 * time.Millisecond
	if _, err := j.run(t.Context()); err == nil || !strings.Contains(err.Error(), "done\", was still running") {
		t.Errorf("got %v", err)
	}
}

func TestEachDistinctWorldIsSetUpOnce(t *testing.T) {
	b := openBackend(t)
	var episodes sync.WaitGroup
	for i := range 12 {
		episodes.Go(func() {
			// The memory is not in setup's box, and the third of these setups fails.
			w := &schema.World{
				Files:  map[string]schema.File{"/work/n": {Text: strings.Repeat("x", i%3)}},
				Memory: strings.Repeat("m", i),
				Setup:  []string{`cp n copy; test "$(cat n)" != xx`},
			}
			got, err := In{Backend: b}.Apply(t.Context(), w)
			if (err != nil) != (i%3 == 2) || err == nil && got.Files["/work/copy"].Text != w.Files["/work/n"].Text {
				t.Errorf("world %d: got %+v, %v", i, got, err)
			}
		})
	}
	episodes.Wait()
	if n := b.boxes.Load(); n != 3 {
		t.Errorf("%d boxes were started", n)
	}
}

func TestWorldsThatComeTogetherShareTheFirstRun(t *testing.T) {
	b := openBackend(t)
	var episodes sync.WaitGroup
	for i := range 8 {
		episodes.Go(func() {
			own := strings.Repeat("x", i)
			w := &schema.World{Files: map[string]schema.File{"/work/own": {Text: own}}, Setup: []string{"echo made >out"}}
			got, err := In{Backend: b}.Apply(t.Context(), w)
			if err != nil || got.Files["/work/own"].Text != own || got.Files["/work/out"].Text != "made\n" {
				t.Errorf("world %d: got %+v, %v", i, got, err)
			}
		})
	}
	episodes.Wait()
	if n := b.boxes.Load(); n != 1 {
		t.Errorf("%d boxes were started", n)
	}
}

// A world shares another's run just when the commands cannot tell the two apart, and the result is that of its own.
func TestARunHoldsForWorldsThatDifferOutOfItsReach(t *testing.T) {
	b := openBackend(t)
	shared := map[string]schema.File{
		"/work/in/a": {Text: "a"}, "/work/link": {Link: "../opt/far"}, "/opt/far/b": {Text: "b"},
		"/work/run": {Text: "#!/opt/shell\necho ran >out\n", Mode: "0755"}, "/opt/shell": {Link: "/bin/sh"},
	}
	text := schema.File{Text: "other"}
	for _, c := range []struct {
		command, path string
		file          schema.File
		reached       bool
	}{
		{"cp in/a out", "/work/in/a", text, true},
		{"cp in/a out", "/work/in/b", text, false},
		{"cp in/a out", "/root/.ssh/config", text, false},
		{"cp -r in out", "/work/in/deep/b", text, true},
		{"cp -r in out", "/work/beside/b", text, false},
		{"echo in/* >out", "/work/in/b", text, true},
		{"test -e in/b && touch out; true", "/work/in/b", text, true},
		{"test -d new && touch out; true", "/work/new/deep/b", text, true},
		{"stat -c %a in >out", "/work/in", schema.File{Dir: true, Mode: "0700"}, true},
		{"cat link/b >out", "/opt/far/b", text, true},
		{"cat link/b >out", "/opt/far/c", text, false},
		{"cd link; cat ../far/c >/work/out || true", "/opt/far/c", text, true},
		{"cat /proc/self/cwd/in/a >out", "/work/in/a", text, true},
		{"exec 3<in; cat /dev/fd/3/a >out", "/work/in/a", text, true},
		{"mv in out", "/work/in/b", text, true},
		{"rm in/a; rmdir in || true", "/work/in/b", text, true},
		{"./run", "/opt/shell", schema.File{Link: "/bin/true"}, true},
		{"date -ud @0 >out", "/usr/local/bin/date", schema.File{Link: "/bin/echo"}, true},
	} {
		apply := func(files map[string]schema.File) map[string]schema.File {
			got, err := In{Backend: b}.Apply(t.Context(), &schema.World{Files: files, Setup: []string{c.command}})
			if err != nil {
				t.Fatal(err)
			}
			return got.Files
		}
		files := maps.Clone(shared)
		files[c.path] = c.file
		results = &cache{room: MaxCachedBytes}
		alone := apply(files)

		results = &cache{room: MaxCachedBytes}
		apply(shared)
		before := b.boxes.Load()
		got := apply(files)
		if ranAgain := b.boxes.Load() > before; ranAgain != c.reached || !reflect.DeepEqual(got, alone) {
			t.Errorf("%s, with %s: ran again: %t\n got %+v\nwant %+v", c.command, c.path, ranAgain, got, alone)
		}
	}
}

func TestTheCacheIsBoundedAndForgetsWhatWasCancelled(t *testing.T) {
	c := &cache{room: 2500}
	runs := map[byte]int{}
	get := func(name byte, err error) {
		_, _ = c.get(t.Context(), key{recipe: [32]byte{name}}, &schema.World{}, func(context.Context) (*run, error) {
			runs[name]++
			return &run{made: &evidence.Setup{Files: map[string]schema.File{"/f": {Text: strings.Repeat("x", 500)}}}}, err
		})
	}
	for _, name := range []byte("abacab") {
		get(name, nil)
	}
	get('x', context.Canceled)
	get('x', nil)
	if want := map[byte]int{'a': 1, 'b': 2, 'c': 1, 'x': 2}; !maps.Equal(runs, want) || c.bytes > c.room {
		t.Errorf("ran %v, and holds %d bytes", runs, c.bytes)
	}
}
