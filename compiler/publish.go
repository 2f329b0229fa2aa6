package compiler

import (
	"context"
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/pack"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Pack checks a pack's folder or file as others will get it, and returns its file's bytes and its suite.cue.
// Its sources must load, but nothing is proved.
func Pack(ctx context.Context, path string) ([]byte, schema.Suite, error) {
	if err := self.Check(); err != nil {
		return nil, schema.Suite{}, err
	}
	contents, err := pack.Open(path)
	if err != nil {
		return nil, schema.Suite{}, err
	}
	pool := newPool(ctx, Options{})
	defer pool.close()
	tree := load.Tree{FS: contents.FS, Dir: path}
	meta, where, err := readPackMeta(pool, tree)
	if err != nil {
		return nil, meta, err
	}
	// Nobody who requires the pack takes the built-in sources that it asks for.
	offered := meta
	offered.Builtin = schema.Builtin{}
	s := newSource(tree, offered, where, Options{})
	r := s.newResolver(pool)
	for _, name := range slices.Sorted(maps.Keys(meta.Packs)) {
		if err := (requirement{RequiredPack: meta.Packs[name], by: r.suite, name: name}).check(); err != nil {
			return nil, meta, err
		}
	}
	err = s.takeIn(r)
	unfetched := diag.Of(err) != nil && diag.Of(err)[0].Rule == ruleMissing
	if err != nil && !unfetched {
		return nil, meta, err
	}
	// Without the packs that it requires, seed cases could lack their worlds, and are left unchecked.
	if _, err := s.Inventory(ctx, func(SeedFile) {}); err != nil {
		return nil, meta, err
	}
	return contents.Marked(meta.Marker), meta, nil
}

// PackMeta checks the form of a pack's file, and returns its suite.cue. name is what messages call it.
func PackMeta(ctx context.Context, name string, data []byte) (schema.Suite, error) {
	if err := self.Check(); err != nil {
		return schema.Suite{}, err
	}
	contents, err := pack.Parse(name, data)
	if err != nil {
		return schema.Suite{}, err
	}
	pool := newPool(ctx, Options{})
	defer pool.close()
	meta, _, err := readPackMeta(pool, load.Tree{FS: contents.FS, Dir: name})
	return meta, err
}
