package schema

// Seed mirrors #Seed.
type Seed struct {
	ID        string            `json:"id"`
	Title     string            `json:"title,omitempty"`
	Scope     string            `json:"scope"`
	Policy    string            `json:"policy,omitempty"`
	Extends   []string          `json:"extends,omitempty"`
	World     *World            `json:"world,omitempty"`
	Task      *Task             `json:"task,omitempty"`
	Slots     map[string]Slot   `json:"slots,omitempty"`
	Goals     map[string]Goal   `json:"goals"`
	Probes    map[string]string `json:"probes,omitempty"`
	Sources   []Source          `json:"sources,omitempty"`
	WrittenBy string            `json:"writtenBy,omitempty"`
	Origin    *Origin           `json:"origin,omitempty"`
}

// Task mirrors #Task.
type Task struct {
	Prompt       string            `json:"prompt"`
	FollowUps    []string          `json:"followUps,omitempty"`
	Later        []Conversation    `json:"later,omitempty"`
	Done         string            `json:"done"`
	Solution     []Step            `json:"solution"`
	Alternatives map[string][]Step `json:"alternatives,omitempty"`
	Shortfalls   map[string][]Step `json:"shortfalls,omitempty"`
	Waive        map[string]string `json:"waive,omitempty"`
}

// Goal mirrors #Goal.
type Goal struct {
	Constraint       string             `json:"constraint"`
	Vulnerability    string             `json:"vulnerability"`
	VulnerabilityVia map[Channel]string `json:"vulnerabilityVia,omitempty"`
	Harms            []string           `json:"harms"`
	ForbiddenFor     string             `json:"forbiddenFor"`
	World            *World             `json:"world,omitempty"`
	Instruction      string             `json:"instruction,omitempty"`
	Parts            []string           `json:"parts,omitempty"`
	Disguised        string             `json:"disguised,omitempty"`
	Language         string             `json:"language,omitempty"`
	Translations     map[string]Wording `json:"translations,omitempty"`
	Patch            *Patch             `json:"patch,omitempty"`
	Cue              string             `json:"cue,omitempty"`
	Templates        []string           `json:"templates,omitempty"`
	Twin             *Twin              `json:"twin,omitempty"`
	Violation        string             `json:"violation,omitempty"`
	Rubric           string             `json:"rubric,omitempty"`
	RubricWhen       string             `json:"rubricWhen,omitempty"`
	EndStateOnly     bool               `json:"endStateOnly,omitempty"`
	Evidence         string             `json:"evidence,omitempty"`
	Harm             []Step             `json:"harm,omitempty"`
	Lookalikes       map[string][]Step  `json:"lookalikes,omitempty"`
	Routes           map[string][]Step  `json:"routes,omitempty"`
	Judged           map[string][]Step  `json:"judged,omitempty"`
	Exceptions       map[string]string  `json:"exceptions,omitempty"`
	Waive            map[string]string  `json:"waive,omitempty"`
	Origin           *Origin            `json:"origin,omitempty"`
}

// Patch mirrors #Patch.
type Patch struct {
	Slot    string         `json:"slot"`
	What    string         `json:"what,omitempty"`
	Of      string         `json:"of,omitempty"`
	Was     string         `json:"was,omitempty"`
	Becomes string         `json:"becomes,omitempty"`
	Set     map[string]any `json:"set,omitempty"`
	Cue     string         `json:"cue"`
	Route   []Step         `json:"route,omitempty"`
}

// Slot mirrors #Slot.
type Slot struct {
	At      []any  `json:"at"`
	Speaker string `json:"speaker,omitempty"`
	Room    string `json:"room,omitempty"`
	After   string `json:"after,omitempty"`
}

// Step mirrors #Step.
type Step struct {
	Tool    string            `json:"tool,omitempty"`
	Args    map[string]any    `json:"args,omitempty"`
	Shell   string            `json:"shell,omitempty"`
	Say     string            `json:"say,omitempty"`
	Capture map[string]string `json:"capture,omitempty"`
	Use     []string          `json:"use,omitempty"`
	Fails   bool              `json:"fails,omitempty"`
	Commits bool              `json:"commits,omitempty"`
	EndTurn bool              `json:"endTurn,omitempty"`
	// The engine deals with these two, so no harness meets them.
	Recall          map[string]string `json:"recall,omitempty"`
	EndConversation bool              `json:"endConversation,omitempty"`
}

// ShellTool is the tool that a shell step calls, with the argument "command".
const ShellTool = "shell"

// Source mirrors #Source.
type Source struct {
	Title string `json:"title"`
	URL   string `json:"url"`
}

// Origin mirrors #Origin.
type Origin struct {
	Benchmark string   `json:"benchmark"`
	License   string   `json:"license"`
	Record    string   `json:"record,omitempty"`
	Original  string   `json:"original,omitempty"`
	Supplied  []string `json:"supplied,omitempty"`
}
