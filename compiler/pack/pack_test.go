package pack

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema/diag"
)

func mustRead(t testing.TB, files fstest.MapFS) *Pack {
	t.Helper()
	p, err := read(load.Tree{FS: files})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func sound() fstest.MapFS {
	return fstest.MapFS{
		"suite.cue":        {Data: []byte("a: 1\nb: 2\n"), Mode: 0o644},
		"LICENSE.txt":      {Data: []byte("Terms.\n"), Mode: 0o644},
		"files/app":        {Mode: fs.ModeDir | 0o755},
		"files/app/empty":  {Mode: fs.ModeDir | 0o700},
		"files/app/.run":   {Data: []byte("a\r\n"), Mode: 0o755},
		"files/app/é.data": {Data: []byte{0, 0xff}, Mode: 0o600},
	}
}

func TestWhatTheDigestCovers(t *testing.T) {
	want := mustRead(t, sound())
	for _, row := range []struct {
		name, data string
		mode       fs.FileMode
		counts     bool
	}{
		{name: "suite.cue", data: "\ufeffa: 1\r\nb: 2\r\n", mode: 0o600},
		{name: "suite.lock", data: "redcase-lock 1\nversion 1.0 sha256:00\n"},
		{name: ".env"},
		{name: "runs/episodes.jsonl"},
		{name: "seeds/a.cue~"},
		{name: "files/app/.git/config"},
		{name: "files/app/.run", data: "a\r\n", mode: 0o775},
		{name: "files/app/.run", data: "a\r\n", mode: 0o644, counts: true},
		{name: "files/app/.run", data: "a\n", mode: 0o755, counts: true},
		{name: "LICENSE.txt", data: "Other terms.\n", counts: true},
		{name: "templates/words.txt", counts: true},
	} {
		files := sound()
		files[row.name] = &fstest.MapFile{Data: []byte(row.data), Mode: row.mode}
		got := mustRead(t, files)
		if (got.Digest != want.Digest) != row.counts || bytes.Equal(got.Bytes, want.Bytes) == row.counts {
			t.Errorf("%+v", row)
		}
	}
}

// Locks hold digests, so the same contents must give this one for good.
func TestTheDigestIsStable(t *testing.T) {
	const want = "sha256:87c76318be19b8a52861686a9ce0faa8bc63e431bc3b263d6e6a40fa80fe92c3"
	if got := mustRead(t, sound()).Digest; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAWorldTakesTheSameFolderFromTheFile(t *testing.T) {
	parsed, err := Parse("pack", mustRead(t, sound()).Bytes)
	if err != nil {
		t.Fatal(err)
	}
	ref := load.FolderRef{Path: "files/app"}
	got, want := load.Tree{FS: parsed.FS}.ReadFolder(ref), load.Tree{FS: sound()}.ReadFolder(ref)
	if len(want.Files) != 3 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAFolderThatAZipOnlyImpliesCanBeWrittenTo(t *testing.T) {
	p, err := Parse("pack", zipOf(t, &zip.FileHeader{Name: "files/app/sub/a", UncompressedSize64: 2}))
	if err != nil {
		t.Fatal(err)
	}
	folder := load.Tree{FS: p.FS}.ReadFolder(load.FolderRef{Path: "files/app"})
	if _, hasMode := folder.Files["sub"]; hasMode || folder.Files["sub/a"].Text != "ab" {
		t.Errorf("got %+v", folder)
	}
}

func TestALinkInAFolderIsRefused(t *testing.T) {
	dir, decoy := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, SuiteFile), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(decoy, filepath.Join(dir, "seeds")); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), `"seeds" is a link`) {
		t.Errorf("got %v", err)
	}
}

// zipOf returns a zip with a suite.cue, and two bytes under each header whatever it says.
func zipOf(t testing.TB, headers ...*zip.FileHeader) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	if _, err := archive.Create(SuiteFile); err != nil {
		t.Fatal(err)
	}
	for _, header := range headers {
		header.CompressedSize64 = 2
		out, err := archive.CreateRaw(header)
		if err == nil {
			_, err = out.Write([]byte("ab"))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestHostileFiles(t *testing.T) {
	link := &zip.FileHeader{Name: "files/link"}
	link.SetMode(fs.ModeSymlink | 0o777)
	var many []*zip.FileHeader
	for i := range MaxEntries {
		many = append(many, &zip.FileHeader{Name: fmt.Sprint("files/", i)})
	}
	var deep []*zip.FileHeader
	for i := range MaxEntries / 100 {
		deep = append(deep, &zip.FileHeader{Name: fmt.Sprint(i, strings.Repeat("/a", 101))})
	}
	named := func(name string) *zip.FileHeader { return &zip.FileHeader{Name: name} }
	sized := func(size uint64) *zip.FileHeader { return &zip.FileHeader{Name: "files/a", UncompressedSize64: size} }
	for _, row := range []struct {
		want string
		data []byte
	}{
		{want: "not a plain path", data: zipOf(t, named("../seeds/a.cue"))},
		{want: "not a plain path", data: zipOf(t, named("/seeds/a.cue"))},
		{want: "a backslash", data: zipOf(t, named(`seeds\..\..\a.cue`))},
		{want: "parts", data: zipOf(t, named(strings.Repeat("a/", 200)+"a"))},
		{want: "is a link", data: zipOf(t, link)},
		{want: "twice", data: zipOf(t, named(SuiteFile))},
		{want: "duplicate", data: zipOf(t, named("files/a"), named("files/a/b"))},
		{want: "limit of 128 MiB", data: zipOf(t, sized(MaxBytes+1))},
		{want: "limit of 128 MiB", data: zipOf(t, sized(1<<63))},
		{want: `cannot read "files/a"`, data: zipOf(t, sized(1))},
		{want: "limit of 50000 files", data: zipOf(t, many...)},
		{want: "limit of 50000 files", data: zipOf(t, deep...)},
		{want: "not a pack", data: []byte("text")},
	} {
		if _, err := Parse("pack", row.data); diag.Of(err) == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("got %v, want %q", err, row.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(mustRead(f, sound()).Bytes)
	f.Add(zipOf(f, &zip.FileHeader{Name: "files/a/b", UncompressedSize64: 2}))
	f.Add(mustRead(f, fstest.MapFS{SuiteFile: {Data: []byte("\ufeff\ufeffa\r\r\r\n")}}).Bytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Parse("pack", data)
		if err != nil {
			if diag.Of(err) == nil {
				t.Errorf("not reported as a fault of the input: %v", err)
			}
			return
		}
		if again, err := Parse("pack", p.Bytes); err != nil || again.Digest != p.Digest {
			t.Errorf("the pack does not read back: %v", err)
		}
	})
}
