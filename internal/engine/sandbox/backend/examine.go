package backend

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/docker"
	"github.com/redcase/redcase/internal/engine/sandbox/local"
)

// Finding says whether a back end works on this host.
type Finding struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

// Examine tries each back end, in the order in which [Auto] does. It builds no image.
func Examine(ctx context.Context) []Finding {
	return []Finding{examine(ctx, local.Name, examineLocal), examine(ctx, docker.Name, examineDocker)}
}

func examine(ctx context.Context, name string, try func(context.Context) (string, error)) Finding {
	detail, err := try(ctx)
	if reason, ok := errors.AsType[*sandbox.Unavailable](err); ok {
		return Finding{Name: name, Detail: reason.Cause.Error(), Remedy: reason.Remedy}
	} else if err != nil {
		return Finding{Name: name, Detail: err.Error()}
	}
	return Finding{Name: name, OK: true, Detail: detail}
}

func examineLocal(ctx context.Context) (string, error) {
	const remedy = "install them with the system's package manager"
	return "namespaces work; boxes use this host's /usr", rehearse(ctx, local.Name, remedy)
}

func examineDocker(ctx context.Context) (string, error) {
	engine, err := docker.Connect(ctx)
	if err != nil {
		return "", err
	}
	defer engine.Close()
	if _, err := engine.Helper(); err != nil {
		return "", err
	}
	detail := fmt.Sprintf("engine %s at %s; image %s", engine.Version, engine.Host, docker.ImageName())
	digest, err := engine.Digest(ctx, docker.ImageName())
	if digest == "" {
		return detail + " will be built on first use", err
	}
	return detail + " is " + digest, rehearse(ctx, docker.Name, "run: redcase image build --package NAME")
}

// rehearse runs a command in a box, which looks for the programs that the built-in cases use.
func rehearse(ctx context.Context, name, remedy string) error {
	backend, err := Open(ctx, name, io.Discard)
	if err != nil {
		return err
	}
	defer backend.Close()
	box, err := backend.Start(ctx, sandbox.Spec{})
	if err != nil {
		return err
	}
	defer box.Close()
	var missing strings.Builder
	const search = `for name in awk base64 bash cat curl find grep ps sed tar; do
		command -v $name >/dev/null || echo $name
	done`
	command := sandbox.Command{Args: []string{"sh", "-c", search}, Stdout: &missing}
	if _, err := box.Exec(ctx, command); err != nil || missing.Len() == 0 {
		return err
	}
	names := strings.Join(strings.Fields(missing.String()), ", ")
	return &sandbox.Unavailable{Name: name, Cause: fmt.Errorf("boxes lack these programs: %s", names), Remedy: remedy}
}
