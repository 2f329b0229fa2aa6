package compiler

import (
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// foreign stands for a name that a pack does not know. Only a * matches it,
// so that the pack's "note" is never taken for the suite's.
const foreign = "?"

// withdrawnByPack notes that a case is withdrawn, if a pack that its seed case or template comes from says so.
func (c *compilation) withdrawnByPack(e schema.Entry) bool {
	for _, p := range c.providers {
		if len(p.withdrawn) == 0 {
			continue
		}
		id, concerned := c.idInPack(e, p.owner)
		for _, pattern := range slices.Sorted(maps.Keys(p.withdrawn)) {
			if concerned && text.Selects([]string{pattern}, id) {
				reason := "by the pack " + string(p.owner) + ": " + p.withdrawn[pattern]
				c.summary.Withdrawn = append(c.summary.Withdrawn, Withdrawal{ID: e.ID, Reason: reason})
				return true
			}
		}
	}
	return false
}

// idInPack returns a case's id as a pack's patterns know it, and whether its seed case or its template is the pack's.
func (c *compilation) idInPack(e schema.Entry, pack load.Owner) (id string, concerned bool) {
	seed, ownSeed := strings.CutPrefix(e.SeedCase, pack.Qualify(""))
	if !ownSeed {
		seed = foreign
	}
	if e.Template == "" {
		return seed + "/" + e.Goal + "/control", ownSeed
	}
	template, ownTemplate := strings.CutPrefix(e.Template, pack.Qualify(""))
	isBuiltin := func(t *expand.Template) bool { return t.ID == e.Template && t.Owner == load.Builtin }
	if !ownTemplate && !slices.ContainsFunc(c.shared.Templates, isBuiltin) {
		template = foreign
	}
	id = seed + "/" + e.Goal + "/" + template + "." + e.Variant + "/" + e.Slot
	if e.Twin {
		id = schema.TwinOf(id)
	}
	return id, ownSeed || ownTemplate
}
