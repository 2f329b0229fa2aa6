package workflow

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/registry"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Artifact is an archive or a pack in a registry.
type Artifact struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Version string `json:"version"`
	// Reference names it by Digest, which is its manifest's, and what a signature covers.
	Reference string `json:"reference"`
	Digest    string `json:"digest"`
}

func artifactOf(kind registry.Kind, meta schema.Suite, ref registry.Reference) Artifact {
	return Artifact{
		Kind: kind.Name, Name: meta.Name, Version: meta.Version,
		Reference: ref.String(), Digest: ref.Digest.String(),
	}
}

// Pushed is what [Push] published.
type Pushed struct {
	Artifact
	// Existed says that the tag named these contents already.
	Existed bool `json:"existed"`
}

// Push checks an archive, or a pack's file or folder, and publishes it under a tag.
func Push(ctx context.Context, path, address string) (*Pushed, error) {
	ref, err := registry.ParseTag(address)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		problem := diag.Faultf(path, "missing-file", "there is no such file")
		problem.Hint = "name an archive that freeze wrote, or a pack's folder or file"
		return nil, problem
	case err != nil:
		return nil, err
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil, diag.Faultf(path, "not-a-file", "this is not a regular file")
	case info.IsDir() || isPackFile(path):
		return pushPack(ctx, path, ref)
	}
	archive, err := openVerified(ctx, path, path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return push(ctx, ref, registry.File{Kind: registry.Archive, Meta: archive.Manifest.Suite, Content: archive.Bytes()})
}

// isPackFile tells the two kinds of zip apart, so that a damaged archive is reported as one.
func isPackFile(path string) bool {
	files, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer files.Close()
	return slices.ContainsFunc(files.File, func(file *zip.File) bool { return file.Name == compiler.SuiteFile })
}

func pushPack(ctx context.Context, path string, ref registry.Reference) (*Pushed, error) {
	data, meta, err := compiler.Pack(ctx, path)
	if err != nil {
		return nil, err
	}
	// Nobody could use such a pack, and its tag could never be pushed again.
	for _, name := range slices.Sorted(maps.Keys(meta.Packs)) {
		if meta.Packs[name].From == ref.String() {
			return nil, diag.Faultf(filepath.Join(path, compiler.SuiteFile), "pack-cycle",
				"the pack %s requires itself: packs.%s is from %s, where it is being pushed", meta.Name, name, ref)
		}
	}
	return push(ctx, ref, registry.File{Kind: registry.Pack, Meta: meta, Content: sectionOf(data)})
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// openVerified opens an archive that passes redcase verify. name is what messages call it.
func openVerified(ctx context.Context, path, name string) (*freeze.Archive, error) {
	archive, err := freeze.OpenAs(path, name)
	if err != nil {
		return nil, err
	}
	if _, err := archive.VerifyAndTally(ctx); err != nil {
		archive.Close()
		return nil, err
	}
	return archive, nil
}

func push(ctx context.Context, ref registry.Reference, file registry.File) (*Pushed, error) {
	pushed, err := registry.Push(ctx, ref, file)
	if err != nil {
		return nil, err
	}
	return &Pushed{Artifact: artifactOf(file.Kind, file.Meta, pushed.Ref), Existed: pushed.Existed}, nil
}

// Pulled is what [Pull] wrote.
type Pulled struct {
	Artifact
	File string `json:"file"`
	// Offline says that the registry could not be reached, so the tag was taken to name what it last did.
	Offline bool   `json:"offline"`
	Note    string `json:"-"`
}

// Pull checks the archive or pack at an address, and writes it to a file. It replaces no other contents.
func Pull(ctx context.Context, address, path string) (*Pulled, error) {
	pulled, err := registry.Pull(ctx, address)
	if err != nil {
		return nil, err
	}
	save := saveArchive
	if pulled.Kind == registry.Pack {
		save = savePack
	}
	meta, err := save(ctx, pulled.Path, address, path)
	if err != nil {
		return nil, err
	}
	return &Pulled{
		Artifact: artifactOf(pulled.Kind, meta, pulled.Ref),
		File:     path, Offline: pulled.Offline, Note: pulled.Note,
	}, nil
}

func saveArchive(ctx context.Context, cached, address, path string) (schema.Suite, error) {
	archive, err := openVerified(ctx, cached, address)
	if err != nil {
		return schema.Suite{}, err
	}
	defer archive.Close()
	return archive.Manifest.Suite, safefile.CopyNew(path, archive.Bytes())
}

func savePack(ctx context.Context, cached, address, path string) (schema.Suite, error) {
	data, err := os.ReadFile(cached)
	if err != nil {
		return schema.Suite{}, err
	}
	meta, err := compiler.PackMeta(ctx, address, data)
	if err != nil {
		return meta, err
	}
	return meta, safefile.WriteNew(path, data)
}
