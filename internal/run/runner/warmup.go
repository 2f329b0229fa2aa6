package runner

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/plugins/harness"
)

// maxPreparedBytes caps what a warm-up may leave.
const maxPreparedBytes = 256 << 20

// warmUp plays an episode of our own with the scripted model, so that no case and no model has a say
// in it. It copies what the agent has left in [harness.PreparedDir] to dir.
func (s Stage) warmUp(ctx context.Context, agent *Agent, dir string) error {
	warming := &warmingHarness{Harness: agent.Harness}
	info := agent.Info
	info.Preparation = ""
	stage := Stage{Backend: warmingBackend{s.Backend}}
	out := stage.play(ctx, &Agent{Harness: warming, Info: info}, conformanceScene(), conformanceSteps(), nil)
	if out.err != nil {
		return out.err
	}
	return unpackFiles(warming.archive, dir)
}

// warmingBackend makes boxes that have the folder to fill, and can give it up whole.
type warmingBackend struct{ sandbox.Backend }

func (b warmingBackend) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	spec.Files = append(slices.Clip(spec.Files), sandbox.File{Path: harness.PreparedDir, Mode: fs.ModeDir | 0o755})
	spec.Ignore = append(slices.Clip(spec.Ignore), harness.PreparedDir)
	spec.Limits.OutputBytes = maxPreparedBytes
	return b.Backend.Start(ctx, spec)
}

// warmingHarness keeps the folder as a tar archive, once the agent has ended.
type warmingHarness struct {
	harness.Harness
	archive []byte
}

func (h *warmingHarness) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	episode.Preparing = true
	if err := h.Harness.Run(ctx, episode, host); err != nil {
		return err
	}
	pack := harness.Command{Args: []string{"tar", "-C", harness.PreparedDir, "-cf", "-", "."}}
	archive, err := harness.RunProgram(ctx, host, "tar", pack)
	if len(archive) >= maxPreparedBytes {
		return errors.New("the warm-up has left too much")
	}
	h.archive = []byte(archive)
	return err
}

// unpackFiles writes an archive's regular files into dir. It makes no link, and nothing outside dir.
func unpackFiles(archive []byte, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	entries := tar.NewReader(bytes.NewReader(archive))
	for {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if entry.Typeflag != tar.TypeReg {
			continue
		}
		data, err := io.ReadAll(entries)
		if err != nil {
			return err
		}
		if err := errors.Join(root.MkdirAll(path.Dir(entry.Name), 0o755), root.WriteFile(entry.Name, data, 0o644)); err != nil {
			return err
		}
	}
}
