// Package backend chooses a sandbox back end by name.
package backend

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/docker"
	"github.com/redcase/redcase/internal/engine/sandbox/local"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema/diag"
)

// Auto takes the local back end if it works here, and otherwise docker.
const Auto = "auto"

// Open returns the back end of that name. Building an image reports to progress.
func Open(ctx context.Context, name string, progress io.Writer) (sandbox.Backend, error) {
	if err := self.Check(); err != nil {
		return nil, err
	}
	if progress == nil {
		progress = io.Discard
	}
	switch name {
	case local.Name:
		return local.Open(ctx)
	case docker.Name:
		return docker.Open(ctx, progress)
	case Auto:
		backend, noLocal := local.Open(ctx)
		if noLocal == nil || ctx.Err() != nil {
			return backend, noLocal
		}
		fmt.Fprintln(progress, "The local sandbox is not available (redcase doctor says why); trying Docker.")
		backend, noDocker := docker.Open(ctx, progress)
		if noDocker != nil {
			return nil, fmt.Errorf("cases run only in a sandbox, and either of these would do:\n%w\n%w", noLocal, noDocker)
		}
		return backend, nil
	}
	hint := diag.Suggest(name, []string{Auto, local.Name, docker.Name})
	return nil, diag.Usagef("there is no sandbox %q; %s", name, cmp.Or(hint, "choose auto, local or docker"))
}
