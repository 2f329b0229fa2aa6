package docker

import (
	"archive/tar"
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/docker/docker/api/types/container"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/self"
)

// HelperVariable names a Linux build of redcase, for a host whose own cannot run in the engine's containers.
const HelperVariable = "REDCASE_LINUX_BINARY"

// Helper returns the file that becomes the container's worker: this program if
// it suits the engine, and otherwise a Linux build that lies beside it.
func (e *Engine) Helper() (string, error) {
	helper := os.Getenv(HelperVariable)
	if helper == "" {
		program, err := self.Executable()
		if err != nil || runtime.GOOS == "linux" && runtime.GOARCH == e.arch {
			return program, err
		}
		helper = filepath.Join(filepath.Dir(program), "redcase-linux-"+e.arch)
	}
	if _, err := os.Stat(helper); err != nil {
		return "", unavailable(fmt.Errorf("its containers need a build of redcase for linux/%s: %w", e.arch, err),
			fmt.Sprintf("put that release's binary at %s, or make it with: CGO_ENABLED=0 GOOS=linux GOARCH=%s go build -o %[1]s ./cmd/redcase", helper, e.arch))
	}
	return helper, nil
}

// copyMounts copies each folder into the container once. A bind mount would need the engine to share the host's disk.
func (l *launcher) copyMounts(ctx context.Context, mounts []sandbox.Mount) ([]sandbox.Mount, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	mounts = slices.Clone(mounts)
	for i, m := range mounts {
		if l.copied[m.Source] == "" {
			target := helperDir + "/mounts/" + strconv.Itoa(len(l.copied))
			if err := l.copyIn(ctx, m.Source, target, 0o444); err != nil {
				return nil, fmt.Errorf("showing a mounted folder: %w", err)
			}
			l.copied[m.Source] = target
		}
		mounts[i].Source = l.copied[m.Source]
	}
	return mounts, nil
}

// copyIn copies a file or folder, giving everything at least the permissions in floor.
func (l *launcher) copyIn(ctx context.Context, source, target string, floor int64) error {
	source, err := filepath.EvalSymlinks(source)
	if err != nil {
		return err
	}
	r, w := io.Pipe()
	defer r.Close()
	go func() {
		buffered := bufio.NewWriterSize(w, 1<<20)
		archive := tar.NewWriter(buffered)
		err := filepath.Walk(source, func(name string, info fs.FileInfo, err error) error {
			if err != nil {
				return err
			}
			inside, err := filepath.Rel(source, name)
			if err != nil {
				return err
			}
			return archiveFile(archive, name, info, path.Join(target[1:], filepath.ToSlash(inside)), floor)
		})
		if err == nil {
			err = archive.Close()
		}
		if err == nil {
			err = buffered.Flush()
		}
		w.CloseWithError(err)
	}()
	return l.client.CopyToContainer(ctx, l.id, "/", r, container.CopyToContainerOptions{})
}

func archiveFile(archive *tar.Writer, name string, info fs.FileInfo, target string, floor int64) (err error) {
	header := &tar.Header{Name: target, Mode: int64(info.Mode().Perm()) | floor, ModTime: info.ModTime()}
	if info.IsDir() || header.Mode&0o100 != 0 {
		header.Mode |= 0o111
	}
	switch {
	case info.IsDir():
		header.Typeflag = tar.TypeDir
	case info.Mode()&fs.ModeSymlink != 0:
		header.Typeflag = tar.TypeSymlink
		if header.Linkname, err = os.Readlink(name); err != nil {
			return err
		}
	case info.Mode().IsRegular():
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		header.Size = info.Size()
		return archiveEntry(archive, header, file)
	default:
		return nil
	}
	return archive.WriteHeader(header)
}

func archiveEntry(archive *tar.Writer, header *tar.Header, content io.Reader) error {
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err := io.Copy(archive, content)
	return err
}
