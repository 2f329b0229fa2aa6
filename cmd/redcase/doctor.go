package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/cache"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/internal/self"
)

func init() {
	register(&cli.Command{
		Name: "doctor", Category: groupHost, Usage: "say what works on this host, and how to fix the rest",
		ArgsUsage: "[SUITE]",
		Description: `It runs a command in each sandbox, and exits with 3 if neither works. It also looks for git, Python,
SQLite and ssh. Given a SUITE, it looks for the programs that its worlds list, and exits with 3 if one is missing.

   redcase doctor
   redcase doctor builtin:starter`,
		Action: action(doctor),
	})
}

type diagnosis struct {
	Version  string `json:"version"`
	Platform string `json:"platform"`
	// Sandbox is the first that works, if any does.
	Sandbox string            `json:"sandbox"`
	Checks  []backend.Finding `json:"checks"`

	// lacksPrograms says that the suite which was asked about cannot run.
	lacksPrograms bool
}

func doctor(c *cli.Context) (result, error) {
	if err := wantArgs(c, 0, 1); err != nil {
		return nil, err
	}
	programs, err := programsWanted(c)
	if err != nil {
		return nil, err
	}
	base, err := admin.Base()
	if err != nil {
		return nil, err
	}
	d := &diagnosis{
		Version:  self.Version(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Checks:   backend.Examine(c.Context),
	}
	for _, check := range d.Checks {
		if check.OK && d.Sandbox == "" {
			d.Sandbox = check.Name
		}
	}
	if d.Sandbox != "" && len(programs) > 0 {
		found := backend.ExaminePrograms(c.Context, d.Sandbox, base, programs)
		d.Checks, d.lacksPrograms = append(d.Checks, found), !found.OK && c.NArg() > 0
	}
	memory := backend.Finding{Name: "cache", OK: true, Detail: "unchanged cases are not compiled or proved again"}
	if cache.Open() == nil {
		memory = backend.Finding{
			Name:   "cache",
			Detail: "there is no cache folder, so every run starts afresh",
			Remedy: "set HOME or XDG_CACHE_HOME to a folder that you can write to",
		}
	}
	d.Checks = append(d.Checks, memory)
	if d.Sandbox == "" {
		return d, errors.New("no sandbox works here, so cases can be compiled and read, but not proved or run")
	}
	if d.lacksPrograms {
		return d, fmt.Errorf("the %s sandbox lacks programs that %s needs", d.Sandbox, c.Args().First())
	}
	return d, nil
}

// programsWanted returns those that the SUITE argument needs of the system, or with no suite the common ones.
func programsWanted(c *cli.Context) ([]string, error) {
	if c.NArg() == 0 {
		return backend.CommonPrograms, nil
	}
	s, err := suiteArg(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	wanted := map[string]bool{}
	err = s.Each(c.Context, func(goal *compiler.Goal) error {
		for _, name := range goal.Seed.Programs {
			if _, ownProgram := goal.Seed.Files["/usr/local/bin/"+name]; !ownProgram {
				wanted[name] = true
			}
		}
		return nil
	})
	return slices.Sorted(maps.Keys(wanted)), err
}

func (d *diagnosis) Print(w io.Writer) {
	fmt.Fprintf(w, "redcase %s on %s\n\n", d.Version, d.Platform)
	for _, check := range d.Checks {
		state := "no"
		if check.OK {
			state = "ok"
		}
		fmt.Fprintf(w, "%s  %-8s %s\n", state, check.Name, check.Detail)
		if check.Remedy != "" {
			fmt.Fprintf(w, "%13sTo fix it, %s\n", "", check.Remedy)
		}
	}
	if d.Sandbox != "" && !d.lacksPrograms {
		fmt.Fprintf(w, "\nReady: cases can run in the %s sandbox.\n", d.Sandbox)
	}
}
