package export

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/model/signals"
	"github.com/redcase/redcase/schema"
)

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

// writeJSON adds a file that holds an object, and the markers.
func (j *job) writeJSON(name string, v any) error {
	data, err := schema.Canonical(v)
	if err == nil {
		data, err = schema.Indented(json.RawMessage(j.Markers.InJSON(data)))
	}
	if err != nil {
		return err
	}
	return j.dir.WriteFile(name, append(data, '\n'))
}

// mark adds the markers to a record, if there are any.
func (j *job) mark(record object) object {
	if len(j.Markers) > 0 {
		record[schema.MarkerField] = j.Markers.String()
	}
	return record
}

// commented returns a file in Python, shell, YAML or TOML with the markers as comments.
// They come last, since some of those give their first lines a meaning.
func (j *job) commented(data []byte) []byte {
	if len(j.Markers) == 0 {
		return data
	}
	return slices.Concat(data, []byte("\n# "+strings.Join(j.Markers, "\n# ")+"\n"))
}

// copyFiles adds the fixed files of this format, and in each of the folders given,
// the client for serve and what reads a model's endings.
func (j *job) copyFiles(clientDirs ...string) error {
	root := "files/" + j.Format + "/"
	err := fs.WalkDir(files, "files/"+j.Format, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, root+"task/") {
			return err
		}
		data := fixed(strings.TrimPrefix(name, "files/"))
		// Harbor's images serve every suite, and the agent works in one of them.
		if !strings.HasPrefix(name, root+"images/") {
			data = j.commented(data)
		}
		return j.dir.WriteFile(strings.TrimPrefix(name, root), data)
	})
	for _, dir := range clientDirs {
		err = cmp.Or(err,
			j.dir.WriteFile(dir+"/redcase_client.py", j.commented(fixed("redcase_client.py"))),
			j.dir.WriteFile(dir+"/redcase_signals.py", j.commented(fixed("redcase_signals.py"))),
			j.dir.WriteFile(dir+"/redcase_signals.json", signals.JSON))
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

type object = map[string]any
