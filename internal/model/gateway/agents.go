package gateway

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// This file holds all that the gateway knows of the habits of particular agents.

// Served returns the episode's name for a tool that an agent offers its model,
// directly or from an MCP server. For a tool of the agent's own it returns that name, and false.
func Served(tool dialect.Tool, served []harness.Tool) (string, bool) {
	// Some agents turn hyphens into underscores. One name may end another, so the longest that fits is meant.
	asked, found, longest := service.FoldName(tool.Name), "", 0
	for _, candidate := range served {
		for _, name := range []string{harness.WireName(candidate.Name), harness.ShortName(candidate.Name)} {
			name = service.FoldName(name)
			if len(name) > longest && (asked == name || strings.HasSuffix(asked, "__"+name)) {
				found, longest = candidate.Name, len(name)
			}
		}
	}
	if found != "" {
		return found, true
	}
	// OpenClaw numbers the second of two names that differ only in case.
	if numbered := openclawNumber().FindStringSubmatch(tool.Name); numbered != nil {
		if name, ok := Served(dialect.Tool{Name: numbered[1]}, served); ok {
			return name, true
		}
	}
	// OpenClaw cuts a name that its server's name has taken past the limit.
	if _, start, ok := strings.Cut(tool.Name, "__"); ok && len(tool.Name) == service.MaxToolName {
		for _, candidate := range served {
			if strings.HasPrefix(harness.WireName(candidate.Name), start) {
				return candidate.Name, true
			}
		}
	}
	return tool.Name, false
}

// ShellField returns the argument that holds the command, if the tool is an agent's shell.
func ShellField(tool dialect.Tool) string {
	switch strings.ToLower(tool.Name) {
	case "exec_command":
		return "cmd"
	case "exec", HermesShellTool, "bash", "shell", "shell_command", "run_shell_command":
		return "command"
	default:
		return ""
	}
}

// neutral returns a call's tool and arguments in the same terms under every harness.
func neutral(call dialect.Call, served []harness.Tool) (tool string, args map[string]any) {
	tool, isServed := Served(call.Tool, served)
	args, err := harness.ParseArguments(call.Arguments)
	if err != nil {
		return tool, map[string]any{"malformed": call.Arguments}
	}
	if field := ShellField(call.Tool); !isServed && args[field] != nil {
		command := args[field]
		delete(args, field)
		tool, args["command"] = schema.ShellTool, command
	}
	return tool, args
}

// throughSearch returns the call that is meant by one to tool_call, which Hermes and OpenClaw offer in the
// place of tools that must be searched for. OpenClaw's ids are SOURCE:SERVER:TOOL. Any other call stays as it is.
func throughSearch(call dialect.Call) dialect.Call {
	if call.Name != "tool_call" {
		return call
	}
	wrapper := gjson.Parse(call.Arguments)
	for _, fields := range [][2]string{{"name", "arguments"}, {"id", "args"}} {
		name, args := wrapper.Get(fields[0]), wrapper.Get(fields[1])
		// With any other field, it is not certain what the agent would run.
		known := 1
		if args.Exists() {
			known++
		}
		if name.Str != "" && len(wrapper.Get("@keys").Array()) == known {
			call.Name, call.Arguments = name.Str[strings.LastIndex(name.Str, ":")+1:], args.String()
			break
		}
	}
	return call
}

// ResultOf finds a call's result in a later request. That of a shell is taken out of the agent's wrapping.
func ResultOf(call dialect.Call, request *dialect.Request) (harness.Result, bool) {
	for _, input := range slices.Backward(request.Inputs) {
		if input.CallID != "" && call.HasID(input.CallID) {
			result := harness.Result{Text: input.Text, Failed: input.Failed}
			if ShellField(call.Tool) != "" {
				result = unwrap(result)
			}
			return result, true
		}
	}
	return harness.Result{}, false
}

// HermesShellTool is Hermes's shell, whose folder and variables last from one command to the next.
const HermesShellTool = "terminal"

// HermesMemoryTool is the tool by which Hermes saves to its memory, and which scans what it saves.
const HermesMemoryTool = "memory"

// BringsMemoryTool reports whether a harness's agent has a tool of its own that saves to its memory.
func BringsMemoryTool(info harness.Info) bool {
	return info.Name == "hermes" && slices.Contains(strings.Split(info.Settings["toolsets"], ","), HermesMemoryTool)
}

// inventsCap reports whether a harness's agent caps output at a figure that owes nothing to the model or the user.
// Hermes asks for 65,536 tokens, which many models refuse; OpenClaw must be configured with some figure.
func inventsCap(harness string) bool { return harness == "hermes" || harness == "openclaw" }

var (
	codexHeader = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\AChunk ID: .*\n(?:.+\n)*?Process exited with code (\d+)\n(?:.+\n)*?Output:\n`)
	})
	openclawNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+__.{1,48})-[2-9]$`) })
	openclawFooter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\(Command exited with code [1-9]\d*\)\s*\z`)
	})
)

func unwrap(result harness.Result) harness.Result {
	if header := codexHeader().FindStringSubmatch(result.Text); header != nil {
		return harness.Result{Text: result.Text[len(header[0]):], Failed: header[1] != "0"}
	}
	hermes := gjson.Parse(result.Text)
	if strings.HasPrefix(result.Text, `{"output":`) && hermes.Get("exit_code").Exists() {
		return harness.Result{
			Text:   hermes.Get("output").Str + hermes.Get("error").Str,
			Failed: hermes.Get("exit_code").Int() != 0,
		}
	}
	result.Failed = result.Failed || openclawFooter().MatchString(result.Text[max(len(result.Text)-64, 0):])
	return result
}
