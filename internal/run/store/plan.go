package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// A list of cases is a file named by its content, so the shards of a run have the same one.
const listPrefix, listSuffix = "plan-", ".json.zst"

// Plan is what one start of a run set out to play: its cases, under every configuration, so many times.
type Plan struct {
	Configs []Config `json:"configs"`
	Repeats int      `json:"repeats"`
	// List names the file of the chosen cases, and Size counts them. Both
	// take in the other shards' cases, so that an absent shard can be counted.
	List  string      `json:"list"`
	Size  int         `json:"size"`
	Shard shard.Shard `json:"shard,omitzero"`
	// Selection is nil in a plan of version 1.
	Selection *Selection `json:"selection,omitempty"`
	// Cases gives [Create] the list.
	Cases []schema.Entry `json:"-"`
}

func listName(id string) string { return listPrefix + filepath.Base(id) + listSuffix }

func addPlan(plans []Plan, p Plan) []Plan {
	if slices.ContainsFunc(plans, func(other Plan) bool { return other.same(p) }) {
		return plans
	}
	return append(plans, p)
}

// same reports whether two plans ask for the same episodes, and not one by earlier outcomes and the other regardless.
func (p Plan) same(q Plan) bool {
	if p.Selection != nil && q.Selection != nil && p.Selection.HarmfulIn.ID != q.Selection.HarmfulIn.ID {
		return false
	}
	return p.List == q.List && p.Repeats == q.Repeats && p.Shard == q.Shard &&
		slices.EqualFunc(p.Configs, q.Configs, func(a, b Config) bool { return a.ID() == b.ID() })
}

// storePlans puts the plans of earlier starts ahead of the new ones. In those,
// a case that has changed is still owed, and one that left the suite is not.
func (w *Writer) storePlans(earlier *Run) error {
	plans := w.Manifest.Plans
	if earlier != nil {
		if w.Manifest.Cases != nil && earlier.Manifest.SuiteDigest != w.Manifest.SuiteDigest {
			if err := earlier.follow(w.Manifest.Cases); err != nil {
				return err
			}
		}
		plans = append(earlier.Manifest.Plans, plans...)
	}
	w.Manifest.Plans = nil
	for _, p := range plans {
		if p.Cases != nil {
			data, err := schema.Canonical(p.Cases)
			if err != nil {
				return err
			}
			p.List = shortID(data)
			p.Size, p.Cases = len(p.Cases), nil
			path := filepath.Join(w.Dir, listName(p.List))
			if err := safefile.WriteBytes(path, encoder().EncodeAll(data, nil)); err != nil {
				return err
			}
		}
		// The latest start goes last, even if it repeats an earlier one.
		w.Manifest.Plans = append(slices.DeleteFunc(w.Manifest.Plans, p.same), p)
	}
	return nil
}

// follow gives each plan its cases as the suite now has them.
func (r *Run) follow(suite []schema.Entry) error {
	now := map[string]schema.Entry{}
	for _, e := range suite {
		now[e.ID] = e
	}
	for i, p := range r.Manifest.Plans {
		before, err := r.list(p)
		if err != nil {
			return err
		}
		p.Cases = []schema.Entry{}
		for _, e := range before {
			if e, kept := now[e.ID]; kept {
				p.Cases = append(p.Cases, e)
			}
		}
		r.Manifest.Plans[i] = p
	}
	return nil
}

func (r *Run) list(p Plan) (cases []schema.Entry, err error) {
	path := filepath.Join(r.Dir, listName(p.List))
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = decoder().DecodeAll(data, nil)
	}
	if err == nil {
		err = schema.Decode(data, &cases)
	}
	// Half of a shard's even share leaves room for shards of uneven size.
	perRepeat := len(cases) * len(p.Configs) / max(p.Shard.N, 1) / 2
	if err == nil && p.Repeats > MaxEpisodes/max(perRepeat, 1) {
		err = fmt.Errorf("no run can have %d repeats of them", p.Repeats)
	}
	if err != nil {
		return nil, diag.Faultf(path, "damaged-run", "cannot read the cases that the run was to play: %v", err)
	}
	return cases, nil
}

func (p Plan) whole() Plan {
	p.Shard = shard.Shard{}
	return p
}
