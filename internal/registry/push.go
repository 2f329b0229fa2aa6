package registry

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/opencontainers/go-digest"
	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote/auth"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// File is an archive or a pack that has been checked.
type File struct {
	Kind    Kind
	Meta    schema.Suite
	Content *io.SectionReader
}

// Pushed is where a file now is.
type Pushed struct {
	// Ref names it by the digest of its manifest.
	Ref Reference
	// Existed says that the tag named these contents already.
	Existed bool
}

// ParseTag is [Parse] for a place to push to.
func ParseTag(address string) (Reference, error) {
	ref, err := Parse(address)
	if err == nil && ref.Tag == "" {
		return ref, diag.Usagef("push to a tag, as oci://HOST/NAME:TAG; the digest follows from the contents")
	}
	return ref, err
}

// Push publishes a file under a tag, unless that names other contents. The tag is set last,
// so a push that fails publishes nothing.
func Push(ctx context.Context, ref Reference, file File) (*Pushed, error) {
	if err := file.Kind.checkSize(ref, file.Content.Size()); err != nil {
		return nil, err
	}
	sum, err := digest.FromReader(fromStart(file.Content))
	if err != nil {
		return nil, err
	}
	ctx, cancel := withTransferLimit(ctx)
	defer cancel()
	p := pusher{
		client: newClient(ref),
		file:   file,
		layer:  oci.Descriptor{MediaType: file.Kind.MediaType, Digest: sum, Size: file.Content.Size()},
	}
	defer p.close()
	// Some registries tell only those who may push that a name is free.
	ctx = auth.AppendRepositoryScope(ctx, p.repo.Reference, auth.ActionPull, auth.ActionPush)
	pushed, err := p.push(ctx)
	return pushed, p.explain(ctx, "push to", err)
}

func fromStart(r *io.SectionReader) io.Reader { return io.NewSectionReader(r, 0, r.Size()) }

type pusher struct {
	*client
	file  File
	layer oci.Descriptor
}

func (p pusher) push(ctx context.Context) (*Pushed, error) {
	if err := p.chooseScheme(ctx); err != nil {
		return nil, err
	}
	if _, err := p.tagged(ctx); err != nil {
		return nil, err
	}
	if err := p.upload(ctx, oci.DescriptorEmptyJSON, bytes.NewReader(oci.DescriptorEmptyJSON.Data)); err != nil {
		return nil, err
	}
	if err := p.upload(ctx, p.layer, fromStart(p.file.Content)); err != nil {
		return nil, err
	}
	// Registries cannot set a tag on condition that it is free, and an upload takes long: so look again.
	existing, err := p.tagged(ctx)
	if err != nil {
		return nil, err
	}
	if existing != "" {
		return &Pushed{Ref: p.ref.at(existing), Existed: true}, nil
	}
	return p.tag(ctx)
}

func (p pusher) tag(ctx context.Context) (*Pushed, error) {
	data, err := newManifest(p.file.Kind, p.file.Meta, p.layer)
	if err != nil {
		return nil, err
	}
	manifest := content.NewDescriptorFromBytes(oci.MediaTypeImageManifest, data)
	if err := p.repo.PushReference(ctx, manifest, bytes.NewReader(data), p.ref.Tag); err != nil {
		return nil, err
	}
	stored, err := p.tagged(ctx)
	if err != nil {
		return nil, err
	}
	if stored != manifest.Digest {
		return nil, errors.New("the registry took the manifest, but does not give it back under the tag")
	}
	return &Pushed{Ref: p.ref.at(stored)}, nil
}

// tagged returns the digest that the tag names, or "" if it is free. A tag that names other contents is a fault.
func (p pusher) tagged(ctx context.Context) (digest.Digest, error) {
	data, err := p.manifest(ctx)
	if errors.Is(err, errdef.ErrNotFound) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	found := digest.FromBytes(data)
	if _, layer, err := readManifest(p.ref, data); err == nil && content.Equal(layer, p.layer) {
		return found, nil
	}
	problem := diag.Faultf(p.ref.String(), "tag-taken", "this tag already names other contents, %s", found)
	problem.Hint = "what is published stays as it is; push to a new tag"
	return "", problem
}

// upload sends a blob that the registry lacks. The registry checks it against its digest.
func (p pusher) upload(ctx context.Context, blob oci.Descriptor, r io.Reader) error {
	exists, err := p.repo.Blobs().Exists(ctx, blob)
	if err != nil || exists {
		return err
	}
	return p.repo.Blobs().Push(ctx, blob, r)
}
