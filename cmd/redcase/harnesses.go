package main

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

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

// pluginPrefix begins the name of every harness executable.
const pluginPrefix = "redcase-harness-"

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
		self.Register(pluginPrefix+name, func() { harness.Serve(h) })
	}
}

// openHarness starts the harness of that name: a built-in one, or else an executable on PATH.
func openHarness(ctx context.Context, name string) (*harness.Client, error) {
	var cmd *exec.Cmd
	if builtinHarnesses[name] != nil {
		var err error
		if cmd, err = self.Command(pluginPrefix + name); err != nil {
			return nil, err
		}
	} else if path := installedHarnesses()[name]; path != "" {
		cmd = exec.Command(path)
	} else {
		names := harnessNames()
		return nil, diag.Usagef("there is no harness %q, built in or on PATH as %s%[1]s; %[3]s", name, pluginPrefix,
			diag.Choose(name, names))
	}
	// A plugin needs to find its agent, and nothing else: least of all an API key.
	for _, key := range []string{"PATH", "HOME", "SYSTEMROOT"} {
		if value, ok := os.LookupEnv(key); ok {
			cmd.Env = append(cmd.Env, key+"="+value)
		}
	}
	if dir := os.TempDir(); len(dir) <= maxSocketDir {
		cmd.Env = append(cmd.Env, "TMPDIR="+dir)
	}
	return harness.Launch(ctx, cmd)
}

// maxSocketDir leaves room for a file name in the 104 bytes of a socket's address.
const maxSocketDir = 80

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
			name, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), pluginPrefix)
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
