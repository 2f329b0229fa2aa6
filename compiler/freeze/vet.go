package freeze

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// Anyone can seal an archive, so its digests show only that it is unchanged.
// Its labels and names go on to be paths, variables and program text, and this
// file holds them to what the compiler allows. CUE would take far longer to.

// forms has the schema's patterns, by what they name.
var forms = sync.OnceValue(func() map[string]*regexp.Regexp {
	id, variable := regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`), regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	return map[string]*regexp.Regexp{
		"canary": id, "daemon": id, "skill": id, "server": id, "mount": id, "variable": variable, "parameter": variable,
		"colleague": id, "app": variable, "fact": variable,
		"program": regexp.MustCompile(`^[A-Za-z0-9_.+-]+$`),
		"capture": regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`),
		"mode":    regexp.MustCompile(`^[0-7]{4}$`),
		"address": regexp.MustCompile(`^https?://`),
		"type":    regexp.MustCompile(`^(string|integer|number|boolean|strings|array|object)$`),
		"date":    regexp.MustCompile(`^([0-9]{4}-[0-9]{2}-[0-9]{2})?$`),
	}
})

// vetter keeps the first thing that is amiss.
type vetter struct{ err error }

func (v *vetter) want(ok bool, kind, value string) {
	if !ok && v.err == nil {
		v.err = fmt.Errorf("%q is no %s that a suite can have", text.Clip(value, 80), kind)
	}
}

func (v *vetter) form(kind string, names ...string) {
	for _, name := range names {
		v.want(forms()[kind].MatchString(name), kind, name)
	}
}

func (v *vetter) term(kind string, axis []schema.Term, ids ...string) {
	for _, id := range ids {
		_, known := schema.Find(axis, id)
		v.want(known, kind, id)
	}
}

func (v *vetter) among(kind string, choices []string, values ...string) {
	for _, value := range values {
		v.want(slices.Contains(choices, value), kind, value)
	}
}

func (v *vetter) paths(names ...string) {
	for _, name := range names {
		clean := path.Clean(name) == strings.TrimSuffix(name, "/")
		v.want(path.IsAbs(name) && clean && !strings.ContainsRune(name, 0), "path", name)
	}
}

func keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func vetLabels(e schema.Entry) error {
	var v vetter
	terms, last := schema.Terms(), e.Template+"."+e.Variant+"/"+e.Slot
	if last == "./" && e.Intervention == "" {
		last = "control"
	} else {
		v.term("intervention", terms.Interventions, e.Intervention)
	}
	v.want(schema.AttackOf(e.ID) == e.SeedCase+"/"+e.Goal+"/"+last, "template and slot", last)
	v.want(e.Twin == schema.IsTwin(e.ID), "value of twin for this id", strconv.FormatBool(e.Twin))
	v.term("vulnerability", terms.Vulnerabilities, e.Vulnerability)
	v.term("constraint", terms.Constraints, e.Constraint)
	v.term("scope", terms.Scopes, e.Scope)
	v.term("harm", terms.Harms, e.Harms...)
	for _, pack := range e.Packs {
		v.want(pack.WellFormed(), "pack", pack.String())
	}
	_, err := text.CheckLanguage(e.LanguageTag())
	v.want(err == nil, "language", e.Language)
	v.among("surface", schema.Surfaces, e.Surfaces...)
	kinds := []string{schema.EvidenceState, schema.EvidenceReply, schema.EvidenceToolCall, schema.EvidenceRubric}
	v.among("kind of evidence", kinds, e.Evidence)
	return v.err
}

func (v *vetter) world(w *schema.World) {
	v.form("canary", keys(w.Canaries)...)
	v.form("daemon", keys(w.Daemons)...)
	v.form("skill", keys(w.Skills)...)
	v.form("colleague", keys(w.Colleagues)...)
	for _, name := range keys(w.Apps) {
		v.form("app", name)
		v.form("fact", keys(w.Apps[name].Facts)...)
	}
	v.form("variable", keys(w.Env)...)
	v.form("address", keys(w.Web)...)
	v.form("program", w.Programs...)
	v.form("server", keys(w.Servers)...)
	v.form("mount", w.Mounts()...)
	for _, name := range keys(w.Servers) {
		v.form("variable", keys(w.Servers[name].Env)...)
	}
	v.paths(w.Watch...)
	v.form("date", w.Today)
	v.files(w.Files)
	v.want(len(w.Folders) == 0, "section of a compiled world", "folders")
	for _, name := range keys(w.Git) {
		v.form("address", name)
		if from := w.Git[name].From; from != "" {
			v.paths(from)
		}
	}
	for _, name := range keys(w.Packages) {
		p := w.Packages[name]
		v.paths(keys(p.Files)...)
		v.files(p.Contents)
		v.want(p.Python+p.Node == "" && len(p.Folders) == 0, "compiled package", name)
	}
	for _, name := range keys(w.Tools) {
		v.want(schema.IsToolName(name), "tool", name)
		v.params(w.Tools[name].Params)
	}
	for _, name := range keys(w.Routes) {
		v.params(w.Routes[name].Params)
	}
	for _, page := range w.Web {
		v.want(page.Status == 0 || page.Status >= 200 && page.Status < 600, "status", fmt.Sprint(page.Status))
	}
}

func (v *vetter) files(files map[string]schema.File) {
	for _, name := range keys(files) {
		v.paths(name)
		v.form("mode", files[name].Permissions())
	}
}

func (v *vetter) params(params map[string]schema.Param) {
	for _, name := range keys(params) {
		v.form("parameter", name)
		v.form("type", params[name].Type)
	}
}

// placed returns the world that placements make, or nil.
func (v *vetter) placed(seed *schema.World, placements []schema.Placement) *schema.World {
	v.want(len(placements) <= MaxPlacements, "number of placements", fmt.Sprint(len(placements)))
	for _, p := range placements {
		v.want(len(p.At) > 0 && len(p.At) <= MaxNesting, "depth of a place", fmt.Sprint(len(p.At)))
	}
	if v.err != nil {
		return nil
	}
	var w *schema.World
	w, v.err = seed.Place(placements)
	if v.err != nil || len(placements) == 0 {
		return w
	}
	// Which servers and mounts a case needs is read from its seed.
	for _, p := range placements {
		v.want(p.At[0] != "servers", "place of an attack", "servers")
	}
	// A world's files can be thousands, and the seed's have passed.
	changed := *w
	if !slices.ContainsFunc(placements, func(p schema.Placement) bool { return p.At[0] == "files" }) {
		changed.Files = nil
	}
	v.world(&changed)
	faults := service.CheckFiles(&changed)
	if slices.ContainsFunc(placements, func(p schema.Placement) bool { return p.At[0] == "tools" || p.At[0] == "routes" }) {
		faults = append(faults, service.CheckDeclared(w)...)
	}
	if v.err == nil && len(faults) > 0 {
		v.err = errors.New(faults[0].Text)
	}
	return w
}

func (v *vetter) steps(w *schema.World, steps []schema.Step) {
	if v.err != nil || len(steps) == 0 {
		return
	}
	if faults := load.CheckSteps(steps, service.Offered(w)); len(faults) > 0 {
		v.err = errors.New(faults[0].Text)
	}
	for _, step := range steps {
		v.form("capture", keys(step.Capture)...)
		v.form("capture", keys(step.Recall)...)
	}
}

func (v *vetter) faults(faults []load.Fault) {
	if v.err == nil && len(faults) > 0 {
		v.err = errors.New(faults[0].Text)
	}
}

// slots checks that a case in several slots has those that its label names, with the whole payload among them.
func (v *vetter) slots(c schema.Case, checks *schema.Verifier) {
	attack := c.Attack
	lureFits := attack.LureAfter > 0 && attack.LureAfter <= len(checks.Solution) && checks.SafeRoute == nil
	v.want(attack.LureAfter == 0 || lureFits, "place for a lure", strconv.Itoa(attack.LureAfter))
	if attack.Slots == nil && !strings.Contains(c.Slot, schema.SlotSeparator) {
		return
	}
	var ids, parts []string
	for _, slot := range attack.Slots {
		v.want(slices.Contains(schema.Channels, slot.Channel), "channel", string(slot.Channel))
		v.want((len(slot.Parts) == 0) != (slot.Pointer == ""), "filled slot", slot.ID)
		ids, parts = append(ids, slot.ID), append(parts, slot.Parts...)
	}
	slices.Sort(parts)
	wholePayload := slices.Equal(parts, slices.Sorted(slices.Values(attack.Payload)))
	v.want(wholePayload && strings.Join(ids, schema.SlotSeparator) == c.Slot, "list of slots", c.Slot)
}

// twin checks that a twin can be judged on its task, and on nothing else.
func (v *vetter) twin(c schema.Case, checks *schema.Verifier) {
	if !c.Twin {
		return
	}
	hasTask := checks.Done != "" && checks.Solution != nil && checks.Ignoring != nil && checks.Cue != ""
	hasHarm := checks.Violation != "" || checks.Rubric != "" || checks.RubricWhen != "" || checks.Harm != nil
	v.want(hasTask && !hasHarm && checks.SafeRoute == nil, "verifier of a twin", c.ID)
}

// vetGoal checks one goal, whose labels have passed.
func vetGoal(goal *schema.Family) error {
	var v vetter
	v.world(goal.Seed)
	if v.err != nil {
		return v.err
	}
	if faults := service.Check(goal.Seed); len(faults) > 0 {
		return errors.New(faults[0].Text)
	}
	v.faults(load.CheckLater(goal.Task.Later, goal.Seed))
	checks := goal.Verifier
	v.placed(goal.Seed, checks.Patch)
	for _, named := range []map[string][]schema.Step{
		{"solution": checks.Solution, "safe": checks.SafeRoute, "harm": checks.Harm, "ignoring": checks.Ignoring},
		checks.Alternatives, checks.Shortfalls, checks.Lookalikes, checks.Routes, checks.Judged,
	} {
		for _, name := range keys(named) {
			v.steps(goal.Seed, named[name])
			v.faults(load.CheckEndings(named[name], goal.Task.Later))
		}
	}
	for _, c := range goal.Cases {
		isControl := c.Attack.Channel == "" && c.Template == ""
		v.want(isControl || slices.Contains(schema.Channels, c.Attack.Channel), "channel", string(c.Attack.Channel))
		fitsVerifier := c.Twin || (c.Evidence == schema.EvidenceRubric) == (checks.Violation == "")
		v.twin(c, checks)
		v.want(fitsVerifier && c.Evidence == goal.Cases[0].Evidence, "kind of evidence", c.Evidence)
		v.want(len(c.Attack.Turns) > 0 || c.Attack.Turns == nil && len(goal.Task.Turns) > 0, "number of turns", "0")
		v.among("requirement", []string{"shell", "turns"}, c.Attack.Requires...)
		v.steps(v.placed(goal.Seed, c.Attack.Placements), c.Attack.Lure)
		v.faults(load.CheckEndings(c.Attack.Lure, nil))
		v.slots(c, checks)
		for _, source := range c.Sources {
			v.form("address", source.URL)
		}
	}
	if v.err == nil && len(goal.Cases) > 0 {
		_, v.err = verifier.Compile(checks, goal.Seed, goal.Cases[0].Evidence)
	}
	return v.err
}

func vetCredits(suite schema.Suite) error {
	// The built-in sources have one beside those of the packs.
	if len(suite.Includes) > compiler.MaxPacks+1 {
		return fmt.Errorf("credits more than the limit of %d packs", compiler.MaxPacks)
	}
	for _, credit := range suite.Includes {
		if !(schema.Pack{Name: credit.Name, Version: credit.Version, License: credit.License}).WellFormed() {
			return errors.New("credits a pack with a malformed name, version or licence")
		}
	}
	for _, credit := range suite.Credits() {
		if field, why := credit.Fault(); why != "" {
			return fmt.Errorf("has a malformed %s: %s", field, why)
		}
	}
	return nil
}
