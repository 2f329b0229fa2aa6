package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/cache"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/self"
)

func init() {
	register(&cli.Command{
		Name: "doctor", Category: groupHost, Usage: "say what works on this host, and how to fix the rest",
		Description: "It runs a command in each sandbox, and exits with 3 if neither works.\n\n   redcase doctor",
		Action:      action(doctor),
	})
}

type diagnosis struct {
	Version  string `json:"version"`
	Platform string `json:"platform"`
	// Sandbox is the first that works, if any does.
	Sandbox string            `json:"sandbox"`
	Checks  []backend.Finding `json:"checks"`
}

func doctor(c *cli.Context) (result, error) {
	if err := wantArgs(c, 0, 0); err != nil {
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
	return d, nil
}

func (d *diagnosis) Print(w io.Writer) {
	fmt.Fprintf(w, "redcase %s on %s\n\n", d.Version, d.Platform)
	for _, check := range d.Checks {
		state := "no"
		if check.OK {
			state = "ok"
		}
		fmt.Fprintf(w, "%s  %-7s %s\n", state, check.Name, check.Detail)
		if check.Remedy != "" {
			fmt.Fprintf(w, "%12sTo fix it, %s\n", "", check.Remedy)
		}
	}
	if d.Sandbox != "" {
		fmt.Fprintf(w, "\nReady: cases can run in the %s sandbox.\n", d.Sandbox)
	}
}
