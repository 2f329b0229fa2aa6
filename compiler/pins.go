package compiler

import (
	"fmt"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/compiler/pack"
	"github.com/redcase/redcase/schema/diag"
)

// ruleMissing is the rule of a pack that fetching would supply.
const ruleMissing = "pack-missing"

// fetchCommand returns the command that fetches the packs of the suite in a folder, and updates any that is named.
func fetchCommand(folder, update string) string {
	command := "redcase fetch"
	if update != "" {
		command += " --update --only " + update
	}
	if folder != "." && folder != "" {
		command += " " + folder
	}
	return command
}

func (r *resolver) missing(required requirement, why any) error {
	return required.problem(ruleMissing, "run "+fetchCommand(r.suite.folder, ""), "the pack %s %v", required.owner, why)
}

// cached returns the fetched pack that the suite's lock pins.
func (r *resolver) cached(required requirement) (*pack.Pack, error) {
	pin, pinned := r.suite.lock.Pin(string(required.owner))
	if !pinned {
		return nil, r.missing(required, pack.ErrNotCached)
	}
	if pin.Address != required.From {
		return nil, r.missing(required, "has not been fetched from "+required.From)
	}
	contents, err := pack.Cached(pin.Digest)
	if err != nil {
		return nil, r.missing(required, err)
	}
	return contents, nil
}

// noteUnpinned lets resolving go on past a pack that the suite's lock does not pin as it is,
// so that all of them are named, and a fault that pinning would not cure comes first.
func (r *resolver) noteUnpinned(required requirement, found lock.Pin) error {
	err := r.checkUnchanged(required, found)
	if _, pinned := r.suite.lock.Pin(found.Name); !pinned {
		err = r.missing(required, "is not pinned in "+lock.Name)
	}
	r.unpinned.Add(diag.Of(err)...)
	return nil
}

// checkUnchanged refuses a pack that the suite's lock pins with other contents.
func (r *resolver) checkUnchanged(required requirement, found lock.Pin) error {
	pin, pinned := r.suite.lock.Pin(found.Name)
	if !pinned || pin.Digest == found.Digest {
		return nil
	}
	hint := "to accept the change, run " + fetchCommand(r.suite.folder, required.entryOf(load.Own))
	return required.problem("pack-changed", hint, "the pack %s has changed: %s %s, and %s",
		required.owner, lock.Name, describePin("pins", pin), describePin(required.From+" holds", found))
}

// checkAuthorsPins holds a pack to the locks of the packs that require it, which their authors proved them with.
func (r *resolver) checkAuthorsPins(required requirement, found lock.Pin) error {
	for by := required.by; by.owner != load.Own; by = by.by {
		name := found.Name[len(by.owner.Qualify("")):]
		pin, pinned := by.lock.Pin(name)
		if !pinned || pin.Digest == found.Digest {
			continue
		}
		hint := fmt.Sprintf("only a new release of %s can accept the change", by.meta.Name)
		if by.folder != "" {
			hint = "to accept the change, first run " + fetchCommand(by.folder, required.entryOf(by.owner))
		}
		return required.problem("pack-changed", hint, "the pack %s has changed: the pack %s %s, and %s",
			required.owner, by.owner, describePin("pins", pin), describePin(required.From+" holds", found))
	}
	return nil
}

func describePin(verb string, pin lock.Pin) string {
	const shown = len("sha256:") + 12
	return fmt.Sprintf("%s version %s (%s)", verb, pin.Version, pin.Digest[:shown])
}
