package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/engine/sandbox/docker"
)

func init() {
	register(&cli.Command{
		Name: "image", Category: groupHost, Usage: "make the image of the docker sandbox",
		Description: "   redcase image build",
		Subcommands: []*cli.Command{{
			Name: "build", Usage: "build the image, which the docker sandbox otherwise does on first use",
			Description: `   redcase image build
   redcase image build --base debian:12 --package nodejs --package jq`,
			Flags: []cli.Flag{
				&cli.StringFlag{
					Name: "base", Value: docker.DefaultBase, EnvVars: []string{docker.BaseVariable},
					Usage: "build on `IMAGE`, a Debian or an Ubuntu",
				},
				&cli.StringSliceFlag{Name: "package", Usage: "also install the package `NAME`; can be repeated"},
				&cli.StringFlag{
					Name: "tag", Value: docker.DefaultImage, EnvVars: []string{docker.ImageVariable},
					Usage: "call the image `NAME`",
				},
			},
			Action: action(buildImage),
		}, {
			Name: "recipe", Usage: "print the image's Dockerfile",
			Description: "   redcase image recipe > Dockerfile",
			Action: action(func(c *cli.Context) (result, error) {
				if err := wantArgs(c, 0, 0); err != nil {
					return nil, err
				}
				return imageRecipe{Recipe: docker.Recipe}, nil
			}),
		}},
	})
}

type imageRecipe struct {
	Recipe string `json:"recipe"`
}

func (r imageRecipe) Print(w io.Writer) { fmt.Fprint(w, r.Recipe) }

type builtImage struct {
	Image  string `json:"image"`
	Base   string `json:"base"`
	Digest string `json:"digest"`
}

func (b builtImage) Print(w io.Writer) {
	fmt.Fprintf(w, "Built %s on %s: %s\n", b.Image, b.Base, b.Digest)
	if b.Image != docker.ImageName() {
		fmt.Fprintf(w, "To use it, set %s=%s\n", docker.ImageVariable, b.Image)
	}
}

func buildImage(c *cli.Context) (result, error) {
	if err := wantArgs(c, 0, 0); err != nil {
		return nil, err
	}
	image, err := docker.Image{Name: c.String("tag"), Base: c.String("base"), Packages: c.StringSlice("package")}.OrDefault()
	if err != nil {
		return nil, err
	}
	engine, err := docker.Connect(c.Context)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	digest, err := engine.Build(c.Context, image, outputOf(c).log())
	if err != nil {
		return nil, err
	}
	return builtImage{Image: image.Name, Base: image.Base, Digest: digest}, nil
}
