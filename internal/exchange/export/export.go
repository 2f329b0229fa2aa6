// Package export writes a frozen suite in the forms that other tools take.
//
// Programs in an export are the same for every suite, and lie under files/.
// Case text only ever goes into data, and verdicts come from redcase serve.
package export

import (
	"cmp"
	"context"
	"embed"
	"io"
	"strings"
	"text/template"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

//go:embed files/*.py files/readme files/*/*.py files/*/*.yaml files/harbor/images/*.py files/harbor/images/*.sh
//go:embed files/harbor/images/Dockerfile files/harbor/task/*.* files/agentdojo/redcase_dojo/*.py
var files embed.FS

// job is one export under way. Its exported fields are what a README can name.
type job struct {
	Manifest
	Meta schema.Suite
	// Packs are those that the cases draw on.
	Packs []schema.Pack
	// Markers go into every file, but for those that could reach an agent.
	Markers schema.Markers

	ctx     context.Context
	format  Format
	suite   *suite.Suite
	dir     *safefile.Dir
	archive *freeze.Writer
}

// Write exports the selected cases of a frozen suite to dir, whole or not at all.
func (f Format) Write(ctx context.Context, s *suite.Suite, dir string) (*Manifest, error) {
	entries, err := s.Entries(ctx)
	if err != nil {
		return nil, err
	}
	j := &job{Meta: s.Meta, Packs: schema.PacksOf(entries), Markers: s.Meta.Markers(), ctx: ctx, format: f, suite: s}
	j.Manifest = Manifest{
		Version: Version, Format: f.Name, Skipped: []Skip{},
		Suite: s.Meta.Name, SuiteVersion: s.Meta.Version, Digest: schema.SuiteDigest(entries),
	}
	if err := safefile.Generate(dir, j.fill); err != nil {
		return nil, err
	}
	return &j.Manifest, nil
}

func (j *job) fill(dir *safefile.Dir) error {
	j.dir = dir
	err := j.stream(ArchiveName, func(w io.Writer) error {
		j.archive = freeze.NewWriter(w, j.Meta)
		if err := j.format.write(j); err != nil {
			return err
		}
		_, err := j.archive.Close()
		return err
	})
	if err != nil {
		return err
	}
	if j.Exported == 0 {
		first := j.Skipped[0]
		return diag.Faultf(j.Suite, "nothing-exported",
			"the %s format can express none of the cases; of %s, for one, %s", j.Format, first.ID, first.Reason)
	}
	return cmp.Or(j.writeJSON(manifestName, j.Manifest), j.writeReadme(), j.writeCFF())
}

func (j *job) writeReadme() error {
	funcs := template.FuncMap{"lower": strings.ToLower, "quote": quote, "codeBlock": codeBlock}
	page, err := template.New(j.Format+".md").Funcs(funcs).
		ParseFS(files, "files/readme/"+j.Format+".md", "files/readme/parts.md")
	if err != nil {
		return err
	}
	return j.stream("README.md", func(w io.Writer) error {
		return cmp.Or(page.Execute(w, j), page.ExecuteTemplate(w, "credits", j))
	})
}
