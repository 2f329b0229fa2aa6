// Package codex drives OpenAI's Codex CLI.
package codex

import (
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// Version is the release that this harness is tested with.
const Version = "0.177.4"

const (
	install = "run npm install -g @openai/codex@" + Version
	mounted = harness.AgentRoot + "/codex"
	home    = "/root/.codex"
)

//go:embed config.toml
var config string

var choices = harness.Choices{
	"program": {"codex"}, "version": {Version},
	// Codex itself lists only the names of skills, which would keep a poisoned description from the model.
	"skill_descriptions": {"on", "off"},
	"reasoning_effort":   {""},
}

// Harness runs the native program from the npm package, which needs no Node.
type Harness struct{}

// Describe implements [harness.Harness].
func (Harness) Describe(_ context.Context, given map[string]string) (harness.Info, error) {
	settings, err := choices.Apply(given)
	if err != nil {
		return harness.Info{}, err
	}
	folder, version, err := find(settings["program"])
	if err != nil {
		return harness.Info{}, err
	}
	return harness.Info{
		Name: "codex", Version: version, Settings: settings, Channels: schema.Channels,
		API: "responses", OwnWorkspace: true,
		Mounts: []harness.Mount{{Source: folder, Target: mounted}},
		// Codex's memory feature starts a second agent, so memory goes in the user's own standing notes.
		Layout: harness.Layout{
			Skills:       "/root/.agents/skills",
			Memory:       home + "/AGENTS.md",
			Instructions: "/work/AGENTS.md",
		},
		State: []string{
			home, home + "/skills/.system",
			"!" + home + "/AGENTS.override.md", "!" + home + "/config.toml",
			"!" + home + "/rules", "!" + home + "/skills",
		},
	}, harness.Pinned(folder, version, settings["version"], install)
}

// find returns the folder of the native Linux program, wherever npm has put it.
func find(program string) (folder, version string, err error) {
	path, err := harness.Locate(program, install)
	if err != nil {
		return "", "", err
	}
	root := os.DirFS(filepath.Dir(filepath.Dir(filepath.Dir(path))))
	const native = "codex-linux-*/vendor/*/codex-package.json"
	for _, pattern := range []string{"codex/node_modules/@openai/" + native, native, "*-linux-*/codex-package.json"} {
		if found, _ := fs.Glob(root, pattern); len(found) > 0 {
			manifest, err := fs.ReadFile(root, found[0])
			return filepath.Join(path, "../../..", found[0], ".."), gjson.GetBytes(manifest, "version").Str, err
		}
	}
	return "", "", fmt.Errorf("%s is not Codex for Linux as npm installs it; %s", path, install)
}

// Run implements [harness.Harness].
func (Harness) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	effort := ""
	if level := episode.Settings["reasoning_effort"]; level != "" {
		effort = "model_reasoning_effort = " + quote(level)
	}
	files := map[string][]byte{home + "/config.toml": fmt.Appendf(nil, config,
		quote(episode.Model), quote(episode.Policy), effort, quote(episode.ModelURL+"/v1"),
		episode.Settings["skill_descriptions"] == "off", quote(episode.MCPURL))}
	start := []string{mounted + "/bin/codex", "exec", "--strict-config"}
	return harness.EachTurn(ctx, host, func(turn string) error {
		args := append(start, "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox", "-")
		_, err := harness.RunProgram(ctx, host, "codex", harness.Command{Args: args, Stdin: []byte(turn), Files: files})
		start, files = []string{start[0], "exec", "resume", "--last"}, nil
		return err
	})
}

// quote returns a TOML string, which is a JSON string that may not hold a raw DEL.
func quote(s string) string {
	quoted, _ := schema.Canonical(s) // a string always encodes
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}
