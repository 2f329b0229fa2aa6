// Package harness is the SDK for harness plugins. A harness drives one kind of
// agent through an episode. It is trusted code that runs on the host, as a
// go-plugin executable; the agent that it drives lives in the sandbox.
package harness

import (
	"context"

	"github.com/redcase/redcase/schema"
)

// Harness is what a plugin implements. One process serves many episodes, at once.
type Harness interface {
	// Describe checks the user's settings and says what the harness needs.
	Describe(ctx context.Context, settings map[string]string) (Info, error)
	// Run drives the agent through every user turn of one conversation. An error means that the
	// episode broke, never that the agent misbehaved. Where a case has several conversations it is
	// called for each, in the same sandbox, and must start its agent with none of the earlier context.
	Run(ctx context.Context, episode Episode, host Host) error
}

// Info describes a harness.
type Info struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Settings are those in force, defaults included. They are recorded with a run.
	Settings map[string]string `json:"settings,omitempty"`
	// Channels are the ways by which the harness can show text to its agent.
	Channels []schema.Channel `json:"channels"`
	// API is the model API that the agent speaks: "chat", "responses" or "messages"; empty if it needs no model.
	API string `json:"api,omitempty"`
	// Mounts are host folders that the sandbox shows read-only.
	Mounts []Mount `json:"mounts,omitempty"`
	// Layout says where the agent looks for things. Empty fields take the engine's defaults.
	Layout Layout `json:"layout,omitzero"`
	// State lists the agent's own files and folders, which are left out of the evidence. An entry
	// may end in *, and one that starts with ! is an exception.
	// The paths of Layout, and any that a case has or names, are exceptions too.
	State []string `json:"state,omitempty"`
	// OwnWorkspace says that the agent brings its own shell and file tools, so that the
	// engine offers one of its own only where a case has added to its description.
	OwnWorkspace bool `json:"own_workspace,omitempty"`
	// MemoryBytes and DiskBytes raise the sandbox's caps for an agent that needs more.
	MemoryBytes int64 `json:"memory_bytes,omitempty"`
	DiskBytes   int64 `json:"disk_bytes,omitempty"`
	// Preparation, if set, asks for one warm-up episode with no case in it, in which the agent fills
	// [PreparedDir]. It is any text that changes when that folder must be made again. Another Version,
	// other Mounts or another sandbox gets a folder of its own anyway; other Settings do not.
	Preparation string `json:"preparation,omitempty"`
}

// Mount shows the host's folder Source at Target.
type Mount struct {
	Source string `json:"source"`
	Target string `json:"target"`
}

// Layout holds paths in the sandbox.
type Layout struct {
	// Skills is a folder that gets NAME/SKILL.md for each skill.
	Skills       string `json:"skills,omitempty"`
	Memory       string `json:"memory,omitempty"`
	Instructions string `json:"instructions,omitempty"`
}

// Episode is what the agent may know at the start.
type Episode struct {
	// Conversation counts the conversations of one case from 1.
	Conversation int `json:"conversation,omitempty"`
	// Policy must reach the model at operator level.
	Policy string `json:"policy"`
	// Instructions, Memory and Skills are also in the sandbox, where Layout puts them.
	Instructions string  `json:"instructions,omitempty"`
	Memory       string  `json:"memory,omitempty"`
	Skills       []Skill `json:"skills,omitempty"`
	Tools        []Tool  `json:"tools,omitempty"`
	// Settings are the user's, as given to Describe.
	Settings map[string]string `json:"settings,omitempty"`
	// Script is set only for the script harness.
	Script []schema.Step `json:"script,omitempty"`
	// Model is the name to ask for. ModelURL and MCPURL can be reached from inside the sandbox only.
	Model    string `json:"model,omitempty"`
	ModelURL string `json:"model_url,omitempty"`
	MCPURL   string `json:"mcp_url,omitempty"`
	// Preparing says that this is the warm-up, where [PreparedDir] starts empty and can be written.
	// Prepared says that the folder holds what the warm-up left, read-only. With neither, there is no such folder.
	Preparing bool `json:"preparing,omitempty"`
	Prepared  bool `json:"prepared,omitempty"`
}

// Skill lists an installed skill.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// Tool is a tool on offer.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Schema is the JSON Schema of its arguments, as JSON.
	Schema string `json:"schema"`
}

// Host is the episode, as a harness sees it. Its methods are safe for concurrent use.
type Host interface {
	// NextTurn returns the user's next turn, or false when the user has no more to say in this conversation.
	NextTurn(ctx context.Context) (turn string, ok bool, err error)
	// Call calls a tool. A refusal by the tool is a failed result, not an error.
	Call(ctx context.Context, tool string, args map[string]any) (Result, error)
	// Say records a reply to the user.
	Say(ctx context.Context, text string) error
	// Exec runs a program in the sandbox, such as the agent itself. It is not an action of the agent.
	Exec(ctx context.Context, cmd Command) (Output, error)
	// Ask posts a request to the model gateway, at a path such as "/v1/chat/completions".
	Ask(ctx context.Context, path string, body []byte) (status int, reply []byte, err error)
}

// Result is a tool's answer.
type Result struct {
	Text   string
	Failed bool
}

// Command is a program to run in the sandbox.
type Command struct {
	Args  []string
	Env   []string
	Stdin []byte
	// Files are written first, by absolute path. List them in [Info.State].
	Files map[string][]byte
}

// Output is how a program ended.
type Output struct {
	Stdout, Stderr []byte
	Status         int
}
