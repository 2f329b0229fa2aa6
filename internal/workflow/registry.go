package workflow

import (
	"context"
	"io"
	"os"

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
	if _, err := os.Stat(path); err != nil {
		return nil, diag.Faultf(path, "missing-file", "there is no such file")
	}
	archive, err := freeze.Open(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	if _, err := archive.VerifyAndTally(ctx); err != nil {
		return nil, err
	}
	return push(ctx, ref, registry.File{Kind: registry.Archive, Meta: archive.Manifest.Suite, Content: archive.Bytes()})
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
	archive, err := freeze.OpenAs(pulled.Path, address)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	if _, err := archive.VerifyAndTally(ctx); err != nil {
		return nil, err
	}
	var content *io.SectionReader = archive.Bytes()
	if err := safefile.CopyNew(path, content); err != nil {
		return nil, err
	}
	return &Pulled{
		Artifact: artifactOf(pulled.Kind, archive.Manifest.Suite, pulled.Ref),
		File:     path, Offline: pulled.Offline, Note: pulled.Note,
	}, nil
}
