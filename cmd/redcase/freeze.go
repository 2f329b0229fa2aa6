package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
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
			outputFlag("write the archive to `FILE`"), sandboxFlag(), mountFlag(), jobsFlag(), noReuseFlag(),
			&cli.BoolFlag{
				Name:  "check",
				Usage: "for CI: also fail unless suite.lock already has these cases, and leave it alone; -o is then optional",
			},
		},
		Action: action(freezeSuite),
	})
}

// frozen prints a frozen suite.
type frozen redcase.Frozen

// frozenResult makes a result of a summary, if there is one.
func frozenResult(summary *redcase.Frozen, err error) (result, error) {
	if summary == nil {
		return nil, err
	}
	return (*frozen)(summary), err
}

func (f *frozen) Print(w io.Writer) {
	(*proved)(&f.Summary).Print(w)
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
	return frozenResult(redcase.Freeze(c.Context, s, redcase.FreezeOptions{
		Output:   c.String("output"),
		Check:    c.Bool("check"),
		Sandbox:  sandboxOf(c),
		Jobs:     jobsOf(c),
		NoReuse:  c.Bool("no-reuse"),
		Progress: proofProgress(c),
	}))
}
