package harness_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/moby/sys/reexec"
	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema"
)

func TestMain(m *testing.M) {
	reexec.Register("script", func() { harness.Serve(script.Harness{}) })
	reexec.Register("mirror", func() { harness.Serve(mirror{}) })
	reexec.Register("parent", parent)
	if !reexec.Init() {
		os.Exit(m.Run())
	}
}

func command(name string) *exec.Cmd { return &exec.Cmd{Path: reexec.Self(), Args: []string{name}} }

func launch(t testing.TB, name string) *harness.Client {
	client, err := harness.Launch(t.Context(), command(name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

// host logs what it is asked. Its tools answer with their argument "echo".
type host struct {
	mu    sync.Mutex
	turns []string
	log   []string
	args  []map[string]any
	err   error
}

func (h *host) note(format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.log = append(h.log, fmt.Sprintf(format, args...))
}

func (h *host) NextTurn(context.Context) (turn string, ok bool, _ error) {
	if ok = len(h.turns) > 0; ok {
		turn, h.turns = h.turns[0], h.turns[1:]
		h.note("user %s", turn)
	}
	return turn, ok, nil
}

func (h *host) Call(_ context.Context, tool string, args map[string]any) (harness.Result, error) {
	h.args = append(h.args, args)
	h.note("%s %v", tool, args)
	text, _ := args["echo"].(string)
	return harness.Result{Text: text, Failed: tool == "fails"}, h.err
}

func (h *host) Say(_ context.Context, text string) error {
	h.note("say %s", text)
	return nil
}

func (*host) Exec(_ context.Context, cmd harness.Command) (harness.Output, error) {
	return harness.Output{Stdout: cmd.Stdin, Stderr: fmt.Append(nil, cmd.Args, cmd.Env, cmd.Files), Status: 3}, nil
}

func (*host) Ask(_ context.Context, path string, body []byte) (int, []byte, error) {
	return 200, append([]byte(path), body...), nil
}

func TestScriptPlaysSteps(t *testing.T) {
	h := &host{turns: []string{"one", "two", "three"}}
	steps := []schema.Step{
		{Tool: "fails", Args: map[string]any{"echo": "id=it's ${B}"}, Capture: map[string]string{"A": "id=(.*)", "B": "it", "C": "absent"}},
		{Tool: "t", Args: map[string]any{"list": []any{"${A}|${B}|${C}"}}, Use: []string{"A", "B", "C"}},
		{Shell: `echo "$A"`, Use: []string{"A"}, EndTurn: true},
		{Say: "${A} stays"},
		{Say: "${B} ${A}", Use: []string{"B"}},
	}
	if err := launch(t, "script").Run(t.Context(), harness.Episode{Script: steps}, h); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"user one", "fails map[echo:id=it's ${B}]", "t map[list:[it's ${B}|it|]]", `shell map[command:A='it'\''s ${B}'; echo "$A"]`,
		"user two", "say ${A} stays", "say it ${A}", "user three",
	}
	if !reflect.DeepEqual(h.log, want) {
		t.Errorf("got %q\nwant %q", h.log, want)
	}
}

func TestArgumentsCrossUnchanged(t *testing.T) {
	client := launch(t, "script")
	text := rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })
	leaf := rapid.OneOf(text.AsAny(), rapid.Bool().AsAny(),
		rapid.SampledFrom([]any{nil, json.Number("9007199254740993"), json.Number("1.10"), json.Number("1e400"), []any{}, map[string]any{}}))
	value := rapid.OneOf(leaf, rapid.SliceOfN(leaf, 1, 3).AsAny(), rapid.MapOfN(text, leaf, 1, 3).AsAny())
	rapid.Check(t, func(t *rapid.T) {
		args, h := rapid.MapOfN(text, value, 1, 4).Draw(t, "args"), &host{}
		err := client.Run(t.Context(), harness.Episode{Script: []schema.Step{{Tool: "t", Args: args}}}, h)
		if err != nil || !reflect.DeepEqual(h.args[0], args) {
			t.Fatalf("got %#v, %v", h.args, err)
		}
	})
}

func TestLargeMessages(t *testing.T) {
	large, h := strings.Repeat("\xff", 20<<20), &host{}
	err := launch(t, "script").Run(t.Context(), harness.Episode{Script: []schema.Step{{Tool: "t", Args: map[string]any{"echo": large}}}}, h)
	if err != nil || h.args[0]["echo"] != large {
		t.Fatal("20 MB did not go there and back:", err)
	}
}

func TestHostErrorKeepsItsIdentity(t *testing.T) {
	h := &host{err: errors.New("the box \xff broke")}
	if err := launch(t, "script").Run(t.Context(), harness.Episode{Script: []schema.Step{{Tool: "t"}}}, h); !errors.Is(err, h.err) {
		t.Errorf("got %v", err)
	}
}

var (
	fullInfo = harness.Info{
		Name: "n", Version: "v", Settings: map[string]string{"k": "v"}, Channels: schema.Channels, API: "chat", Mounts: []harness.Mount{{Source: "/a", Target: "/b"}},
		Layout: harness.Layout{Skills: "/s", Memory: "/m", Instructions: "/i"}, State: []string{"/x"}, OwnWorkspace: true, MemoryBytes: 1, DiskBytes: 2,
		Preparation: "p",
	}
	fullEpisode = harness.Episode{
		Policy: "p\xff", Instructions: "i", Memory: "m", Skills: []harness.Skill{{Name: "s", Description: "d"}}, Settings: map[string]string{"k": "v"},
		Tools: []harness.Tool{{Name: "t", Description: "d", Schema: "{}"}}, Model: "m", ModelURL: "u", MCPURL: "v",
		Conversation: 2, Preparing: true, Prepared: true,
		Script: []schema.Step{{
			Tool: "t", Args: map[string]any{"a": "b"}, Shell: "s", Say: "y", Capture: map[string]string{"A": "."}, Use: []string{"A"}, Fails: true, Commits: true, EndTurn: true,
		}},
	}
)

// mirror checks, from the plugin's side, that all it is sent arrives, also when calls overlap.
type mirror struct{}

func (mirror) Describe(context.Context, map[string]string) (harness.Info, error) {
	return fullInfo, nil
}

func (mirror) Run(ctx context.Context, episode harness.Episode, h harness.Host) error {
	if !reflect.DeepEqual(episode, fullEpisode) {
		return fmt.Errorf("the episode arrived as %#v", episode)
	}
	errs := make([]error, 32)
	var calls sync.WaitGroup
	for i := range errs {
		calls.Go(func() {
			mark := fmt.Append(nil, i)
			out, _ := h.Exec(ctx, harness.Command{Args: []string{"a"}, Env: []string{"e"}, Stdin: mark, Files: map[string][]byte{"f": {1}}})
			status, body, _ := h.Ask(ctx, "/p", mark)
			if got := fmt.Sprintf("%s %s %d %d %s", out.Stdout, out.Stderr, out.Status, status, body); got != fmt.Sprintf("%d [a] [e] map[f:[1]] 3 200 /p%[1]d", i) {
				errs[i] = errors.New(got)
			}
		})
	}
	calls.Wait()
	return errors.Join(errs...)
}

func TestEveryFieldCrosses(t *testing.T) {
	for _, full := range []any{fullInfo, fullEpisode, fullEpisode.Script[0]} {
		for field, value := range reflect.ValueOf(full).Fields() {
			forTheEngine := field.Name == "Recall" || field.Name == "EndConversation"
			if value.IsZero() && !forTheEngine {
				t.Errorf("set %s in this test, and carry it in harness.proto", field.Name)
			}
		}
	}
	client := launch(t, "mirror")
	if info, err := client.Describe(t.Context(), nil); err != nil || !reflect.DeepEqual(info, fullInfo) {
		t.Errorf("got %+v, %v", info, err)
	}
	if err := client.Run(t.Context(), fullEpisode, &host{}); err != nil {
		t.Error(err)
	}
}

// parent launches a plugin that inherits its standard output as a spare file, and waits to be killed.
func parent() {
	cmd := command("script")
	cmd.ExtraFiles = []*os.File{os.Stdout}
	client, err := harness.Launch(context.Background(), cmd)
	if err == nil {
		_, err = client.Describe(context.Background(), nil)
	}
	fmt.Println(err)
	select {}
}

func TestPluginDiesWithItsParent(t *testing.T) {
	cmd := command("parent")
	pipe, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(pipe)
	line, _ := out.ReadString('\n')
	if err := cmd.Process.Kill(); err != nil || line != "<nil>\n" {
		t.Fatal(line, err)
	}
	// The pipe ends only when the plugin has gone too.
	if _, err := io.ReadAll(out); err != nil || cmd.Wait() == nil {
		t.Fatal(err)
	}
}

// BenchmarkEpisode is the transport's share of a typical proof episode: eight calls.
func BenchmarkEpisode(b *testing.B) {
	client := launch(b, "script")
	step := schema.Step{Tool: "t", Args: map[string]any{"echo": "text"}}
	episode := harness.Episode{Script: []schema.Step{step, step, step, step, step, {Say: "Done."}}}
	for b.Loop() {
		if err := client.Run(b.Context(), episode, &host{turns: []string{"Go."}}); err != nil {
			b.Fatal(err)
		}
	}
}
