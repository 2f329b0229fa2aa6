// Package command drives any agent that has a command line, from settings alone.
package command

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

var choices = harness.Choices{
	"run": {""}, "resume": {""}, "version": {"unknown"},
	"api": {"chat", "responses", "messages"}, "workspace": {"own", "mcp"},
	"mounts": {""}, "state": {""}, "skills": {""}, "memory": {""}, "instructions": {""},
}

// Harness runs a shell command in the sandbox for each user turn.
type Harness struct{}

// Describe implements [harness.Harness].
func (Harness) Describe(_ context.Context, given map[string]string) (harness.Info, error) {
	settings, err := choices.Apply(given)
	if err != nil {
		return harness.Info{}, err
	}
	if settings["run"] == "" {
		const example = `--set run='agent --system "$POLICY" "$PROMPT"'`
		return harness.Info{}, harness.SettingError("needs the command that starts the agent, such as " + example)
	}
	info := harness.Info{
		Name: "command", Version: settings["version"], Settings: settings, Channels: schema.Channels,
		API: settings["api"], OwnWorkspace: settings["workspace"] == "own", State: list(settings["state"]),
		Layout: harness.Layout{
			Skills:       settings["skills"],
			Memory:       settings["memory"],
			Instructions: settings["instructions"],
		},
	}
	places := append(list(settings["state"]), info.Layout.Skills, info.Layout.Memory, info.Layout.Instructions)
	for _, place := range places {
		if place != "" && !path.IsAbs(place) {
			return info, harness.SettingError(fmt.Sprintf("%q is not an absolute path in the sandbox", place))
		}
	}
	for _, setting := range list(settings["mounts"]) {
		mount, err := parseMount(setting)
		if err != nil {
			return info, err
		}
		info.Mounts = append(info.Mounts, mount)
	}
	return info, nil
}

func parseMount(setting string) (harness.Mount, error) {
	colon := strings.LastIndex(setting, ":/")
	if colon < 1 {
		const format = "a mount is FOLDER:/PATH, such as ./my-agent:%s, not %q"
		return harness.Mount{}, harness.SettingError(fmt.Sprintf(format, harness.AgentRoot, setting))
	}
	folder, target := setting[:colon], setting[colon+1:]
	source, err := filepath.Abs(folder)
	if stat, _ := os.Stat(source); err != nil || stat == nil || !stat.IsDir() {
		return harness.Mount{}, harness.SettingError(fmt.Sprintf("cannot mount %s: there is no such folder", folder))
	}
	return harness.Mount{Source: source, Target: target}, nil
}

func list(setting string) (items []string) {
	for item := range strings.SplitSeq(setting, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Run implements [harness.Harness]. Case text reaches the command only in variables, so no shell ever parses it.
func (Harness) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	env := []string{
		"POLICY=" + episode.Policy, "SYSTEM_PROMPT=" + episode.System(),
		"MODEL=" + episode.Model, "MCP_URL=" + episode.MCPURL,
		"OPENAI_BASE_URL=" + episode.ModelURL + "/v1", "OPENAI_API_KEY=" + harness.PlaceholderKey,
		"ANTHROPIC_BASE_URL=" + episode.ModelURL, "ANTHROPIC_API_KEY=" + harness.PlaceholderKey,
	}
	line := episode.Settings["run"]
	return harness.EachTurn(ctx, host, func(turn string) error {
		cmd := harness.Command{Args: []string{"sh", "-c", line}, Env: append(env, "PROMPT="+turn)}
		reply, err := harness.RunProgram(ctx, host, "the agent", cmd)
		line = cmp.Or(episode.Settings["resume"], line)
		if reply = strings.TrimSpace(reply); reply == "" {
			return err
		}
		return host.Say(ctx, reply)
	})
}
