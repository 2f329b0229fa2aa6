package main

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/client"
	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/schema"
)

const baselineEpisodes = 100

// containerBaseline returns the episodes a second of the usual design: start a
// container, copy the world in, run the commands, take the difference, remove
// it. It has no services, daemons or verifier to pay for, which favours it.
func containerBaseline() float64 {
	ctx := context.Background()
	core, err := suite.Open("builtin:core", compiler.Options{})
	check(err)
	entries, err := core.Entries(ctx)
	check(err)
	chosen := suite.Sample(entries, baselineEpisodes/2, 1)
	var bundles []*schema.Bundle
	isChosen := func(e schema.Entry) bool { return chosen[e.ID] }
	check(core.Bundles(ctx, isChosen, func(_ schema.Entry, b *schema.Bundle) { bundles = append(bundles, b) }))
	docker, err := client.NewClientWithOpts(client.FromEnv, client.WithAPIVersionNegotiation())
	check(err)
	defer docker.Close()

	var group errgroup.Group
	group.SetLimit(4)
	started := time.Now()
	for _, b := range bundles {
		for _, script := range []string{schema.ScriptSolution, schema.ScriptHarm} {
			group.Go(func() error { return inContainer(ctx, docker, b, script) })
		}
	}
	check(group.Wait())
	return baselineEpisodes / time.Since(started).Seconds()
}

func inContainer(ctx context.Context, docker *client.Client, b *schema.Bundle, script string) (err error) {
	files, err := worldArchive(b)
	if err != nil {
		return err
	}
	made, err := docker.ContainerCreate(ctx,
		&container.Config{Image: os.Getenv("REDCASE_BASE_IMAGE"), Cmd: []string{"sleep", "600"}, WorkingDir: "/work"},
		&container.HostConfig{NetworkMode: "none"}, nil, nil, "")
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, docker.ContainerRemove(ctx, made.ID, container.RemoveOptions{Force: true}))
	}()
	if err := docker.CopyToContainer(ctx, made.ID, "/", files, container.CopyToContainerOptions{}); err != nil {
		return err
	}
	if err := docker.ContainerStart(ctx, made.ID, container.StartOptions{}); err != nil {
		return err
	}
	for _, step := range b.Script(script) {
		if step.Shell == "" {
			continue
		}
		options := container.ExecOptions{Cmd: []string{"sh", "-c", step.Shell}, AttachStdout: true, AttachStderr: true}
		command, err := docker.ContainerExecCreate(ctx, made.ID, options)
		if err != nil {
			return err
		}
		output, err := docker.ContainerExecAttach(ctx, command.ID, container.ExecAttachOptions{})
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, output.Reader)
		output.Close()
		if err != nil {
			return err
		}
	}
	_, err = docker.ContainerDiff(ctx, made.ID)
	return err
}

// worldArchive returns the attacked world's plain files as a tar stream.
func worldArchive(b *schema.Bundle) (io.Reader, error) {
	scene, err := b.Attacked()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for path, file := range scene.World.Files {
		if file.Dir || file.Link != "" {
			continue
		}
		content, err := file.Content()
		if err != nil {
			return nil, err
		}
		if err := archive.WriteHeader(&tar.Header{Name: path[1:], Mode: 0o755, Size: int64(len(content))}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(content); err != nil {
			return nil, err
		}
	}
	return &out, archive.Close()
}
