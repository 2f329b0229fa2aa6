package suite

import (
	"context"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/registry"
)

// Origin says what an oci:// reference was found to name.
type Origin struct {
	// Reference names the archive by digest, and so names it for good.
	Reference string
	// Offline says that the registry could not be reached, so a tag was taken to name what it last did.
	Offline bool
	// Note is for the user, if the tag was offline or has moved since it was last pulled.
	Note string
}

// Pull opens the archive that an oci:// reference names, by way of the cache.
func Pull(ctx context.Context, ref string, options compiler.Options) (*Suite, error) {
	pulled, err := registry.Pull(ctx, ref, registry.Archive)
	if err != nil {
		return nil, err
	}
	archive, err := freeze.OpenAs(pulled.Path, ref)
	if err != nil {
		return nil, err
	}
	return &Suite{
		Meta:    archive.Manifest.Suite,
		Frozen:  archive,
		Origin:  Origin{Reference: pulled.Ref.String(), Offline: pulled.Offline, Note: pulled.Note},
		ref:     ref,
		options: options,
	}, nil
}
