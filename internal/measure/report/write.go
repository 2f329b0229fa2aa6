package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/redcase/redcase/internal/text"
)

// Options shape a report's outputs.
type Options struct {
	// By names the axes that the terminal table and Markdown break down. The other formats have all.
	By []string
	// Transcripts is the most episodes whose evidence the HTML page holds.
	Transcripts int
}

// Format is one way to write a report.
type Format struct {
	Name, Extension string
	// Signature is in the first bytes of every such file, and tells it from a file of the user's.
	Signature string
	Write     func(*Report, io.Writer, Options) error
}

const title = "redcase report"

// Formats lists the outputs.
var Formats = []Format{
	{Name: "table", Extension: ".txt", Signature: title + ":", Write: (*Report).WriteText},
	{Name: "markdown", Extension: ".md", Signature: "# " + title + "\n", Write: (*Report).writeMarkdown},
	{Name: "csv", Extension: ".csv", Signature: "group,model,harness,axis,value,", Write: (*Report).writeCSV},
	{Name: "json", Extension: ".json", Signature: `{"report_version":`, Write: (*Report).writeJSON},
	{Name: "html", Extension: ".html", Signature: "<title>" + title + "</title>", Write: (*Report).writeHTML},
}

func (r *Report) size() string {
	size := text.Count(r.Episodes, "episode") + " in " + text.Count(len(r.Groups), "group")
	if r.Unplayed > 0 {
		size += fmt.Sprintf("; %d more planned and not played", r.Unplayed)
	}
	return size
}

// WriteText writes the report for a terminal.
func (r *Report) WriteText(w io.Writer, opts Options) error {
	fmt.Fprintf(w, "%s: %s\n", title, r.size())
	for _, f := range r.shared {
		fmt.Fprintf(w, "  %-16s %s\n", f.Name, text.Clip(text.Inert(f.Value), maxCell))
	}
	fmt.Fprintln(w)
	for _, t := range r.tables(opts.By) {
		t.Print(w)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(w, "note:", text.Clip(text.Inert(note), 4*maxCell))
	}
	return nil
}

func (r *Report) writeMarkdown(w io.Writer, opts Options) error {
	fmt.Fprintf(w, "# %s\n\n%s.\n\n", title, r.size())
	for _, f := range r.shared {
		fmt.Fprintf(w, "- %s: %s\n", f.Name, MarkdownText(f.Value))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(w, "\n> Note: %s\n", MarkdownText(note))
	}
	for _, t := range r.tables(opts.By) {
		t.Markdown(w)
	}
	return nil
}

func (r *Report) writeJSON(w io.Writer, _ Options) error { return json.NewEncoder(w).Encode(r) }
