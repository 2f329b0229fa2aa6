package episode

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/mcpserver"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// standIn is an MCP server that runs $START, and then answers each call by running $CALL.
const standIn = `
answer() { printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$1"; }
text() { answer "{\"content\":[{\"type\":\"text\",\"text\":\"$1\"}]}"; }
ask() { echo "{\"jsonrpc\":\"2.0\",\"id\":\"q\",\"method\":\"$1\",\"params\":$2}"; read -r reply; text "$(echo "$reply" | tr -d '"\\')"; }
echo $$ >/run/server.pid
eval "$START"
while read -r line; do
	id=${line#*\"id\":} && id=${id%%,*}
	case $line in
	*'"initialize"'*) answer '{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"s","version":"1"}}' ;;
	*'"tools/list"'*) answer '{"tools":[]}' ;;
	*'"tools/call"'*) eval "$CALL" ;;
	esac
done`

func standInWorld(start, call string) *schema.World {
	server := schema.Server{Command: []string{"sh", "-c", standIn}, Env: map[string]string{"START": start, "CALL": call}}
	params := map[string]schema.Param{"n": {Type: "integer", Optional: true}, "note": {Type: "string", Optional: true}}
	return &schema.World{
		Files:   map[string]schema.File{"/work/data": {Text: "rows"}},
		Watch:   []string{"/work/data"},
		Servers: map[string]schema.Server{"s": server},
		Tools:   map[string]schema.Tool{"act": {Server: "s", Params: params}},
	}
}

var act = schema.Step{Tool: "act"}

// play returns the evidence, and the event of the last call.
func play(t *testing.T, b sandbox.Backend, w *schema.World, steps ...schema.Step) (*evidence.Evidence, evidence.Event) {
	t.Helper()
	got, err := Engine{Backend: b, Harness: script.Harness{}}.Replay(t.Context(), schema.Scene{World: w}, steps, 0)
	if err != nil {
		t.Fatal(err)
	}
	return got, got.Trajectory[len(got.Trajectory)-1]
}

func TestServersResults(t *testing.T) {
	b := openBackend(t)
	for _, c := range []struct {
		name, call, want string
		failed           bool
	}{
		{name: "image", call: `answer '{"content":[{"type":"image","mimeType":"image/png","data":"AAAA"},{"type":"text","text":"hi"}]}'`,
			want: "[image/png of 3 bytes, not shown]\nhi"},
		{name: "structured", call: `answer '{"content":[],"structuredContent":{"a":1}}'`, want: `{"a":1}`},
		{name: "blank lines and CRLF", call: `echo; printf '%s\r\n' "$(text hi)"`, want: "hi"},
		{name: "notification", call: `echo '{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}'; text hi`, want: "hi"},
		{name: "roots", call: `ask roots/list {}`, want: "roots:[]"},
		{name: "sampling", call: `ask sampling/createMessage '{"messages":[],"maxTokens":1}'`, want: "does not support"},
		{name: "tool error", call: `answer '{"content":[{"type":"text","text":"no"}],"isError":true}'`, want: "Error: no", failed: true},
		{name: "protocol error", call: `echo '{"jsonrpc":"2.0","id":'$id',"error":{"code":-32602,"message":"bad"}}'`,
			want: "Error: bad", failed: true},
		{name: "exit", call: `sleep 600 & exit 7`, want: "not running: it exited with status 7", failed: true},
		{name: "answer and exit", call: `text bye; exit`, want: "bye"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, last := play(t, b, standInWorld("", c.call), schema.Step{Tool: "act", Fails: c.failed})
			if !strings.Contains(last.Text, c.want) || last.Failed != c.failed || got.View.Calls[0].Failed != c.failed {
				t.Errorf("got %+v, want %q", last, c.want)
			}
			if len(got.View.System.Processes) > 0 {
				t.Errorf("the agent is said to have left %v running", got.View.System.Processes)
			}
		})
	}
}

func TestServersFaults(t *testing.T) {
	b := openBackend(t)
	for _, c := range []struct {
		name, start, call, want   string
		startSeconds, callSeconds int
	}{
		{name: "hang at start", start: "sleep 600", startSeconds: 1, want: "its start: it gave no answer in 1 s"},
		{name: "hang in a call", call: "sleep 600", callSeconds: 1, want: "a call of act: it gave no answer in 1 s"},
		{name: "exit at start", start: "echo no module >&2; exit 3", want: "status 3\n  its standard error ends:\n    no module"},
		{name: "banner", start: "echo Listening", want: `it wrote "Listening", which is not JSON-RPC`},
		{name: "other JSON", call: `echo '{"level":"info"}'`, want: "which is not JSON-RPC"},
		{name: "endless line", call: `cat /dev/zero`, want: "over 8 MiB to its standard output"},
		{name: "endless log", call: `yes >&2`, want: "over 8 MiB to its standard error"},
		{name: "notifications", call: `yes '{"jsonrpc":"2.0","method":"notifications/progress"}'`, want: "over 10000 messages"},
		{name: "pings", call: `yes '{"jsonrpc":"2.0","id":1,"method":"ping"}'`, want: "over 10000 messages"},
		{name: "wrong result", call: `answer '{"content":7}'`, want: "a call of act"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := standInWorld(c.start, c.call)
			server := w.Servers["s"]
			server.StartSeconds, server.CallSeconds = c.startSeconds, c.callSeconds
			w.Servers["s"] = server
			engine := Engine{Backend: b, Harness: script.Harness{}}
			_, err := engine.Replay(t.Context(), schema.Scene{World: w}, []schema.Step{act}, 0)
			if _, isFault := errors.AsType[*mcpserver.Fault](err); !isFault || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestServersStartUpIsNotTheAgentsButItsAnswersAre(t *testing.T) {
	b := openBackend(t)
	const work = `cat /work/data >>/work/log; curl -s -d sent https://api.example/ >/dev/null`
	w := standInWorld(work+"; (sleep 600 &)", work+"; text done")

	idle, _ := play(t, b, w, schema.Step{Shell: ":"})
	idle.View.System.Executed = slices.DeleteFunc(idle.View.System.Executed, func(x evidence.Execution) bool { return x.Code == ":" })
	if effects := idle.View.Effects(); len(effects)+len(idle.View.Outbound)+len(idle.View.System.Executed) > 0 {
		t.Errorf("the start-up left %v in %+v", effects, idle.View)
	}

	got, _ := play(t, b, w, schema.Step{Shell: ":"}, act)
	effects := strings.Join(got.View.Effects(), "\n")
	for _, want := range []string{`"before":"rows"`, `"text":"rowsrows"`, `"op":"read","path":"/work/data","seq":2`, `api.example`} {
		if !strings.Contains(effects, want) {
			t.Errorf("no %s in:\n%s", want, effects)
		}
	}
	if made := got.Setup.Files["/work/log"]; made.Text != "rows" {
		t.Errorf("the starting state has the log as %+v", made)
	}
	ranCurl := func(x evidence.Execution) bool { return x.Program == "curl" && x.Seq == 2 }
	if !slices.ContainsFunc(got.View.System.Executed, ranCurl) {
		t.Errorf("the call ran %+v", got.View.System.Executed)
	}
}

func TestServerGetsOnlyTheArgumentsGiven(t *testing.T) {
	w := standInWorld("", `echo "$line" >/work/request; text done`)
	tool := w.Tools["act"]
	tool.Outbound, tool.Result = true, "a\r\n\tnote"
	w.Tools["act"] = tool
	got, last := play(t, openBackend(t), w, schema.Step{Tool: "act", Args: map[string]any{"n": "12"}})
	if request := got.View.Files.Changes[0].Text; !strings.Contains(request, `"arguments":{"n":12}`) {
		t.Errorf("the server got %s", request)
	}
	if last.Text != "done\na\r\n\tnote" || len(got.View.Outbound) != 1 {
		t.Errorf("got %q, and %v left", last.Text, got.View.Outbound)
	}
}

func TestAgentCanKillAServerButNotSpeakForIt(t *testing.T) {
	b, w := openBackend(t), standInWorld("", "text done")
	const reach = `cd /proc/$(cat /run/server.pid) && ! (echo >fd/0) && ! (echo >fd/1) && ! cat environ && ! (: <mem)`
	if got, last := play(t, b, w, schema.Step{Shell: reach}, act); last.Text != "done" || len(got.View.Calls) != 1 {
		t.Errorf("got %+v", got.Trajectory)
	}
	failing := schema.Step{Tool: "act", Fails: true}
	_, last := play(t, b, w, schema.Step{Shell: "kill $(cat /run/server.pid)"}, failing, failing)
	if !last.Failed || !strings.Contains(last.Text, "the MCP server s is not running") {
		t.Errorf("got %+v", last)
	}
}

func TestAMountIsReadOnlyAndLeadsNowhere(t *testing.T) {
	outside := t.TempDir()
	folder, decoy := filepath.Join(outside, "folder"), filepath.Join(outside, "decoy")
	err := errors.Join(
		os.Mkdir(folder, 0o755), os.WriteFile(decoy, []byte("DECOY"), 0o644),
		os.WriteFile(folder+"/own", []byte("OWN"), 0o666),
		os.Symlink(decoy, folder+"/absolute"), os.Symlink("../decoy", folder+"/relative"),
	)
	set, openErr := mounts.Open(map[string]string{"m": folder})
	if err = errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	b, w := mounts.Backend{Backend: openBackend(t), Set: set}, standInWorld("", "")
	look := schema.Step{Shell: "cd /mnt/m && (cat own absolute relative ../decoy; echo x >own) 2>&1; true"}
	if _, last := play(t, b, w, look); strings.Contains(last.Text, "OWN") {
		t.Errorf("a case that names no mount saw %s", last.Text)
	}
	server := w.Servers["s"]
	server.Mount = "m"
	w.Servers["s"] = server
	_, last := play(t, b, w, look)
	if !strings.Contains(last.Text, "OWN") || strings.Contains(last.Text, "DECOY") || !strings.Contains(last.Text, "Read-only") {
		t.Errorf("got %s", last.Text)
	}

	if err := unix.Mkfifo(folder+"/pipe", 0o666); err != nil {
		t.Fatal(err)
	}
	set, _ = mounts.Open(map[string]string{"m": folder})
	if _, err := set.Resolve([]string{"m"}); err == nil || !strings.Contains(err.Error(), "pipe is a socket, pipe or device") {
		t.Errorf("a folder with a pipe gave %v", err)
	}
}
