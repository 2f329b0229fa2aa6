package workflow

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/author/catalog"
	"github.com/redcase/redcase/internal/cache"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
)

// Export writes a suite to dir in another format. Sources are proved first.
func Export(ctx context.Context, s *suite.Suite, format export.Format, dir string, options Options) (*export.Manifest, error) {
	if s.Frozen != nil {
		return format.Write(ctx, s, dir)
	}
	// A refusal is found before the proofs, which take far longer.
	if err := safefile.CheckOurs(dir); err != nil {
		return nil, err
	}
	archive, err := provedArchive(ctx, s, options)
	if err != nil {
		return nil, err
	}
	temp, err := safefile.TempDir("redcase-export-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	path := filepath.Join(temp, export.ArchiveName)
	if err := os.WriteFile(path, archive, 0o600); err != nil {
		return nil, err
	}
	frozen, err := suite.Open(path, compiler.Options{})
	if err != nil {
		return nil, err
	}
	defer frozen.Close()
	return format.Write(ctx, frozen, dir)
}

// provedArchive freezes sources in memory. The archive is cached whole, since
// a remembered pass has no replays to put in one.
func provedArchive(ctx context.Context, s *suite.Suite, options Options) ([]byte, error) {
	if s.Whole() {
		if _, err := s.Pin(ctx, false); err != nil {
			return nil, err
		}
	}
	digest, err := s.Digest(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.CheckReviews(ctx); err != nil {
		return nil, err
	}
	meta, err := schema.Canonical(s.Meta)
	if err != nil {
		return nil, err
	}
	prover, err := OpenProver(ctx, options)
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	remembered := cache.Open()
	key := remembered.Key("archive", prover.Identity, string(meta), digest)
	if archive, known := remembered.Get(key); known {
		return archive, nil
	}
	var archive bytes.Buffer
	summary, _, err := prover.archive(ctx, s, &archive)
	if err != nil {
		return nil, err
	}
	// Sources may have been edited since their digest was taken.
	if summary.Digest == digest {
		remembered.Put(key, archive.Bytes())
	}
	return archive.Bytes(), nil
}

// CatalogPage is the file that [Catalog] writes.
const CatalogPage = "index.html"

// Catalog writes a site of a suite's cases and proofs to dir, and sums the proofs up.
func Catalog(ctx context.Context, s *suite.Suite, dir string, options Options) (tally prove.Tally, err error) {
	goals := func(_ context.Context, visit func(catalog.Goal) error) error {
		_, err := EachProof(ctx, s, options, func(goal *compiler.Goal, proof *prove.Proof) error {
			tally.Add(goal, proof)
			return visit(catalog.Goal{Goal: goal, Proof: proof})
		})
		return err
	}
	err = safefile.Generate(dir, func(out *safefile.Dir) error {
		return out.Stream(CatalogPage, 0o666, func(w io.Writer) error {
			_, err := catalog.Write(ctx, w, s.Meta, goals)
			return err
		})
	})
	return tally, err
}
