package docker

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/containerd/errdefs"
	"github.com/distribution/reference"
	"github.com/docker/docker/api/types/build"

	"github.com/redcase/redcase/schema/diag"
)

// Recipe is the Dockerfile of the sandbox's image.
//
//go:embed Dockerfile
var Recipe string

const (
	// DefaultImage's tag changes with the recipe.
	DefaultImage = "redcase-sandbox:2"
	DefaultBase  = "ubuntu:24.04"
	// ImageVariable names the image to use, and BaseVariable what to build it on.
	ImageVariable = "REDCASE_IMAGE"
	BaseVariable  = "REDCASE_BASE_IMAGE"

	neededPackages = "curl git make openssh-client openssl procps python3 python3-pytest sqlite3"
)

// ImageName is the image that the back end runs.
func ImageName() string { return cmp.Or(os.Getenv(ImageVariable), DefaultImage) }

// Image says what to build. Empty fields take their defaults.
type Image struct {
	Name, Base string
	// Packages are installed besides those that every case needs.
	Packages []string
}

// OrDefault fills in the empty fields, and checks them all.
func (i Image) OrDefault() (Image, error) {
	i.Name, i.Base = cmp.Or(i.Name, ImageName()), cmp.Or(i.Base, os.Getenv(BaseVariable), DefaultBase)
	for _, name := range []string{i.Name, i.Base} {
		if _, err := reference.ParseAnyReference(name); err != nil {
			return i, diag.Usagef("%q is not the name of an image, such as %s", name, DefaultBase)
		}
	}
	packageName := regexp.MustCompile(`^[a-z0-9][a-z0-9.+-]+$`)
	for _, name := range i.Packages {
		if !packageName.MatchString(name) {
			return i, diag.Usagef("%q is not the name of a Debian package", name)
		}
	}
	return i, nil
}

// Digest returns the id of an image, or "" if the engine does not have it.
func (e *Engine) Digest(ctx context.Context, name string) (string, error) {
	image, err := e.client.ImageInspect(ctx, name)
	if errdefs.IsNotFound(err) {
		return "", nil
	}
	return image.ID, err
}

// Build builds the recipe, and returns the image's digest.
func (e *Engine) Build(ctx context.Context, image Image, progress io.Writer) (string, error) {
	image, err := image.OrDefault()
	if err != nil {
		return "", err
	}
	var folder bytes.Buffer
	archive := tar.NewWriter(&folder)
	header := &tar.Header{Name: "Dockerfile", Mode: 0o644, Size: int64(len(Recipe))}
	if err := errors.Join(archiveEntry(archive, header, strings.NewReader(Recipe)), archive.Close()); err != nil {
		return "", err
	}
	packages := strings.Join(append([]string{neededPackages}, image.Packages...), " ")
	fmt.Fprintf(progress, "Building %s on %s.\n", image.Name, image.Base)
	response, err := e.client.ImageBuild(ctx, &folder, build.ImageBuildOptions{
		Tags: []string{image.Name}, BuildArgs: map[string]*string{"BASE": &image.Base, "PACKAGES": &packages},
		Remove: true, ForceRemove: true, Version: build.BuilderV1,
	})
	if err == nil {
		defer response.Body.Close()
		err = followBuild(response.Body, progress)
	}
	if err != nil {
		return "", fmt.Errorf("building %s on %s: %w", image.Name, image.Base, err)
	}
	return e.Digest(ctx, image.Name)
}

// followBuild passes on a build's log. A build that fails still answers 200, and says so only there.
func followBuild(log io.Reader, progress io.Writer) error {
	var last string
	for decoder := json.NewDecoder(log); ; {
		var line struct {
			Stream      string
			ErrorDetail struct{ Message string }
		}
		if err := decoder.Decode(&line); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if message := line.ErrorDetail.Message; message != "" {
			return errors.New(strings.TrimSpace(last + "\n" + message))
		}
		if _, complaint, ok := strings.Cut(line.Stream, "E: "); ok {
			last = strings.TrimSpace(strings.TrimSuffix(complaint, "\x1b[0m"))
		}
		fmt.Fprint(progress, strings.NewReplacer("\x1b[91m", "", "\x1b[0m", "", "\r", "").Replace(line.Stream))
	}
}
