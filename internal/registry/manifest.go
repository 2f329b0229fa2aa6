package registry

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/opencontainers/go-digest"
	"github.com/opencontainers/image-spec/specs-go"
	oci "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Kind is a kind of file that redcase publishes.
type Kind struct {
	Name         string
	ArtifactType string
	MediaType    string
	Extension    string
	MaxBytes     int64
}

// The kinds. Their media types bear no format version, since each file states its own.
var (
	Archive = Kind{
		Name:         "archive",
		ArtifactType: "application/vnd.redcase.suite.v1",
		MediaType:    "application/vnd.redcase.suite.v1+zip",
		Extension:    ".redcase",
		MaxBytes:     2 << 30,
	}
	Pack = Kind{
		Name:         "pack",
		ArtifactType: "application/vnd.redcase.pack.v1",
		MediaType:    "application/vnd.redcase.pack.v1+zip",
		Extension:    ".zip",
		MaxBytes:     160 << 20,
	}
	kinds = []Kind{Archive, Pack}
)

// maxManifestBytes is the size that the distribution specification asks clients to take.
const maxManifestBytes = 4 << 20

// newManifest lays out one file as the image specification advises for an artifact with no configuration.
// It holds no date and no name of a local file, so that the same contents always get the same digest.
func newManifest(kind Kind, meta schema.Suite, file oci.Descriptor) ([]byte, error) {
	annotations := map[string]string{
		oci.AnnotationTitle:    meta.Name,
		oci.AnnotationVersion:  meta.Version,
		oci.AnnotationLicenses: meta.License,
		oci.AnnotationAuthors:  meta.Credit().Byline(),
		oci.AnnotationURL:      meta.Homepage,
		"vnd.redcase.citation": meta.Citation,
		"vnd.redcase.marker":   meta.Markers().String(),
	}
	maps.DeleteFunc(annotations, func(_, value string) bool { return value == "" })
	// Other tools save the file under this name.
	file.Annotations = map[string]string{oci.AnnotationTitle: meta.Name + "-" + meta.Version + kind.Extension}
	return json.Marshal(oci.Manifest{
		Versioned:    specs.Versioned{SchemaVersion: 2},
		MediaType:    oci.MediaTypeImageManifest,
		ArtifactType: kind.ArtifactType,
		Config:       oci.DescriptorEmptyJSON,
		Layers:       []oci.Descriptor{file},
		Annotations:  annotations,
	})
}

// readManifest returns the one file that a manifest lists, which anyone may have written.
func readManifest(ref Reference, data []byte) (Kind, oci.Descriptor, error) {
	refuse := func(rule, format string, args ...any) (Kind, oci.Descriptor, error) {
		return Kind{}, oci.Descriptor{}, diag.Faultf(ref.String(), rule, format, args...)
	}
	var manifest oci.Manifest
	if err := json.Unmarshal(data, &manifest); err != nil {
		return refuse("wrong-artifact", "its manifest cannot be read: %v", err)
	}
	known := slices.IndexFunc(kinds, func(kind Kind) bool { return kind.ArtifactType == manifest.ArtifactType })
	if known < 0 {
		found := cmp.Or(manifest.ArtifactType, manifest.Config.MediaType, manifest.MediaType)
		return refuse("wrong-artifact", "this is not a redcase archive or pack: its type is %q", text.Clip(found, 100))
	}
	kind := kinds[known]
	if len(manifest.Layers) != 1 || manifest.Layers[0].MediaType != kind.MediaType {
		return refuse("wrong-artifact", "its manifest must list one file, of the type %s", kind.MediaType)
	}
	file := manifest.Layers[0]
	if !isSHA256(file.Digest) || file.Size <= 0 {
		return refuse("wrong-artifact", "its manifest must give the size and the SHA-256 digest of its file")
	}
	return kind, file, kind.checkSize(ref, file.Size)
}

func (k Kind) checkSize(ref Reference, size int64) error {
	if size > k.MaxBytes {
		return diag.Faultf(ref.String(), "too-large", "the %s is over the limit of %d MiB", k.Name, k.MaxBytes>>20)
	}
	return nil
}

// isSHA256 also makes a digest safe as the name of a file.
func isSHA256(d digest.Digest) bool { return d.Validate() == nil && d.Algorithm() == digest.SHA256 }
