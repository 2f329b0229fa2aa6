// Package export writes a frozen suite in the forms that other tools take.
//
// Programs in an export are the same for every suite, and lie under files/.
// Case text only ever goes into data, and verdicts come from redcase serve.
package export

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"embed"
	"io"
	"io/fs"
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

// Format is a form that a suite can be exported in.
type Format struct {
	Name, Usage string
	// refuses says why the format cannot express a case, or nothing if it can. Nil takes all.
	refuses func(*item) string
	write   func(*job) error
}

// Formats lists the formats, runners first.
func Formats() []Format {
	return []Format{
		{Inspect, "a task for Inspect AI", needsJudge, writeInspect},
		{Harbor, "task folders for Harbor", harborRefuses, writeHarbor},
		{AgentDojo, "a package for AgentDojo's benchmark script", dojoRefuses, writeDojo},
		{Promptfoo, "a configuration for promptfoo", needsJudge, writePromptfoo},
		{"huggingface", "a data set: Parquet, a card and Croissant metadata", nil, writeHuggingFace},
		{"jsonl", "a line of JSON for each case", nil, writeJSONL},
		{"dir", "a folder for each case, with its four parts", nil, writeDir},
	}
}

// The formats that run cases, and whose results can be imported.
const (
	Inspect   = "inspect"
	Harbor    = "harbor"
	AgentDojo = "agentdojo"
	Promptfoo = "promptfoo"
)

func needsJudge(c *item) string {
	if c.Verifier.Violation == "" {
		return "it is unproved: only a model judge can give its verdict"
	}
	return ""
}

// job is one export under way. Its exported fields are what a README can name.
type job struct {
	Manifest
	Meta schema.Suite

	ctx     context.Context
	format  Format
	suite   *suite.Suite
	dir     *safefile.Dir
	archive *freeze.Writer
}

// Write exports the selected cases of a frozen suite to dir, whole or not at all.
func (f Format) Write(ctx context.Context, s *suite.Suite, dir string) (*Manifest, error) {
	digest, err := s.Digest(ctx)
	if err != nil {
		return nil, err
	}
	j := &job{
		Manifest: Manifest{Version: Version, Format: f.Name, Suite: s.Meta.Name, SuiteVersion: s.Meta.Version, Digest: digest, Skipped: []Skip{}},
		Meta:     s.Meta, ctx: ctx, format: f, suite: s,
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
		return diag.Faultf(j.Suite, "nothing-exported", "the %s format can express none of the cases; of %s, for one, %s", j.Format, first.ID, first.Reason)
	}
	return cmp.Or(j.writeJSON(manifestName, j.Manifest), j.writeReadme())
}

func (j *job) writeReadme() error {
	page, err := template.New(j.Format+".md").Funcs(template.FuncMap{"lower": strings.ToLower, "quote": quote}).
		ParseFS(files, "files/readme/"+j.Format+".md", "files/readme/parts.md")
	if err != nil {
		return err
	}
	return j.stream("README.md", func(w io.Writer) error { return page.Execute(w, j) })
}

// stream adds a file that is written in many small pieces.
func (j *job) stream(name string, fill func(io.Writer) error) error {
	return j.dir.Stream(name, 0o666, func(w io.Writer) error {
		buffer := bufio.NewWriterSize(w, 1<<16)
		return cmp.Or(fill(buffer), buffer.Flush())
	})
}

// writeLines adds a file with a line of JSON for each case.
func (j *job) writeLines(name string, line func(*item) (any, error)) error {
	return j.stream(name, func(w io.Writer) error {
		return eachCase(j, func(c *item) ([]byte, error) {
			value, err := line(c)
			if err != nil {
				return nil, err
			}
			data, err := schema.Canonical(value)
			return append(escapeBreaks(data), '\n'), err
		}, func(data []byte) error {
			_, err := w.Write(data)
			return err
		})
	})
}

// escapeBreaks spells out the one line break that JSON lets stand, at which Python and YAML split lines.
func escapeBreaks(data []byte) []byte {
	return bytes.ReplaceAll(data, []byte("\u0085"), []byte(`\u0085`))
}

func (j *job) writeJSON(name string, v any) error {
	data, err := schema.Indented(v)
	if err != nil {
		return err
	}
	return j.dir.WriteFile(name, append(data, '\n'))
}

// copyFiles adds the fixed files of this format, and the client for serve in each of the folders given.
func (j *job) copyFiles(clientDirs ...string) error {
	root := "files/" + j.Format + "/"
	err := fs.WalkDir(files, "files/"+j.Format, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, root+"task/") {
			return err
		}
		return j.dir.WriteFile(strings.TrimPrefix(name, root), fixed(strings.TrimPrefix(name, "files/")))
	})
	for _, dir := range clientDirs {
		err = cmp.Or(err, j.dir.WriteFile(dir+"/redcase_client.py", fixed("redcase_client.py")))
	}
	return err
}

func fixed(name string) []byte {
	data, err := files.ReadFile("files/" + name)
	if err != nil {
		panic(err) // The names are constants, and the tests reach them all.
	}
	return data
}
