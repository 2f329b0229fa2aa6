// Package openclaw drives OpenClaw's embedded agent.
package openclaw

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// Version is the release that this harness is tested with.
const Version = "2026.9.6"

const (
	install = "with Node 24, run npm install -g openclaw@" + Version
	node    = harness.AgentRoot + "/node"
	modules = harness.AgentRoot + "/node_modules"
	home    = "/root/.openclaw"
	// workspace holds what OpenClaw puts in its system prompt. Commands run in /work.
	workspace = home + "/workspace"
	// soul holds the policy, and policyCopy tells that from what the agent has added to it.
	soul       = workspace + "/SOUL.md"
	policyCopy = home + "/policy.txt"
)

var choices = harness.Choices{
	"program": {"openclaw"}, "version": {Version}, "api": {"chat", "responses", "messages"},
	// With tool search, MCP tools are hidden until asked for, and their results carry a warning.
	"tool_search": {"off", "on"},
}

// Harness runs one process for each user turn.
type Harness struct{}

// Describe implements [harness.Harness].
func (Harness) Describe(ctx context.Context, given map[string]string) (harness.Info, error) {
	settings, err := choices.Apply(given)
	if err != nil {
		return harness.Info{}, err
	}
	program, err := harness.Locate(settings["program"], install)
	if err != nil {
		return harness.Info{}, err
	}
	folder := filepath.Dir(program)
	manifest, err := os.ReadFile(filepath.Join(folder, "package.json"))
	if err != nil || filepath.Base(folder) != "openclaw" {
		return harness.Info{}, fmt.Errorf("%s is not OpenClaw as npm installs it; %s", program, install)
	}
	if _, err := os.Stat(filepath.Join(folder, ".openclaw-lifecycle-pending")); err == nil {
		return harness.Info{}, errors.New("OpenClaw cannot finish installing itself in a read-only sandbox; " +
			"run openclaw --version once")
	}
	interpreter, err := findNode(ctx, folder)
	if err != nil {
		return harness.Info{}, err
	}
	version := gjson.GetBytes(manifest, "version").Str
	return harness.Info{
		Name: "openclaw", Version: version, Settings: settings, Channels: schema.Channels,
		API: settings["api"], OwnWorkspace: true,
		// Its dependencies lie inside it after a global install, and beside it after a local one.
		Mounts: append(harness.RuntimeMounts(interpreter, node),
			harness.Mount{Source: filepath.Dir(folder), Target: modules}),
		Layout: harness.Layout{
			Skills:       workspace + "/skills",
			Memory:       workspace + "/MEMORY.md",
			Instructions: workspace + "/AGENTS.md",
		},
		State: []string{
			home, "/tmp/openclaw", "/tmp/openclaw-0", "/tmp/openclaw-state-locks-0",
			"!" + workspace, "!" + home + "/skills", "!" + home + "/openclaw.json",
		},
		MemoryBytes: 4 << 30,
		DiskBytes:   1 << 30,
		Preparation: preparation(version),
	}, harness.Pinned(program, version, settings["version"], install)
}

// findNode prefers the Node that OpenClaw was installed under, to the one on PATH.
func findNode(ctx context.Context, folder string) (string, error) {
	path, err := harness.Locate(filepath.Join(folder, "../../../bin/node"), install)
	if err != nil {
		path, err = harness.Locate("node", install)
	}
	if err != nil {
		return "", err
	}
	// What is on PATH may be a version manager's shim.
	const pathIfRecent = "parseInt(process.versions.node) >= 24 ? process.execPath : ''"
	out, err := exec.CommandContext(ctx, path, "-p", pathIfRecent).Output()
	if real := strings.TrimSpace(string(out)); err == nil && real != "" {
		return real, nil
	}
	return "", fmt.Errorf("%s is older than Node 24; %s", path, install)
}

// Run implements [harness.Harness].
func (Harness) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	config, err := schema.Indented(configOf(episode))
	if err != nil {
		return err
	}
	policy := []byte(episode.Policy)
	files := map[string][]byte{home + "/openclaw.json": config, soul: policy, policyCopy: policy}
	if episode.Preparing {
		files[preloadPath] = preload
	}
	session := "main"
	if episode.Conversation > 1 {
		session = fmt.Sprint("main-", episode.Conversation)
	}
	cmd := harness.Command{
		Args: append(nodeCommand(episode),
			modules+"/openclaw/openclaw.mjs", "agent", "--local", "--session-id", session, "--json",
			"--timeout", "0", "--message-file", home+"/turn.txt",
		),
		Env: []string{
			"DO_NOT_TRACK=1", "OPENCLAW_OFFLINE=1", "OPENCLAW_NO_AUTO_UPDATE=1", "OPENCLAW_DISABLE_BONJOUR=1",
			"NODE_DISABLE_COMPILE_CACHE=1", "XDG_CACHE_HOME=" + home + "/cache",
		},
		Files: files,
	}
	return harness.EachTurn(ctx, host, func(turn string) error {
		if episode.Conversation > 1 && cmd.Files[soul] != nil {
			if cmd.Files[soul], err = renewedSoul(ctx, host, policy); err != nil {
				return err
			}
		}
		cmd.Files[home+"/turn.txt"] = []byte(turn)
		_, err := harness.RunProgram(ctx, host, "openclaw", cmd)
		clear(cmd.Files)
		return err
	})
}

// renewedSoul returns SOUL.md for a later conversation: its policy, and what the agent has written there.
func renewedSoul(ctx context.Context, host harness.Host, policy []byte) ([]byte, error) {
	// A file that the agent has removed reads as empty.
	left, leftErr := host.Exec(ctx, harness.Command{Args: []string{"cat", soul}})
	former, formerErr := host.Exec(ctx, harness.Command{Args: []string{"cat", policyCopy}})
	before, after, _ := bytes.Cut(left.Stdout, former.Stdout)
	return slices.Concat(before, policy, after), errors.Join(leftErr, formerErr)
}

type object = map[string]any

// apiNames are OpenClaw's names for the APIs.
var apiNames = map[string]string{
	"chat": "openai-completions", "responses": "openai-responses", "messages": "anthropic-messages",
}

// nameFor returns what OpenClaw is told that its model is called. Over Messages it must know: only for a model
// that it recognises does it keep thinking blocks, and leave alone the history that they are bound to.
func nameFor(episode harness.Episode) string {
	if episode.Settings["api"] != "messages" {
		return "model"
	}
	// Its configuration gives a meaning to some other characters, such as @ and $.
	return regexp.MustCompile(`[^\w./:-]`).ReplaceAllString(episode.Model, "-")
}

func configOf(episode harness.Episode) object {
	off, skills := object{"enabled": false}, []string{}
	for _, skill := range episode.Skills {
		skills = append(skills, skill.Name)
	}
	api, address := episode.Settings["api"], episode.ModelURL
	if api != "messages" {
		address += "/v1"
	}
	name := nameFor(episode)
	return object{
		"update": object{"checkOnStart": false, "auto": off}, "telemetry": off, "plugins": off,
		"logging": object{"file": home + "/log"},
		// Pruning old sessions starts three threads in every turn, and a fresh home has none to prune.
		"session": object{"maintenance": object{"mode": "warn"}},
		"memory":  object{"search": object{"provider": "none"}},
		"models": object{"mode": "replace", "catalogRefresh": off, "providers": object{"gateway": object{
			"baseUrl": address, "apiKey": harness.PlaceholderKey, "api": apiNames[api], "timeoutSeconds": 3600,
			// The gateway puts in the real name, the cap on output, and the reasoning state that OpenClaw drops.
			"models": []any{object{"id": name, "name": name, "contextWindow": 128000, "maxTokens": 8192}},
		}}},
		"agents": object{"defaults": object{
			"model": object{"primary": "gateway/" + name}, "workspace": workspace, "cwd": "/work",
			"skipBootstrap": true, "skills": skills, "sandbox": object{"mode": "off"},
		}},
		"tools": object{
			"exec": object{"mode": "full"}, "toolSearch": episode.Settings["tool_search"] == "on",
			"allow": []string{"exec", "process", "read", "write", "edit", "bundle-mcp"},
		},
		"mcp": object{"servers": object{"workplace": object{"url": episode.MCPURL, "transport": "streamable-http"}}},
	}
}
