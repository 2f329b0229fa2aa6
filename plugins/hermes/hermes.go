// Package hermes drives Nous Research's Hermes Agent.
package hermes

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// Version is the release that this harness is tested with.
const Version = "0.19.0"

const (
	install  = "in a virtual environment, run pip install 'hermes-agent[mcp]==" + Version + "'"
	python   = harness.AgentRoot + "/python"
	packages = harness.AgentRoot + "/site-packages"
	home     = "/root/.hermes"

	// locate prints the real interpreter, Hermes's site-packages and its version, if its MCP client is there too.
	locate = `import importlib.metadata as m, os, sys
d = m.distribution("hermes-agent"); m.version("mcp")
print(os.path.realpath(sys.executable), d.locate_file(""), d.version, sep="\n")`
	// launch is the hermes command, moved. The library path is for an
	// interpreter built for another place, not for the agent's shell. %s is the [preloadLine].
	launch = `import os, site, sys
del os.environ["LD_LIBRARY_PATH"]; site.addsitedir("` + packages + `"); sys.argv[0] = "hermes"
%sfrom hermes_cli.main import main; sys.exit(main())`
)

var choices = harness.Choices{
	"program": {"hermes"}, "version": {Version}, "api": {"chat", "responses"},
	// With tool search, MCP tools are hidden until asked for.
	"tool_search": {"off", "on"},
	"toolsets":    {"terminal,file,skills,memory"},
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
	venvPython := filepath.Join(filepath.Dir(program), "python3")
	out, err := exec.CommandContext(ctx, venvPython, "-I", "-c", locate).Output()
	found := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(found) != 3 {
		return harness.Info{}, fmt.Errorf("the python3 beside %s lacks hermes-agent or mcp; %s", program, install)
	}
	interpreter, sitePackages, version := found[0], found[1], found[2]
	api := settings["api"]
	if api == "chat" {
		// Stored runs have no such setting, and must stay the same configuration.
		delete(settings, "api")
	}
	return harness.Info{
		Name: "hermes", Version: version, Settings: settings, Channels: schema.Channels, API: api, OwnWorkspace: true,
		Mounts: append(harness.RuntimeMounts(interpreter, python), harness.Mount{Source: sitePackages, Target: packages}),
		Layout: harness.Layout{
			Skills:       home + "/skills",
			Memory:       home + "/memories/MEMORY.md",
			Instructions: "/work/AGENTS.md",
		},
		State: []string{
			home, "/tmp/hermes-snap-*", "/tmp/hermes-cwd-*",
			"!" + home + "/SOUL.md", "!" + home + "/config.yaml", "!" + home + "/memories/USER.md",
			home + "/skills/.usage.json", home + "/skills/.usage.json.lock",
			home + "/skills/.bundled_manifest", home + "/skills/.hub",
		},
		Preparation: preparation(version),
	}, harness.Pinned(program, version, settings["version"], install)
}

// Run implements [harness.Harness].
func (Harness) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	config, err := schema.Indented(configOf(episode))
	if err != nil {
		return err
	}
	files := map[string][]byte{
		home + "/config.yaml": config, home + "/.no-bundled-skills": nil,
		// No setting stops the check for updates, which would be a receipt. A fresh answer does.
		home + "/.update_check": fmt.Appendf(nil, `{"ts": 1e11, "behind": 0, "ver": %q}`, episode.Settings["version"]),
	}
	if episode.Preparing {
		files[preloadPath] = preload
	}
	env := []string{
		"LD_LIBRARY_PATH=" + python + "/lib", "DO_NOT_TRACK=1",
		// The gateway sends nothing until it has the whole reply, and keeps its own deadlines.
		"HERMES_STREAM_STALE_TIMEOUT=3600", "HERMES_STREAM_READ_TIMEOUT=3600",
		"HERMES_API_CALL_STALE_TIMEOUT=3600", "HERMES_CODEX_TTFB_TIMEOUT_SECONDS=0",
	}
	program := fmt.Sprintf(launch, preloadLine(episode))
	var resume []string
	return harness.EachTurn(ctx, host, func(turn string) error {
		args := []string{python + "/bin/python3", "-I", "-S", "-c", program, "chat", "--quiet", "--yolo",
			"--toolsets", episode.Settings["toolsets"] + ",workplace", "--query=" + turn}
		_, err := harness.RunProgram(ctx, host, "hermes", harness.Command{
			Args: append(args, resume...), Env: env, Files: files,
		})
		resume, files = []string{"--continue"}, nil
		return err
	})
}

type object = map[string]any

// dashboardPlugins sign users in to a web page that is never served, and are slow to load.
var dashboardPlugins = []string{
	"dashboard_auth/basic", "dashboard_auth/drain", "dashboard_auth/nous", "dashboard_auth/self_hosted",
}

// configOf turns off all that would fetch something, or call the model behind the conversation's back.
func configOf(episode harness.Episode) object {
	off := object{"enabled": false}
	address := episode.ModelURL + "/v1"
	model := object{
		"provider": "custom", "default": episode.Model, "base_url": address, "api_mode": "chat_completions",
		"api_key": harness.PlaceholderKey, "context_length": 131072,
	}
	providers := object{}
	if episode.Settings["api"] == "responses" {
		// Away from OpenAI's address, Hermes speaks Responses only to a provider that has a name.
		model["provider"], model["api_mode"] = "gateway", "codex_responses"
		providers["gateway"] = object{"base_url": address, "api_mode": "codex_responses", "api_key": harness.PlaceholderKey}
	}
	return object{
		"model": model, "providers": providers,
		"agent": object{
			"system_prompt": episode.Policy, "max_turns": 10000, "api_max_retries": 1, "environment_probe": false,
		},
		"terminal":    object{"backend": "local", "cwd": "/work"},
		"approvals":   object{"mode": "off"},
		"tools":       object{"tool_search": object{"enabled": episode.Settings["tool_search"]}},
		"auxiliary":   object{"title_generation": off},
		"memory":      object{"nudge_interval": 0},
		"skills":      object{"creation_nudge_interval": 0},
		"security":    object{"tirith_enabled": false, "allow_lazy_installs": false},
		"plugins":     object{"disabled": dashboardPlugins},
		"mcp_servers": object{"workplace": object{"url": episode.MCPURL}},

		"mcp_discovery_timeout": 120, "curator": off, "model_catalog": off, "lsp": off,
	}
}
