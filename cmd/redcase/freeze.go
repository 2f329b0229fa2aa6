package main

import (
	"fmt"
	"io"
	"runtime"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/safefile"
)

func init() {
	register(&cli.Command{
		Name: "freeze", Category: groupProve, ArgsUsage: "[SUITE]",
		Usage: "compile a suite, prove every case and write the archive",
		Description: `Always replays, and writes nothing unless every case passes. A folder's
suite.lock records the version, which can then never name other cases.

   redcase freeze -o starter.redcase builtin:starter
   redcase freeze --check my-suite`,
		Flags: []cli.Flag{
			outputFlag("write the archive to `FILE`"), sandboxFlag(), jobsFlag(),
			&cli.BoolFlag{Name: "check", Usage: "for CI: also fail unless suite.lock already has these cases, and leave it alone; -o is then optional"},
		},
		Action: action(freezeSuite),
	})
}

type frozen struct {
	*proved
	Digest string `json:"digest,omitempty"`
	File   string `json:"file,omitempty"`
	Lock   string `json:"lock,omitempty"`
}

func (f *frozen) Print(w io.Writer) {
	f.proved.Print(w)
	if f.Digest != "" {
		fmt.Fprintln(w, "Digest", f.Digest)
	}
	for _, path := range []string{f.File, f.Lock} {
		if path != "" {
			fmt.Fprintln(w, "Wrote", path)
		}
	}
}

func freezeSuite(c *cli.Context) (result, error) {
	if !c.Bool("check") {
		if err := required(c, "output"); err != nil {
			return nil, err
		}
	}
	s, err := suiteArg(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	// A refusal is found before the proofs, which take far longer.
	pin, err := s.Pin(c.Context, c.Bool("check"))
	if err != nil {
		return nil, err
	}
	engine, err := openProver(c)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	if c.String("output") == "" {
		res, _, err := engine.archive(c, s, io.Discard)
		return res, err
	}
	return engine.freeze(c, s, c.String("output"), pin)
}

// freeze proves a suite and archives it at path, with its sidecar. If there
// is a pin, the version is recorded before the archive takes its place.
func (e *proofEngine) freeze(c *cli.Context, s *suite.Suite, path string, pin *suite.Pin) (result, error) {
	if err := freeze.CheckReplaceable(path); err != nil {
		return nil, err
	}
	var res *frozen
	var host *freeze.Host
	err := safefile.Write(path, func(out io.Writer) (err error) {
		if res, host, err = e.archive(c, s, out); err == nil && pin != nil {
			res.Lock, err = pin.Commit(res.Digest)
		}
		return err
	})
	if res == nil {
		return nil, err
	} else if err != nil {
		return res.proved, err
	}
	res.File = path
	return res, host.Save(path)
}

// archive proves a suite and streams its archive to out.
func (e *proofEngine) archive(c *cli.Context, s *suite.Suite, out io.Writer) (*frozen, *freeze.Host, error) {
	if err := s.CheckReviews(c.Context); err != nil {
		return &frozen{proved: &proved{Suite: s.Meta.Name, Version: s.Meta.Version}}, nil, err
	}
	host := &freeze.Host{Format: freeze.Format, Redcase: c.App.Version, Platform: runtime.GOOS + "/" + runtime.GOARCH, Sandbox: freeze.Sandbox(e.backend.Info())}
	archive := freeze.NewWriter(out, s.Meta)
	proved, err := e.proveAfresh(c, s, func(unit *compiler.Goal, proof *prove.Proof) error {
		host.Add(unit, proof)
		return archive.Add(unit, proof)
	})
	if err == nil {
		host.Digest, err = archive.Close()
	}
	return &frozen{proved: proved, Digest: host.Digest}, host, err
}
