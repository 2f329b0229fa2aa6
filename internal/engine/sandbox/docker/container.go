package docker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/containerd/errdefs"
	"github.com/docker/docker/api/types"
	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/filters"
	"github.com/docker/docker/pkg/stdcopy"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/nesting"
	"github.com/redcase/redcase/internal/engine/sandbox/pool"
	"github.com/redcase/redcase/internal/engine/sandbox/worker"
)

// Label marks our containers. Its value is the Unix time by which the container should have started.
const Label = "redcase.start-by"

// helperDir is under /usr/local, which boxes do not see.
const helperDir = "/usr/local/redcase"

// Open returns the back end, building its image if the engine has none.
func Open(ctx context.Context, progress io.Writer) (sandbox.Backend, error) {
	e, err := Connect(ctx)
	if err != nil {
		return nil, err
	}
	l := &launcher{Engine: e, copied: map[string]string{}}
	digest, err := l.start(ctx, progress)
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	backend, err := pool.Open(ctx, sandbox.Info{Name: Name, Userland: digest}, l)
	if err != nil && ctx.Err() == nil {
		err = unavailable(err, "check that the engine's kernel is Linux 5.14 or later with user.max_user_namespaces above 0, "+
			"and that redcase can run on the image: one built with CGO_ENABLED=0 always can")
	}
	return backend, err
}

// launcher runs workers in one container, which lives as long as its standard
// input. If redcase is killed the engine closes that, and removes the container.
type launcher struct {
	*Engine
	id       string
	lifeline types.HijackedResponse

	mu sync.Mutex
	// copied holds the container's copies of the host's folders.
	copied map[string]string
}

func (l *launcher) start(ctx context.Context, progress io.Writer) (digest string, err error) {
	helper, err := l.Helper()
	if err != nil {
		return "", err
	}
	if digest, err = l.Digest(ctx, ImageName()); err == nil && digest == "" {
		digest, err = l.Build(ctx, Image{}, progress)
	}
	if err != nil {
		return "", unavailable(err, "run: redcase image build --base IMAGE, with a Debian or Ubuntu image that the engine has or can pull")
	}
	l.sweep(ctx)
	// An interrupted request could make a container whose id nobody learns.
	steady, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerPatience)
	defer cancel()
	created, err := l.client.ContainerCreate(steady, &container.Config{
		Image: digest, Entrypoint: []string{"cat"}, User: "0:0", OpenStdin: true, StdinOnce: true, AttachStdin: true,
		Labels:      map[string]string{Label: strconv.FormatInt(time.Now().Add(4*answerPatience).Unix(), 10)},
		Healthcheck: &container.HealthConfig{Test: []string{"NONE"}},
	}, hostConfig(), nil, nil, "")
	if err != nil {
		return "", fmt.Errorf("creating the sandbox's container: %w", err)
	}
	l.id = created.ID
	l.lifeline, err = l.client.ContainerAttach(ctx, l.id, container.AttachOptions{Stream: true, Stdin: true, Stdout: true})
	if err == nil {
		err = l.client.ContainerStart(ctx, l.id, container.StartOptions{})
	}
	if err == nil {
		err = l.copyIn(ctx, helper, helperDir+"/"+worker.LauncherName, 0o755)
	}
	if err != nil {
		return "", fmt.Errorf("starting the sandbox's container: %w", err)
	}
	return digest, nil
}

// hostConfig lets the container's own processes, which are ours, make a user
// namespace and mount things in it. Workers and agents live inside that, as
// nobody, under the worker's filter, with none of these capabilities.
func hostConfig() *container.HostConfig {
	options := slices.DeleteFunc(nesting.SecurityOptions(), func(option string) bool { return option == nesting.UnmaskedProc })
	return &container.HostConfig{
		NetworkMode: "none",
		AutoRemove:  true,
		LogConfig:   container.LogConfig{Type: "none"},
		CapDrop:     []string{"ALL"},
		CapAdd:      nesting.Capabilities(),
		SecurityOpt: append(options, "no-new-privileges"),
		// These two are the API's form of nesting.UnmaskedProc.
		MaskedPaths:   []string{},
		ReadonlyPaths: []string{},
	}
}

// sweep removes the containers of runs that were killed before theirs had started, or whose engine was.
func (l *launcher) sweep(ctx context.Context) {
	left, _ := l.client.ContainerList(ctx, container.ListOptions{All: true, Filters: filters.NewArgs(filters.Arg("label", Label))})
	for _, c := range left {
		startBy, _ := strconv.ParseInt(c.Labels[Label], 10, 64)
		if c.State == container.StateExited || c.State == container.StateDead || c.State == container.StateCreated && time.Now().Unix() > startBy {
			_ = l.remove(ctx, c.ID) // another run may be sweeping too
		}
	}
}

func (l *launcher) remove(ctx context.Context, id string) error {
	err := l.client.ContainerRemove(ctx, id, container.RemoveOptions{Force: true, RemoveVolumes: true})
	if errdefs.IsConflict(err) {
		// The engine is removing it already.
		removed, failed := l.client.ContainerWait(ctx, id, container.WaitConditionRemoved)
		select {
		case <-removed:
			return nil
		case err = <-failed:
		}
	}
	if errdefs.IsNotFound(err) {
		return nil
	}
	return err
}

func (l *launcher) Close() (err error) {
	if l.id != "" {
		ctx, cancel := context.WithTimeout(context.Background(), answerPatience)
		defer cancel()
		err = l.remove(ctx, l.id)
	}
	if l.lifeline.Conn != nil {
		l.lifeline.Close()
	}
	return errors.Join(err, l.Engine.Close())
}

func (l *launcher) Launch(ctx context.Context, mounts []sandbox.Mount) (pool.Link, []sandbox.Mount, error) {
	mounts, err := l.copyMounts(ctx, mounts)
	if err != nil {
		return nil, nil, err
	}
	exec, err := l.client.ContainerExecCreate(ctx, l.id, container.ExecOptions{
		Cmd: []string{worker.LauncherName}, Env: []string{"PATH=" + helperDir}, AttachStdin: true, AttachStdout: true, AttachStderr: true,
	})
	var stream types.HijackedResponse
	if err == nil {
		stream, err = l.client.ContainerExecAttach(ctx, exec.ID, container.ExecAttachOptions{})
	}
	if err != nil {
		return nil, nil, fmt.Errorf("starting a worker in the sandbox's container: %w", err)
	}
	replies, sink := io.Pipe()
	k := &link{Reader: replies, Writer: stream.Conn, stream: stream, ended: make(chan struct{})}
	go func() {
		defer close(k.ended)
		_, err := stdcopy.StdCopy(sink, &k.words, stream.Reader)
		sink.CloseWithError(err)
	}()
	return k, mounts, nil
}

type link struct {
	io.Reader
	io.Writer
	stream types.HijackedResponse
	ended  chan struct{}
	words  pool.LastWords
}

func (k *link) Close() error {
	defer k.stream.Close()
	_ = k.stream.CloseWrite()
	go func() { _, _ = io.Copy(io.Discard, k.Reader) }()
	select {
	case <-k.ended:
	case <-time.After(answerPatience):
	}
	return k.words.Err()
}
