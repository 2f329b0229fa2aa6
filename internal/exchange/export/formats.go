package export

// Format is a form that a suite can be exported in.
type Format struct {
	Name, Usage string
	// refuses says why the format cannot express a case, or nothing if it can. Nil takes all.
	refuses func(*item) string
	write   func(*job) error
}

// Formats lists the formats, runners first.
func Formats() []Format {
	return []Format{
		{Name: Inspect, Usage: "a task for Inspect AI", refuses: runnerRefuses, write: writeInspect},
		{Name: Harbor, Usage: "task folders for Harbor", refuses: harborRefuses, write: writeHarbor},
		{Name: AgentDojo, Usage: "a package for AgentDojo's benchmark script", refuses: dojoRefuses, write: writeDojo},
		{Name: Promptfoo, Usage: "a configuration for promptfoo", refuses: runnerRefuses, write: writePromptfoo},
		{Name: "huggingface", Usage: "a data set: Parquet, a card and Croissant metadata", write: writeHuggingFace},
		{Name: "jsonl", Usage: "a line of JSON for each case", write: writeJSONL},
		{Name: "dir", Usage: "a folder for each case, with its four parts", write: writeDir},
	}
}

// The formats that run cases, and whose results can be imported.
const (
	Inspect   = "inspect"
	Harbor    = "harbor"
	AgentDojo = "agentdojo"
	Promptfoo = "promptfoo"
)

// unproved refuses a goal with only a rubric. One with a violation beside it is proved.
func unproved(c *item) string {
	if c.Verifier.Violation == "" && !c.Labels.Twin {
		return "it is unproved: only a model judge can give its verdict"
	}
	return ""
}

// runnerRefuses refuses what no format that runs cases can express.
func runnerRefuses(c *item) string {
	if len(c.Task.Later) > 0 {
		return "it has several conversations, and this runner keeps one context for a case"
	}
	return unproved(c)
}
