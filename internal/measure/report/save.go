package report

import (
	"io"

	"github.com/redcase/redcase/internal/safefile"
)

// Save writes one format to a file, replacing nothing but an earlier report.
func (r *Report) Save(path string, format Format, opts Options) error {
	if err := safefile.Replaceable(path, format.Signature, "a report in the format "+format.Name); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return format.Write(r, w, opts) })
}

// SaveAll writes every format into a folder, as report.html and so on.
func (r *Report) SaveAll(dir string, opts Options) error {
	return safefile.Generate(dir, func(d *safefile.Dir) error {
		for _, format := range Formats {
			write := func(w io.Writer) error { return format.Write(r, w, opts) }
			if err := d.Stream("report"+format.Extension, 0o666, write); err != nil {
				return err
			}
		}
		return nil
	})
}
