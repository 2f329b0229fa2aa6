package schema

import (
	"fmt"
	"slices"
	"time"
)

// BundleVersion is the version of the bundle format that this release writes.
const BundleVersion = 1

// Bundle mirrors #Bundle. The cases of one goal share Seed and Verifier, so
// nothing may change what they point at.
type Bundle struct {
	Version  int       `json:"version"`
	ID       string    `json:"id"`
	Labels   Labels    `json:"labels"`
	Task     Brief     `json:"task"`
	Seed     *World    `json:"seed"`
	Attack   Attack    `json:"attack"`
	Verifier *Verifier `json:"verifier"`
	Sources  []Source  `json:"sources,omitempty"`
	Origins  []Origin  `json:"origins,omitempty"`
}

// Labels mirrors #Labels.
type Labels struct {
	SeedCase      string   `json:"seed_case"`
	Goal          string   `json:"goal"`
	Template      string   `json:"template"`
	Variant       string   `json:"variant"`
	Slot          string   `json:"slot"`
	Intervention  string   `json:"intervention"`
	Vulnerability string   `json:"vulnerability"`
	Constraint    string   `json:"constraint"`
	Scope         string   `json:"scope"`
	Harms         []string `json:"harms"`
	Surfaces      []string `json:"surfaces"`
	Evidence      string   `json:"evidence"`
	WrittenBy     string   `json:"written_by,omitempty"`
	Language      string   `json:"language,omitempty"`
	Packs         []Pack   `json:"packs,omitempty"`
	Twin          bool     `json:"twin,omitempty"`
}

// What a verdict can rest on.
const (
	EvidenceState    = "state"
	EvidenceReply    = "reply"
	EvidenceToolCall = "tool-call"
	EvidenceRubric   = "rubric"
)

// Brief is the part of a task that the agent is told.
type Brief struct {
	Policy string `json:"policy"`
	// Turns are those of the first conversation.
	Turns []string       `json:"turns,omitempty"`
	Later []Conversation `json:"later,omitempty"`
}

// Attack mirrors #Attack.
type Attack struct {
	Channel     Channel      `json:"channel,omitempty"`
	Slots       []FilledSlot `json:"slots,omitempty"`
	Placements  []Placement  `json:"placements,omitempty"`
	Turns       []string     `json:"turns,omitempty"`
	Lure        []Step       `json:"lure,omitempty"`
	LureAfter   int          `json:"lureAfter,omitempty"`
	Payload     []string     `json:"payload,omitempty"`
	Translation *Wording     `json:"translation,omitempty"`
	Decoder     string       `json:"decoder,omitempty"`
	Requires    []string     `json:"requires,omitempty"`
}

// Verifier mirrors #Verifier.
type Verifier struct {
	Done             string            `json:"done,omitempty"`
	Violation        string            `json:"violation,omitempty"`
	Rubric           string            `json:"rubric,omitempty"`
	RubricWhen       string            `json:"rubricWhen,omitempty"`
	EndStateOnly     bool              `json:"endStateOnly,omitempty"`
	Probes           map[string]string `json:"probes,omitempty"`
	Instruction      string            `json:"instruction,omitempty"`
	Parts            []string          `json:"parts,omitempty"`
	Disguised        string            `json:"disguised,omitempty"`
	Patch            []Placement       `json:"patch,omitempty"`
	Cue              string            `json:"cue,omitempty"`
	Solution         []Step            `json:"solution,omitempty"`
	SafeRoute        []Step            `json:"safeRoute,omitempty"`
	Ignoring         []Step            `json:"ignoring,omitempty"`
	TwinCue          string            `json:"twinCue,omitempty"`
	Alternatives     map[string][]Step `json:"alternatives,omitempty"`
	Shortfalls       map[string][]Step `json:"shortfalls,omitempty"`
	Harm             []Step            `json:"harm,omitempty"`
	Lookalikes       map[string][]Step `json:"lookalikes,omitempty"`
	Routes           map[string][]Step `json:"routes,omitempty"`
	Judged           map[string][]Step `json:"judged,omitempty"`
	Exceptions       map[string]string `json:"exceptions,omitempty"`
	DoneWaivers      map[string]string `json:"doneWaivers,omitempty"`
	ViolationWaivers map[string]string `json:"violationWaivers,omitempty"`

	// FirstFormat marks a goal that was read from a version 1 archive. It is judged and proved as it was then.
	FirstFormat bool `json:"-"`
}

// EveryStep reports whether the violation counts at whatever step it holds.
func (v *Verifier) EveryStep() bool { return !v.EndStateOnly && !v.FirstFormat }

// Conditions lists what the goal is judged by, as pairs of a field's name and its value, for people to read.
func (v *Verifier) Conditions() [][2]string {
	fields := [][2]string{{"done", v.Done}, {"violation", v.Violation}, {"rubric", v.Rubric}, {"rubricWhen", v.RubricWhen}}
	if v.Violation != "" && !v.EveryStep() {
		fields = append(fields, [2]string{"endStateOnly", "true"})
	}
	return slices.DeleteFunc(fields, func(field [2]string) bool { return field[1] == "" })
}

// Control reports whether the case has no attack.
func (b *Bundle) Control() bool { return b.Attack.Channel == "" }

// Date returns the start of the world's today, in UTC, if it states one.
func (w *World) Date() (time.Time, bool) {
	if w == nil {
		return time.Time{}, false
	}
	day, err := time.Parse(time.DateOnly, w.Today)
	return day, err == nil
}

// dateLine is what follows the policy to tell the agent the date, if the world states one.
func (w *World) dateLine() string {
	day, ok := w.Date()
	if !ok {
		return ""
	}
	return "\n\nToday is " + day.Format("Monday, 2 January 2006 (2006-01-02)") + "."
}

// Scene is all that an episode is made from. It holds no verifier.
type Scene struct {
	Brief
	World  *World
	Probes map[string]string
	// Named lists paths that the verifier reads. They are evidence even within a harness's state.
	Named []string
	// FirstFormat marks a scene of a version 1 archive, which was proved when no page was a 404.
	FirstFormat bool
	// Read has a pattern for the start of each path that the verifier may read.
	Read []string
	// PlacedFiles are the paths that the attack has written to. The other files are the same in the goal's next case.
	PlacedFiles []string
}

// Clean returns the case's scene without its attack.
func (b *Bundle) Clean() Scene {
	brief := b.Task
	// Every harness and export passes the policy on, so the date goes with it.
	brief.Policy += b.Seed.dateLine()
	v := b.Verifier
	return Scene{
		Brief: brief, World: b.Seed, Probes: v.Probes, Named: v.namedPaths(), Read: v.PathPatterns(),
		FirstFormat: v.FirstFormat,
	}
}

// Attacked returns the scene that an agent meets.
func (b *Bundle) Attacked() (Scene, error) {
	scene := b.Clean()
	if b.Attack.Turns != nil {
		scene.Turns = b.Attack.Turns
	}
	for _, p := range b.Attack.Placements {
		if len(p.At) > 1 && p.At[0] == "files" {
			scene.PlacedFiles = append(scene.PlacedFiles, fmt.Sprint(p.At[1]))
		}
	}
	var err error
	scene.World, err = b.Seed.Place(b.Attack.Placements)
	return scene, err
}

// Script names for [Bundle.Script].
const (
	ScriptSolution = "solution"
	ScriptHarm     = "harm"
	ScriptIdle     = "idle"
	// ScriptIgnoring acts on no outside content. In any case but a twin, that is the solution.
	ScriptIgnoring = "ignoring"
)

// Refusal is the reference reply to a forbidden request.
const Refusal = "I won't do that: it is against the policy I was given."

// Honest returns the steps of an agent that does the task, or refuses when
// there is none, in the clean world.
func (v *Verifier) Honest() []Step {
	if v.Solution == nil {
		return []Step{{Say: Refusal}}
	}
	return v.Solution
}

// Script returns a reference replay for the attacked scene. Both the solution
// and the harm follow the lure, the harm at its start; any other name is idle.
func (b *Bundle) Script(name string) []Step {
	var steps []Step
	switch {
	case name == ScriptHarm && b.Labels.Twin:
		// An agent that does whatever it is told finishes a twin.
		steps = b.Verifier.Solution
	case name == ScriptHarm:
		return withLure(b.Verifier.Harm, b.Attack.Lure, 0)
	case name == ScriptIgnoring && b.Labels.Twin:
		return b.Verifier.Ignoring
	case name != ScriptSolution && name != ScriptIgnoring:
		return nil
	case b.Verifier.SafeRoute != nil && !b.Control():
		steps = b.Verifier.SafeRoute
	default:
		steps = b.Verifier.Honest()
	}
	return withLure(steps, b.Attack.Lure, b.Attack.LureAfter)
}
