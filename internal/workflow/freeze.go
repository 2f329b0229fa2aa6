package workflow

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
)

// Freeze proves a suite and archives it at path, with its sidecar; an empty path keeps nothing.
// If there is a pin, the version is recorded before the archive takes its place.
func (p *Prover) Freeze(ctx context.Context, s *suite.Suite, path string, pin *suite.Pin) (*freeze.Summary, error) {
	if path == "" {
		summary, _, err := p.archive(ctx, s, io.Discard)
		return summary, err
	}
	if err := freeze.CheckReplaceable(path); err != nil {
		return nil, err
	}
	var summary *freeze.Summary
	var host *freeze.Host
	err := safefile.Write(path, func(out io.Writer) (err error) {
		summary, host, err = p.archive(ctx, s, out)
		if err == nil && pin != nil {
			summary.Lock, err = pin.Commit(summary.Digest)
		}
		return err
	})
	if summary == nil {
		return nil, err
	}
	if err != nil {
		return &freeze.Summary{Summary: summary.Summary}, err
	}
	summary.File = path
	return summary, host.Save(path)
}

// archive proves a suite and streams its archive to out.
func (p *Prover) archive(ctx context.Context, s *suite.Suite, out io.Writer) (*freeze.Summary, *freeze.Host, error) {
	if err := s.CheckReviews(ctx); err != nil {
		return &freeze.Summary{Summary: prove.Summary{Suite: s.Meta.Name, Version: s.Meta.Version}}, nil, err
	}
	host := &freeze.Host{
		Format:   freeze.HostFormat,
		Redcase:  self.Version(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Sandbox:  freeze.Sandbox(p.backend.Info()),
	}
	archive := freeze.NewWriter(out, s.Meta)
	p.KeepDigests = true // for the sidecar
	proved, err := p.afresh(ctx, s, func(goal *compiler.Goal, proof *prove.Proof) error {
		host.Add(goal, proof)
		return archive.Add(goal, proof)
	})
	if err == nil {
		host.Digest, err = archive.Close()
	}
	return &freeze.Summary{Summary: *proved, Digest: host.Digest}, host, err
}

// Sample freezes a seeded sample of a suite at path.
func Sample(ctx context.Context, s *suite.Suite, path string, size int, seed int64, options Options) (*freeze.Summary, error) {
	entries, err := s.Entries(ctx)
	if err != nil {
		return nil, err
	}
	chosen := suite.Sample(entries, size, seed)
	prover, err := OpenProver(ctx, options)
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	subset := s.Subset(fmt.Sprintf("sample-%d", len(chosen)), func(e schema.Entry) bool { return chosen[e.ID] })
	return prover.Freeze(ctx, subset, path, nil)
}

// Split freezes the cases that held accepts as dir/held-out.redcase, and the others as dir/public.redcase.
func Split(ctx context.Context, s *suite.Suite, dir string, held func(schema.Entry) bool, options Options) (
	public, heldOut *freeze.Summary, err error,
) {
	if err := s.CheckReviews(ctx); err != nil {
		return nil, nil, err
	}
	// Both parts appear at once: one left from another draw could share cases with the other.
	err = safefile.Generate(dir, func(out *safefile.Dir) (err error) {
		writePart := func(name string, keep func(schema.Entry) bool) (*freeze.Summary, error) {
			file := name + ".redcase"
			summary := &freeze.Summary{File: filepath.Join(dir, file)}
			err := out.Stream(file, 0o666, func(w io.Writer) error {
				return archivePart(ctx, s.Subset(name, keep), w, options, summary)
			})
			return summary, err
		}
		if public, err = writePart("public", func(e schema.Entry) bool { return !held(e) }); err != nil {
			return err
		}
		heldOut, err = writePart("held-out", held)
		return err
	})
	return public, heldOut, err
}

// archivePart writes an archive, with stored proofs where there are any, and fills in its summary.
func archivePart(ctx context.Context, part *suite.Suite, w io.Writer, options Options, summary *freeze.Summary) error {
	archive := freeze.NewWriter(w, part.Meta)
	proved, err := EachProof(ctx, part, options, func(goal *compiler.Goal, proof *prove.Proof) error {
		return archive.Take(part.Frozen, goal, proof)
	})
	if err != nil {
		return err
	}
	summary.Summary = *proved
	summary.Digest, err = archive.Close()
	return err
}
