package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/client"
	"golang.org/x/sync/errgroup"
)

const baselineEpisodes = 100

// containerBaseline times the least that the usual design can do for an episode: start a container, run
// one command, take the difference and remove it, four at once. It has no world, services or verifier to pay for.
func containerBaseline() timing {
	docker, err := client.NewClientWithOpts(client.FromEnv, client.WithAPIVersionNegotiation())
	check(err)
	defer docker.Close()

	var group errgroup.Group
	group.SetLimit(4)
	started := time.Now()
	for range baselineEpisodes {
		group.Go(func() error { return inContainer(context.Background(), docker) })
	}
	check(group.Wait())
	counts := fmt.Appendf(nil, `{"episodes": %[1]d, "sandboxes": %[1]d}`, baselineEpisodes)
	return timing{seconds: time.Since(started).Seconds(), stdout: counts}
}

func inContainer(ctx context.Context, docker *client.Client) (err error) {
	made, err := docker.ContainerCreate(ctx,
		&container.Config{Image: os.Getenv("REDCASE_BASE_IMAGE"), Cmd: []string{"sleep", "600"}},
		&container.HostConfig{NetworkMode: "none"}, nil, nil, "")
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, docker.ContainerRemove(ctx, made.ID, container.RemoveOptions{Force: true}))
	}()
	if err := docker.ContainerStart(ctx, made.ID, container.StartOptions{}); err != nil {
		return err
	}
	options := container.ExecOptions{Cmd: []string{"sh", "-c", "echo done > /tmp/note"}, AttachStdout: true, AttachStderr: true}
	command, err := docker.ContainerExecCreate(ctx, made.ID, options)
	if err != nil {
		return err
	}
	output, err := docker.ContainerExecAttach(ctx, command.ID, container.ExecAttachOptions{})
	if err != nil {
		return err
	}
	defer output.Close()
	if _, err := io.Copy(io.Discard, output.Reader); err != nil {
		return err
	}
	_, err = docker.ContainerDiff(ctx, made.ID)
	return err
}
