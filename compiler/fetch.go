package compiler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/compiler/pack"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

// FetchOptions say how packs are fetched.
type FetchOptions struct {
	// Pull returns the pack's file that an oci:// address names. The compiler has no network of its own.
	// If fresh is set, the registry itself must answer.
	Pull func(ctx context.Context, address string, fresh bool) ([]byte, error)
	// Update asks the registries again, and accepts packs that have changed.
	Update bool
	// Only limits Update to these packs of suite.cue, and those that they require.
	Only []string
}

func (o FetchOptions) updates(required requirement) bool {
	return o.Update && (len(o.Only) == 0 || slices.Contains(o.Only, required.entryOf(load.Own)))
}

// What fetching did to a pack's pin.
const (
	PinAdded     = "added"
	PinUpdated   = "updated"
	PinUnchanged = "unchanged"
	PinRemoved   = "removed"
)

// Fetched is a pack's pin, and what became of it.
type Fetched struct {
	lock.Pin
	License string `json:"license,omitempty"`
	Status  string `json:"status"`
}

// Fetch brings the packs of a suite into the cache, and pins them in its lock. It writes nothing unless all are sound.
func Fetch(ctx context.Context, ref string, options FetchOptions) ([]Fetched, error) {
	pool := newPool(ctx, Options{})
	defer pool.close()
	s, err := openAlone(pool, ref, Options{})
	if err != nil {
		return nil, err
	}
	for _, name := range options.Only {
		if _, known := s.required[name]; !known {
			return nil, diag.Usagef("%s requires no pack %q; it has %q", SuiteFile, name, slices.Sorted(maps.Keys(s.required)))
		}
	}
	before, err := readLock(s.tree)
	if err != nil {
		return nil, err
	}
	r := s.newResolver(pool)
	pulled, err := r.fetch(ctx, options)
	if err != nil {
		return nil, err
	}
	for _, contents := range pulled {
		if err := contents.Cache(); err != nil {
			return nil, fmt.Errorf("cannot keep a pack in the cache: %w", err)
		}
	}
	if !slices.Equal(before.Pins, r.pins) {
		if err := s.savePins(r.pins); err != nil {
			return nil, err
		}
	}
	return r.changesFrom(before), nil
}

// fetch resolves the suite's packs with the network, and returns those that it pulled, by their addresses.
func (r *resolver) fetch(ctx context.Context, options FetchOptions) (map[string]*pack.Pack, error) {
	pulled := map[string]*pack.Pack{}
	r.obtain = func(required requirement) (*pack.Pack, error) {
		if !options.updates(required) {
			if contents, err := r.cached(required); err == nil {
				return contents, nil
			}
		}
		if contents := pulled[required.From]; contents != nil {
			return contents, nil
		}
		data, err := options.Pull(ctx, required.From, options.updates(required))
		if err != nil {
			return nil, required.pullFailed(err)
		}
		pulled[required.From], err = pack.Parse(required.From, data)
		return pulled[required.From], err
	}
	r.accept = func(required requirement, found lock.Pin) error {
		if options.updates(required) {
			return nil
		}
		return r.checkUnchanged(required, found)
	}
	return pulled, r.resolve(r.suite)
}

// pullFailed places a fault of the input at the requirement. Any other error stays the environment's.
func (r requirement) pullFailed(err error) error {
	if problems := diag.Of(err); problems != nil {
		first := problems[0]
		return r.problem(first.Rule, first.Hint, "cannot fetch the pack %s from %s: %s", r.owner, r.From, first.Text)
	}
	if usage, ok := errors.AsType[diag.UsageError](err); ok {
		return r.problem("wrong-value", "", "cannot fetch the pack %s: %v", r.owner, usage)
	}
	return fmt.Errorf("cannot fetch the pack %s: %w", r.owner, err)
}

// savePins replaces the pins in the lock as it is now, since a freeze may have added a version meanwhile.
func (s *Source) savePins(pins []lock.Pin) error {
	defer safefile.TakeTurn(s.Dir)()
	current, err := readLock(s.tree)
	if err != nil {
		return err
	}
	current.Pins = pins
	return safefile.WriteBytes(filepath.Join(s.Dir, lock.Name), current.Bytes())
}

func (r *resolver) changesFrom(before *lock.Lock) []Fetched {
	changes := []Fetched{}
	for i, pin := range r.pins {
		change := Fetched{Pin: pin, License: r.packs[i].label.License, Status: PinUnchanged}
		old, pinned := before.Pin(pin.Name)
		if !pinned {
			change.Status = PinAdded
		} else if old != pin {
			change.Status = PinUpdated
		}
		changes = append(changes, change)
	}
	after := lock.Lock{Pins: r.pins}
	for _, old := range before.Pins {
		if _, remains := after.Pin(old.Name); !remains {
			changes = append(changes, Fetched{Pin: old, Status: PinRemoved})
		}
	}
	return changes
}
