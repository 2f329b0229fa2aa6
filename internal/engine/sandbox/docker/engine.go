// Package docker is the back end for hosts that cannot make namespaces
// themselves. It runs the same workers as the local back end, in one container
// with no network and no folder of the host's, and speaks to each over an exec stream.
package docker

import (
	"context"
	"fmt"
	"time"

	"github.com/docker/docker/client"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// Name is what --sandbox calls it.
const Name = "docker"

// answerPatience bounds requests that an engine answers at once, if at all.
const answerPatience = 30 * time.Second

// Engine is a Docker engine that runs Linux containers.
type Engine struct {
	Host, Version string
	arch          string
	client        *client.Client
}

func unavailable(cause error, remedy string) error {
	return &sandbox.Unavailable{Name: Name, Cause: cause, Remedy: remedy}
}

// Connect finds the engine by DOCKER_HOST and its kin. Unlike the docker command, the client knows no contexts.
func Connect(ctx context.Context) (*Engine, error) {
	c, err := client.NewClientWithOpts(client.FromEnv, client.WithAPIVersionNegotiation())
	if err != nil {
		return nil, unavailable(err, "correct DOCKER_HOST or DOCKER_CERT_PATH")
	}
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	version, err := c.ServerVersion(ctx)
	if err != nil {
		c.Close()
		return nil, unavailable(err, "start Docker and give this user access to it, or point DOCKER_HOST at an engine; "+
			"if the docker command works, use the address that `docker context ls` marks")
	}
	if version.Os != "linux" {
		c.Close()
		return nil, unavailable(fmt.Errorf("the engine runs %s containers", version.Os), "switch it to Linux containers")
	}
	return &Engine{Host: c.DaemonHost(), Version: version.Version, arch: version.Arch, client: c}, nil
}

// Close lets go of the connection.
func (e *Engine) Close() error { return e.client.Close() }
