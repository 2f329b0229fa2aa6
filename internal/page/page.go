// Package page writes self-contained HTML pages that work offline, and holds the viewer that they share.
//
// A page embeds a folder web/ with main.js and style.css, and writes its data with [Data].
// web/viewer.js here says how main.js starts the viewer.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

var (
	//go:embed page.css
	baseStyle string
	//go:embed web/*.js
	viewer embed.FS
	//go:embed third_party/preact/preact.min.js
	preact string
	//go:embed third_party/preact/LICENSE
	preactLicense string
)

// Page is one HTML file.
type Page struct {
	Title string
	// Web holds web/main.js, the modules that it imports, and web/style.css. None may hold anything from a case.
	Web fs.FS
	// Markers are do-not-train markers, shown at its foot.
	Markers []string
	// Body writes the page's data.
	Body func(io.Writer) error
}

// Write writes the page. Its content policy lets only its own script run and
// nothing load, so text that slipped past escaping still could not act.
func (p Page) Write(w io.Writer) error {
	style, script, err := p.program()
	if err != nil {
		return err
	}
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s",
		hashSource(style), hashSource(script))
	_, err = fmt.Fprintf(w, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>%s</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="%s">
<style>%s</style>
<body>
<div id="viewer"><main aria-busy="true"><p class="notice">Opening… This page needs JavaScript. It loads nothing from the network.</p></main></div>
`, html.EscapeString(p.Title), policy, style)
	if err != nil {
		return err
	}
	if err := p.Body(w); err != nil {
		return err
	}
	// An apostrophe is left as it is, so that a search of the file finds a marker that has one.
	asText := strings.NewReplacer("&", "&amp;", "<", "&lt;")
	footer := ""
	if len(p.Markers) > 0 {
		footer = `<footer class="muted">` + asText.Replace(strings.Join(p.Markers, "\n")) + "</footer>\n"
	}
	_, err = fmt.Fprintf(w, "%s<script type=\"module\">%s</script>\n", footer, script)
	return err
}

// program returns the page's stylesheet and script.
func (p Page) program() (style, script string, err error) {
	ownStyle, err := fs.ReadFile(p.Web, "web/style.css")
	if err != nil {
		return "", "", err
	}
	modules, err := link(p.Web)
	return baseStyle + string(ownStyle), "/* Preact\n" + preactLicense + "*/\n" + preact + "\n" + modules, err
}

// hashSource names an inline text in a content policy.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Data writes v into a page's body, compressed and inert, for its script to read with unpack(id).
// Split what is large into several, and unpack each when it is needed.
func Data(w io.Writer, id string, v any) error {
	packed, err := Pack(v)
	if err != nil {
		return err
	}
	return packed.Write(w, id)
}

// Packed is a value that is ready for a page.
type Packed []byte

// A compressor is far larger than most of what it packs.
var packers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Pack is the slow half of [Data], for doing several at once.
func Pack(v any) (Packed, error) {
	var out bytes.Buffer
	packer := packers.Get().(*gzip.Writer)
	defer packers.Put(packer)
	packer.Reset(&out)
	err := errors.Join(json.NewEncoder(packer).Encode(v), packer.Close())
	return base64.StdEncoding.AppendEncode(nil, out.Bytes()), err
}

// Write is the other half.
func (p Packed) Write(w io.Writer, id string) error {
	_, err := fmt.Fprintf(w, "<script type=\"application/octet-stream\" id=\"%s\">%s</script>\n", html.EscapeString(id), p)
	return err
}

// Heat returns the class that shades a cell of a table.heat, for a value from 0 to 1.
func Heat(value float64) string { return fmt.Sprint("heat", min(max(int(value*8), 0), 7)) }
