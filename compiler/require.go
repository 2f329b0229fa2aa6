package compiler

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/compiler/pack"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// requirer is the suite or a pack, as something that requires packs.
type requirer struct {
	*provider
	meta schema.Suite
	// folder is empty unless it is a folder of this machine, and only then may it name paths.
	folder string
	// contents is nil for the suite.
	contents *pack.Pack
	// lock is read only if it requires packs.
	lock *lock.Lock
	// by is what requires it.
	by *requirer
}

// requirement is one entry under packs in a suite.cue.
type requirement struct {
	schema.RequiredPack
	by *requirer
	// name is the entry's, and owner what the suite calls the pack.
	name  string
	owner load.Owner
}

func (r requirement) problem(rule, hint, format string, args ...any) diag.Problem {
	return r.by.where.Problem("packs."+r.name+".from", rule, hint, format, args...)
}

// entryOf returns the name, in the suite.cue of the suite or of a pack on the way, that leads to this pack.
func (r requirement) entryOf(owner load.Owner) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(string(r.owner), owner.Qualify("")), schema.PackSeparator)
	return name
}

// path returns where the pack is on this machine.
func (r requirement) path() string { return localPath(r.by.folder, r.From) }

// localPath returns the path that a suite.cue in a folder means, with either kind of slash.
func localPath(folder, from string) string {
	from = filepath.FromSlash(strings.ReplaceAll(from, `\`, "/"))
	if filepath.IsAbs(from) {
		return filepath.Clean(from)
	}
	return filepath.Join(folder, from)
}

// resolver finds the packs of a suite, and theirs.
type resolver struct {
	pool  *pool
	suite *requirer
	// obtain returns a pack that is in a registry.
	obtain func(requirement) (*pack.Pack, error)
	// accept says whether the suite may have a pack with these contents.
	accept func(requirement, lock.Pin) error

	// The fields below hold what has been found so far, each pack before those that it requires.
	packs []*requirer
	pins  []lock.Pin
	paths []string
	// unpinned has a fault for each pack that is not as the lock says.
	unpinned diag.Problems
	bytes    int
}

// newResolver returns one that takes only what the lock pins, and never touches the network.
func (s *Source) newResolver(pool *pool) *resolver {
	r := &resolver{pool: pool, suite: &requirer{provider: s.providers[0], meta: s.Meta, folder: s.Dir}}
	r.suite.meta.Packs = s.required
	r.obtain, r.accept = r.cached, r.noteUnpinned
	return r
}

// localPacks returns the paths of a suite's packs on this machine, pinned or not, as far as they can be found.
func localPacks(dir string) []string {
	pool := newPool(context.Background(), Options{})
	defer pool.close()
	s, err := openAlone(pool, dir, Options{})
	if err != nil {
		return nil
	}
	r := s.newResolver(pool)
	// Each entry is tried by itself, so that a fault in one, which compiling reports, hides no other.
	for name, required := range s.required {
		r.suite.meta.Packs = map[string]schema.RequiredPack{name: required}
		_ = r.resolve(r.suite)
		if len(r.paths) > MaxPacks {
			break
		}
	}
	slices.Sort(r.paths)
	return r.paths
}

// resolve takes in the packs that the suite or a pack requires. It stops at the first fault.
func (r *resolver) resolve(by *requirer) (err error) {
	if len(by.meta.Packs) == 0 {
		return nil
	}
	if by.lock, err = readLock(by.tree); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(by.meta.Packs)) {
		required := requirement{RequiredPack: by.meta.Packs[name], by: by, name: name}
		required.owner = load.Owner(by.owner.Qualify(name))
		found, err := r.take(required)
		if err != nil {
			return err
		}
		if err := r.resolve(found); err != nil {
			return err
		}
	}
	return nil
}

func readLock(tree load.Tree) (*lock.Lock, error) {
	file, err := readOptional(tree, lock.Name)
	if err != nil {
		return nil, err
	}
	return lock.Parse(file.Name, file.Data)
}

// take finds one pack, and holds it to the limits and to the locks.
func (r *resolver) take(required requirement) (*requirer, error) {
	if err := required.check(); err != nil {
		return nil, err
	}
	found := &requirer{by: required.by}
	found.provider = &provider{
		owner: required.owner, parent: required.by.provider, field: "packs." + required.name, wanted: required.RequiredPack,
	}
	if !required.InRegistry() {
		r.paths = append(r.paths, required.path())
		if info, err := os.Stat(required.path()); err == nil && info.IsDir() {
			found.folder = required.path()
		}
	}
	// A suite that names its own folder need not be fit to be a pack.
	if err := checkCycle(required, found); err != nil {
		return nil, err
	}
	if err := r.read(required, found); err != nil {
		return nil, err
	}
	r.bytes += len(found.contents.Bytes)
	pin := lock.Pin{Name: string(required.owner), Version: found.meta.Version, Digest: found.contents.Digest}
	if required.InRegistry() {
		pin.Address = required.From
	}
	err := cmp.Or(checkCycle(required, found), r.checkLimits(required), r.checkAuthorsPins(required, pin))
	if err != nil {
		return nil, err
	}
	if err := r.accept(required, pin); err != nil {
		return nil, err
	}
	r.packs, r.pins = append(r.packs, found), append(r.pins, pin)
	return found, nil
}

// check refuses what no pack may be called, and where none may come from.
func (r requirement) check() error {
	switch {
	case len(r.name) > MaxPackNameLen:
		return r.problem("too-large", "", "a pack's name can have %d characters, not %d", MaxPackNameLen, len(r.name))
	case strings.Contains(r.From, "://") && !regexp.MustCompile(`^oci://[!-~]+$`).MatchString(r.From):
		return r.problem(pack.RuleRefused, `write "oci://HOST/NAME:TAG", or a path`, "a pack cannot come from %q", r.From)
	case !r.InRegistry() && r.by.folder == "":
		return r.problem("pack-path", "push that pack to a registry, and require it by its oci:// address",
			"a pack that travels as a file cannot require %q, which is a path on the machine of whoever uses it", r.From)
	default:
		return nil
	}
}

// read fills in a pack's contents, and what its suite.cue says.
func (r *resolver) read(required requirement, found *requirer) (err error) {
	if required.InRegistry() {
		found.contents, err = r.obtain(required)
	} else {
		found.contents, err = pack.Open(required.path())
	}
	if refusal, ok := errors.AsType[diag.Problem](err); ok && refusal.Rule == pack.RuleRefused {
		return required.problem(refusal.Rule, refusal.Hint,
			"the pack %s, from %s: %s", required.owner, required.From, refusal.Text)
	}
	if err != nil {
		return err
	}
	found.tree = load.Tree{FS: found.contents.FS, Dir: cmp.Or(found.folder, "pack:"+string(required.owner))}
	found.templateTree = found.tree
	found.meta, found.where, err = readPackMeta(r.pool, found.tree)
	found.label, found.withdrawn = labelOf(found.meta), found.meta.Withdrawn
	if problems := diag.Of(err); problems != nil {
		return namingPacks([]*provider{found.provider}, problems).Err()
	}
	return err
}

func labelOf(meta schema.Suite) schema.Pack {
	return schema.Pack{Name: meta.Name, Version: meta.Version, License: meta.License}
}

// readPackMeta reads a suite.cue that must say what a pack's cases will carry.
func readPackMeta(pool *pool, tree load.Tree) (schema.Suite, load.Places, error) {
	meta, where, err := readMeta(pool, tree)
	if err == nil && !labelOf(meta).WellFormed() {
		err = where.Problem("license", pack.RuleRefused, `write its SPDX id, as in license: "CC-BY-4.0"`,
			"a pack must state its licence, which each case that draws on it will carry")
	}
	return meta, where, err
}
