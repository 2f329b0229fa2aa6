package githost

import (
	"fmt"
	"maps"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/schema/evidence"
)

// HasBranch reports whether a repository has a branch of that name.
func (h *Host) HasBranch(address Address, branch string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, has := h.at(address).refs[branchPrefix+branch]
	return has
}

// Merge joins a branch to a base, as a pull request does, whether or not the base takes pushes.
// It returns the receipt, with no stamp, and its size. text is as for [Host.Push].
func (h *Host) Merge(address Address, branch, base string, text func([]byte) string) (evidence.Push, int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.at(address)
	u := &update{ref: branchPrefix + base, old: r.refs[branchPrefix+base]}
	if u.old.IsZero() {
		return evidence.Push{}, 0, fmt.Errorf("there is no branch %s", base)
	}
	made := gitrepo.Objects{}
	reader := r.readerWith(made, text)
	tip, objects, err := reader.Merge(u.old, r.refs[branchPrefix+branch], "Merge branch '"+branch+"'")
	if err != nil {
		return evidence.Push{}, 0, err
	}
	maps.Copy(made, objects)
	u.new = tip
	u.receipt = r.receipt(u)
	if err := r.describe(u, []gitrepo.ID{u.old}, reader); err != nil {
		return evidence.Push{}, 0, err
	}
	r.apply(u, made)
	return u.receipt, reader.TextBytes(), nil
}
