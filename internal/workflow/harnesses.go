package workflow

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/plugins/codex"
	"github.com/redcase/redcase/plugins/command"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/plugins/hermes"
	"github.com/redcase/redcase/plugins/loop"
	"github.com/redcase/redcase/plugins/openclaw"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema/diag"
)

// PluginPrefix begins the name of every harness executable.
const PluginPrefix = "redcase-harness-"

// builtinHarnesses are served by this binary, started again under a plugin's name.
var builtinHarnesses = map[string]harness.Harness{
	"codex":    codex.Harness{},
	"command":  command.Harness{},
	"hermes":   hermes.Harness{},
	"loop":     loop.Harness{},
	"openclaw": openclaw.Harness{},
	"script":   script.Harness{},
}

func init() {
	for name, h := range builtinHarnesses {
		self.Register(PluginPrefix+name, func() { harness.Serve(h) })
	}
}

// DefaultHarness drives an agent unless another is named.
const DefaultHarness = "loop"

// NewHarnesses returns a set that launches each harness when it is first needed.
func NewHarnesses() *runner.Harnesses { return &runner.Harnesses{Launch: LaunchHarness} }

// LaunchHarness starts the harness of that name.
func LaunchHarness(ctx context.Context, name string) (*harness.Client, error) {
	cmd, err := harnessCommand(name)
	if err != nil {
		return nil, err
	}
	// A plugin needs to find its agent, and nothing else: least of all an API key.
	for _, key := range []string{"PATH", "HOME", "SYSTEMROOT"} {
		if value, ok := os.LookupEnv(key); ok {
			cmd.Env = append(cmd.Env, key+"="+value)
		}
	}
	if dir := os.TempDir(); len(dir) <= maxSocketDir {
		// A plugin that cannot make its socket there would only fail its handshake.
		trial, err := safefile.TempDir("redcase-")
		if err != nil {
			return nil, err
		}
		_ = os.Remove(trial) // At worst an empty folder stays.
		cmd.Env = append(cmd.Env, "TMPDIR="+dir)
	}
	return harness.Launch(ctx, cmd)
}

// harnessCommand finds a built-in harness, or else an executable on PATH.
func harnessCommand(name string) (*exec.Cmd, error) {
	if builtinHarnesses[name] != nil {
		return self.Command(PluginPrefix + name)
	}
	if path := installedHarnesses()[name]; path != "" {
		return exec.Command(path), nil
	}
	return nil, diag.Usagef("there is no harness %q, built in or on PATH as %s; %s",
		name, PluginPrefix+name, diag.Choose(name, harnessNames()))
}

// maxSocketDir leaves room for a file name in the 104 bytes of a socket's address.
const maxSocketDir = 80

// ListedHarness is a harness, and whether it can run here.
type ListedHarness struct {
	harness.Info
	// Source is "built-in" or the executable's path.
	Source string `json:"source"`
	Ready  bool   `json:"ready"`
	Needs  string `json:"needs,omitempty"`
}

// ListHarnesses asks every harness to describe itself.
func ListHarnesses(ctx context.Context) []ListedHarness {
	harnesses := NewHarnesses()
	defer harnesses.Close()
	installed := installedHarnesses()
	var list []ListedHarness
	for _, name := range harnessNames() {
		_, info, err := harnesses.Open(ctx, runner.HarnessSpec{Name: name})
		info.Name = name
		listed := ListedHarness{Info: info, Source: "built-in", Ready: err == nil}
		if builtinHarnesses[name] == nil {
			listed.Source = installed[name]
		}
		if err != nil {
			listed.Needs = strings.TrimPrefix(err.Error(), "harness "+name+": ")
		}
		list = append(list, listed)
	}
	return list
}

func harnessNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(builtinHarnesses)), maps.Keys(installedHarnesses()))
	slices.Sort(names)
	return slices.Compact(names)
}

// installedHarnesses finds the plugins on PATH, by name.
func installedHarnesses() map[string]string {
	found := map[string]string{}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		// A relative entry could be a suite's folder, and a suite never supplies a plugin.
		if !filepath.IsAbs(dir) {
			continue
		}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), PluginPrefix)
			if !ok || found[name] != "" {
				continue
			}
			if path, err := exec.LookPath(filepath.Join(dir, entry.Name())); err == nil {
				found[name] = path
			}
		}
	}
	return found
}
