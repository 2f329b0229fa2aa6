// Package docker is the back end for hosts that cannot make namespaces
// themselves. It runs the same workers as the local back end, in one container
// with no network and no folder of the host's, and speaks to each over an exec stream.
package docker

import (
	"context"
	"fmt"
	"strings"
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

// Connect finds the engine that the docker command would use.
func Connect(ctx context.Context) (*Engine, error) {
	found, err := findEndpoint()
	if err != nil {
		return nil, unavailable(err, "correct that setting, or point DOCKER_HOST at an engine")
	}
	if strings.HasPrefix(found.host, "ssh://") {
		return nil, unavailable(fmt.Errorf("%s names an engine behind ssh, which redcase does not speak", found.source),
			"forward its socket with `ssh -N -L $HOME/docker.sock:/var/run/docker.sock HOST`, "+
				"and set DOCKER_HOST=unix://$HOME/docker.sock")
	}
	c, err := found.client()
	if err != nil {
		return nil, unavailable(err, "correct "+found.source)
	}
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	version, err := c.ServerVersion(ctx)
	if err != nil {
		c.Close()
		return nil, unavailable(err, "start Docker and give this user access to it, or point DOCKER_HOST at an engine; "+
			"this address is from "+found.source)
	}
	if version.Os != "linux" {
		c.Close()
		return nil, unavailable(fmt.Errorf("the engine runs %s containers", version.Os), "switch it to Linux containers")
	}
	return &Engine{Host: c.DaemonHost(), Version: version.Version, arch: version.Arch, client: c}, nil
}

// Close lets go of the connection.
func (e *Engine) Close() error { return e.client.Close() }
