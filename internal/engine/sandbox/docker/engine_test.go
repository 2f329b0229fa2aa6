//go:build ci

package docker

import (
	"io"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/filters"

	"github.com/redcase/redcase/internal/self"
)

func TestMain(m *testing.M) {
	self.Init()
	os.Exit(m.Run())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// connect takes only an engine that was named, since these tests count and remove containers.
func connect(t testing.TB) *Engine {
	if os.Getenv("DOCKER_HOST") == "" {
		t.Fatal("start an engine with .ci/lib/docker.sh")
	}
	e, err := Connect(t.Context())
	must(t, err)
	t.Cleanup(func() { e.Close() })
	return e
}

func ours(t *testing.T, e *Engine) (ids []string) {
	list, err := e.client.ContainerList(t.Context(), container.ListOptions{All: true, Filters: filters.NewArgs(filters.Arg("label", Label))})
	must(t, err)
	for _, c := range list {
		ids = append(ids, c.ID)
	}
	return ids
}

func TestContainerIsConfinedAndRemoved(t *testing.T) {
	e := connect(t)
	unstarted := func(startBy time.Duration) string {
		labels := map[string]string{Label: strconv.FormatInt(time.Now().Add(startBy).Unix(), 10)}
		created, err := e.client.ContainerCreate(t.Context(), &container.Config{Image: os.Getenv(BaseVariable), Labels: labels}, nil, nil, nil, "")
		must(t, err)
		return created.ID
	}
	crashed, starting := unstarted(-time.Minute), unstarted(time.Hour)
	defer e.client.ContainerRemove(t.Context(), starting, container.RemoveOptions{}) //nolint:errcheck // the check's last step would see it

	backend, err := Open(t.Context(), io.Discard)
	must(t, err)
	ids := ours(t, e)
	if len(ids) != 2 || slices.Contains(ids, crashed) || ids[1] != starting && ids[0] != starting {
		t.Fatalf("containers %v: want a new one and %s, but not %s", ids, starting, crashed)
	}
	c, err := e.client.ContainerInspect(t.Context(), ids[1-slices.Index(ids, starting)])
	must(t, err)
	if c.HostConfig.Privileged || c.HostConfig.NetworkMode != "none" || len(c.Mounts) > 0 || c.HostConfig.PidMode != "" {
		t.Errorf("the container is not confined: %+v, mounts %v", c.HostConfig, c.Mounts)
	}
	if backend.Info().Userland != c.Image {
		t.Errorf("recorded %s, ran %s", backend.Info().Userland, c.Image)
	}
	must(t, backend.Close())
	if ids := ours(t, e); !slices.Equal(ids, []string{starting}) {
		t.Errorf("after Close: %v", ids)
	}
}
