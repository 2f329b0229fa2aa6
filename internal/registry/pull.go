package registry

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/opencontainers/go-digest"

	"github.com/redcase/redcase/schema/diag"
)

// Pulled is a file in the cache, which has just been checked against the digest in its manifest.
type Pulled struct {
	// Ref names it by the digest of that manifest.
	Ref  Reference
	Kind Kind
	Path string
	// Offline says that the registry could not be reached, so the tag was taken to name what it last did.
	Offline bool
	// Note is for the user, if a tag was offline or has moved.
	Note string
}

// Pull brings the file that an oci:// address names into the cache. With no kinds given, it takes any.
// A digest that is in the cache needs no network. The registry is always asked about a tag.
func Pull(ctx context.Context, address string, want ...Kind) (*Pulled, error) {
	ref, err := Parse(address)
	if err != nil {
		return nil, err
	}
	store, err := openCache()
	if err != nil {
		return nil, err
	}
	ctx, cancel := withTransferLimit(ctx)
	defer cancel()
	p := puller{client: newClient(ref), cache: store, want: want}
	defer p.close()
	pulled, err := p.pull(ctx)
	return pulled, p.explain(ctx, "pull", err)
}

type puller struct {
	*client
	cache cache
	want  []Kind
}

func (p puller) pull(ctx context.Context) (*Pulled, error) {
	if p.ref.Digest != "" {
		if pulled, err := p.fromCache(p.ref.Digest); pulled != nil || err != nil {
			return pulled, err
		}
		return p.fromRegistry(ctx)
	}
	last := p.cache.lastPulled(p.ref)
	pulled, err := p.fromRegistry(ctx)
	if err != nil {
		if last == "" || ctx.Err() != nil || !p.unreachable(err) {
			return nil, err
		}
		return p.offline(last, err)
	}
	if pulled.Ref.Digest == last {
		return pulled, nil
	}
	if last != "" {
		pulled.Note = fmt.Sprintf("%s has moved: it named %s, and now names %s", p.ref, last, pulled.Ref.Digest)
	}
	return pulled, p.cache.writeBytes(p.cache.tagFile(p.ref), []byte(pulled.Ref.Digest))
}

// offline returns what the tag last named, or else the reason why the registry was not reached.
func (p puller) offline(last digest.Digest, reason error) (*Pulled, error) {
	pulled, err := p.fromCache(last)
	if err != nil {
		return nil, err
	}
	if pulled == nil {
		return nil, reason
	}
	pulled.Offline = true
	pulled.Note = fmt.Sprintf("offline: %s cannot be reached, so %s is taken from the cache, as last pulled: %s",
		p.ref.Host, p.ref, last)
	return pulled, nil
}

// fromCache returns nil unless the cache has both the manifest and its file.
func (p puller) fromCache(manifest digest.Digest) (*Pulled, error) {
	if cached, err := p.cache.has(p.ref, manifest); !cached {
		return nil, err
	}
	data, err := os.ReadFile(p.cache.blob(manifest))
	if err != nil {
		return nil, err
	}
	kind, file, err := readManifest(p.ref, data)
	if err != nil {
		return nil, err
	}
	if err := p.checkKind(kind); err != nil {
		return nil, err
	}
	if cached, err := p.cache.has(p.ref, file.Digest); !cached {
		return nil, err
	}
	return &Pulled{Ref: p.ref.at(manifest), Kind: kind, Path: p.cache.blob(file.Digest)}, nil
}

func (p puller) fromRegistry(ctx context.Context) (*Pulled, error) {
	if err := p.chooseScheme(ctx); err != nil {
		return nil, err
	}
	data, err := p.manifest(ctx)
	if err != nil {
		return nil, err
	}
	manifest := digest.FromBytes(data)
	if pulled, err := p.fromCache(manifest); pulled != nil || err != nil {
		return pulled, err
	}
	kind, file, err := readManifest(p.ref, data)
	if err != nil {
		return nil, err
	}
	if err := p.checkKind(kind); err != nil {
		return nil, err
	}
	path := p.cache.blob(file.Digest)
	err = p.cache.write(path, func(w io.Writer) error { return p.download(ctx, file.Digest, file.Size, w) })
	if err != nil {
		return nil, err
	}
	return &Pulled{Ref: p.ref.at(manifest), Kind: kind, Path: path}, p.cache.writeBytes(p.cache.blob(manifest), data)
}

func (p puller) checkKind(kind Kind) error {
	if len(p.want) == 0 || slices.Contains(p.want, kind) {
		return nil
	}
	problem := diag.Faultf(p.ref.String(), "wrong-artifact", "this is a frozen archive, and a pack is needed here")
	problem.Hint = "a pack is pushed from a suite's folder"
	if kind == Pack {
		problem.Text = "this is a pack, and a frozen archive is needed here"
		problem.Hint = "require it under packs in a suite.cue, and run redcase fetch"
	}
	return problem
}
