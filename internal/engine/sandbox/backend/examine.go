package backend

import (
	"context"
	"errors"
	"fmt"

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

// basicPrograms are those that the built-in cases use.
var basicPrograms = []string{"awk", "base64", "bash", "cat", "curl", "find", "grep", "ps", "sed", "tar"}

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
	return "namespaces work; boxes use this host's /usr", rehearse(ctx, local.Name, nil, basicPrograms)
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
	return detail + " is " + digest, rehearse(ctx, docker.Name, nil, basicPrograms)
}
