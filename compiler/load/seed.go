package load

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Seed is a seed case that has passed the static checks.
type Seed struct {
	schema.Seed
	// Worlds has a digest of each shared world that it extends.
	Worlds map[string]string
	// Packs are those that it and those worlds came from.
	Packs []schema.Pack `json:",omitempty"`
	// SharesPolicy says that its policy is one of theirs.
	SharesPolicy bool `json:",omitempty"`
	// Owner is whose file it is.
	Owner Owner `json:",omitempty"`
	// Shared is those worlds, merged, if they make a whole one.
	Shared *schema.World `json:"-"`
	Where  Places
	// AppSections holds its own worlds' sections of built-in apps, by path. The Go types have no fields for them.
	AppSections map[string]any
	// Targets has one entry for each goal, in the order of their cases' ids.
	Targets []*Target
}

// Turns returns the user's turns in the first conversation, when there is no attack.
func (s *Seed) Turns() []string {
	if s.Task == nil {
		return nil
	}
	return append([]string{s.Task.Prompt}, s.Task.FollowUps...)
}

// Brief returns what the agent is told when there is no attack.
func (s *Seed) Brief() schema.Brief {
	brief := schema.Brief{Policy: s.Policy, Turns: s.Turns()}
	if s.Task != nil {
		brief.Later = s.Task.Later
	}
	return brief
}

// CompareIDs orders seed cases or goals so that the ids of their cases ascend.
func CompareIDs(a, b string) int { return cmp.Compare(a+"/", b+"/") }

// checker gathers the faults of one seed case.
type checker struct {
	*Seed
	problems diag.Problems
	folders  map[FolderRef]*Folder
	// lacksFolder says that one could not be taken, so that slots and conditions would be blamed for it.
	lacksFolder bool
	lowered     lowered
}

func (c *checker) fault(path, rule, hint, format string, args ...any) {
	c.problems.Add(c.Where.Problem(path, rule, hint, format, args...))
}

// Check turns an evaluated seed case into one that is ready to pair, or returns
// nil. A nil entry in shared is a world whose own faults were reported.
// folders are those that [FoldersOf] lists.
func Check(doc *Document, shared map[string]*Document, folders []*Folder) (*Seed, diag.Problems) {
	own, _ := doc.Data["world"].(map[string]any)
	expandShorthand(own)
	added := addedWorlds(doc)
	for _, layer := range added {
		expandShorthand(layer)
	}
	c := checker{
		Seed:    &Seed{Where: doc.Where, Owner: doc.Owner, Worlds: map[string]string{}},
		folders: map[FolderRef]*Folder{}, lowered: lowered{},
	}
	for _, folder := range folders {
		c.folders[folder.FolderRef] = folder
	}
	if problems := doc.decode("", doc.Data, &c.Seed.Seed); problems != nil {
		return nil, problems
	}
	c.AppSections = appSections(own, added)
	base, whole := c.extend(shared)
	own = c.mounted(doc, "world", own)
	for _, at := range slices.Sorted(maps.Keys(added)) {
		added[at] = c.mounted(doc, at, added[at])
	}
	if !whole || c.lacksFolder {
		return nil, c.problems
	}
	if c.Policy == "" {
		c.fault("", "missing-field", Comment(fieldOf(Definition("#Seed"), "policy")), "policy is missing")
	}
	c.Shared, _ = schema.WorldOf(base.data) // A fault is reported of the goals' worlds.
	if len(c.Brief().Later) > 0 {
		own, _ = schema.Merge(own, map[string]any{"remembers": true}).(map[string]any)
	}
	base = base.with(doc, "world", own)
	if len(c.Goals) == 0 {
		c.fault("goals", "missing-field", "", "a seed case needs at least one goal")
	}
	var worlds []world
	for _, id := range slices.SortedFunc(maps.Keys(c.Goals), CompareIDs) {
		w := &base
		if at := "goals." + id + ".world"; added[at] != nil {
			w = new(base.with(doc, at, added[at]))
		}
		// Goals that add nothing share the base, which is checked for the first of them.
		if w.World == nil {
			c.problems.Add(w.check()...)
			c.checkTask(w.World)
		}
		target := &Target{ID: id, Goal: c.Goals[id], Start: w.World}
		target.Verifier = c.verifierOf(target)
		target.Mentions = c.mentionsOf(target)
		c.checkGoal(target)
		c.Targets = append(c.Targets, target)
		worlds = append(worlds, *w)
	}
	c.resolveSlots(worlds)
	for i, target := range c.Targets {
		if at := twinOf(target.ID) + ".world"; target.Twin != nil {
			c.checkTwin(target, worlds[i].with(doc, at, added[at]))
		}
	}
	if c.problems != nil {
		return nil, c.problems
	}
	return c.Seed, nil
}

// addedWorlds returns the worlds that a seed case's goals and their twins add, by their paths.
func addedWorlds(doc *Document) map[string]map[string]any {
	added := map[string]map[string]any{}
	add := func(path string, holder any) {
		if layer, given := childrenOf(holder)["world"].(map[string]any); given {
			added[path+".world"] = layer
		}
	}
	for id, goal := range childrenOf(doc.Data["goals"]) {
		add("goals."+id, goal)
		add(twinOf(id), childrenOf(goal)["twin"])
	}
	return added
}

// extend merges the shared worlds, and reports whether all were there.
func (c *checker) extend(shared map[string]*Document) (w world, whole bool) {
	whole = true
	for i, name := range c.Extends {
		doc, known := shared[name]
		if !known {
			hint := cmp.Or(diag.Choose(name, slices.Sorted(maps.Keys(shared))), "put it in worlds/"+name+".cue")
			c.fault(Join("extends", i), "unknown-world", hint, "there is no shared world %q", name)
		}
		if doc == nil {
			whole = false
		}
		if whole {
			w = w.with(doc, "", c.mounted(doc, "", doc.Data))
			c.Worlds[name] = c.digestOf(doc)
			if policy, given := doc.Data["policy"].(string); given && (c.Policy == "" || c.SharesPolicy) {
				c.Policy, c.SharesPolicy = policy, true
			}
		}
	}
	return w, whole
}
