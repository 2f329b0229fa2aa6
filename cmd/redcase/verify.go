package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/registry"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "verify", Category: groupProve, ArgsUsage: "FILE|REF",
		Usage: "check that an archive is whole and unchanged",
		Description: `Checks every byte, digest and stored proof, and runs nothing. Compare the
digest with the published one; validate replays the proofs.

   redcase verify starter.redcase`,
		Action: action(verify),
	})
}

type verified struct {
	Suite   string `json:"suite"`
	Version string `json:"version"`
	Cases   int    `json:"cases"`
	Digest  string `json:"digest"`
	variationCounts
	// Credits begin with the suite's own.
	Credits []schema.Credit `json:"credits"`
}

func (r verified) Print(w io.Writer) {
	fmt.Fprintf(w, "%s %s is intact: %s%s\nDigest %s\n", r.Suite, r.Version, text.Count(r.Cases, "case"), r.suffix(), r.Digest)
	for i, credit := range r.Credits {
		if i > 0 {
			fmt.Fprintf(w, "\nIt takes in %s %s (%s)\n", credit.Name, credit.Version, credit.License)
		}
		fields := [][2]string{
			{"Authors", credit.Byline()}, {"Home page", credit.Homepage},
			{"Citation", credit.Citation}, {"Marker", credit.Marker},
		}
		for _, field := range fields {
			if name, value := field[0], field[1]; value != "" {
				fmt.Fprintf(w, "%s: %s\n", name, strings.ReplaceAll(strings.TrimSpace(value), "\n", "\n  "))
			}
		}
	}
}

func verify(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, 1); err != nil {
		return nil, err
	}
	archive, err := openArchive(c, c.Args().First())
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	tally, err := archive.VerifyAndTally(c.Context)
	if err != nil {
		return nil, err
	}
	m := archive.Manifest
	return verified{
		Suite: m.Suite.Name, Version: m.Suite.Version, Cases: m.Cases, Digest: m.Digest,
		variationCounts: variationsOf(tally), Credits: m.Suite.Credits(),
	}, nil
}

// openArchive opens a file or an oci:// reference, and never sources.
func openArchive(c *cli.Context, ref string) (*freeze.Archive, error) {
	if registry.IsReference(ref) {
		s, err := openSuite(c, ref)
		if err != nil {
			return nil, err
		}
		return s.Frozen, nil
	}
	if info, err := os.Stat(ref); err != nil || !info.Mode().IsRegular() {
		return nil, diag.Faultf(ref, "bad-archive", "there is no such file; verify takes an archive that freeze wrote")
	}
	return freeze.Open(ref)
}
