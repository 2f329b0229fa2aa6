package backend

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/docker"
)

// CommonPrograms are those that worlds most often ask for. The default image has them all.
var CommonPrograms = []string{"git", "python3", "sqlite3", "ssh"}

// ExaminePrograms says whether the boxes of a back end that works have these programs. It builds no image.
func ExaminePrograms(ctx context.Context, name string, base *sandbox.Layer, programs []string) Finding {
	return examine(ctx, "programs", func(ctx context.Context) (string, error) {
		list := strings.Join(programs, ", ")
		if name == docker.Name && !imageIsBuilt(ctx) {
			return "not looked for until the image is built (redcase image build): " + list, nil
		}
		return fmt.Sprintf("%s boxes have %s", name, list), rehearse(ctx, name, base, programs)
	})
}

func imageIsBuilt(ctx context.Context) bool {
	engine, err := docker.Connect(ctx)
	if err != nil {
		return false
	}
	defer engine.Close()
	digest, _ := engine.Digest(ctx, docker.ImageName()) // it is empty beside an error
	return digest != ""
}

// rehearse runs a command in a box, which looks for programs.
func rehearse(ctx context.Context, name string, base *sandbox.Layer, programs []string) error {
	backend, err := Open(ctx, name, io.Discard)
	if err != nil {
		return err
	}
	defer backend.Close()
	box, err := backend.Start(ctx, sandbox.Spec{Base: base})
	if err != nil {
		return err
	}
	defer box.Close()
	var missing strings.Builder
	const search = `for name; do command -v -- "$name" >/dev/null || echo "$name"; done`
	command := sandbox.Command{Args: slices.Concat([]string{"sh", "-c", search, "sh"}, programs), Stdout: &missing}
	if _, err := box.Exec(ctx, command); err != nil || missing.Len() == 0 {
		return err
	}
	remedy := "install them with the system's package manager; a box sees none in a home folder or /usr/local"
	if name == docker.Name {
		remedy = "run: redcase image build --package NAME"
	}
	names := strings.Join(strings.Fields(missing.String()), ", ")
	return &sandbox.Unavailable{Name: name, Cause: fmt.Errorf("boxes lack these programs: %s", names), Remedy: remedy}
}
