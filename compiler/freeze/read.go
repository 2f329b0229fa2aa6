package freeze

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/redcase/redcase/compiler/pack"
	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Archive is a frozen suite, open for reading. It is untrusted input: whatever
// is read from it is checked against its digests first. It is safe for concurrent use.
type Archive struct {
	// Path is what messages call it.
	Path     string
	Manifest Manifest

	file    *os.File
	size    int64
	members map[string]*zip.File
	// listings holds the index by goal, and order has the same by the cases' ids.
	listings map[string]*listing
	order    []*listing
	// sizes has each member's, uncompressed.
	sizes  map[string]uint64
	joiner parts.Joiner
}

// Open checks an archive's seal, and reads its manifest and index.
func Open(path string) (*Archive, error) { return OpenAs(path, path) }

// OpenAs is [Open] for a file that the user knows by another name.
func OpenAs(path, name string) (*Archive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	a := &Archive{Path: name, file: file, members: map[string]*zip.File{}, listings: map[string]*listing{}}
	if err := a.open(); err != nil {
		file.Close()
		return nil, err
	}
	return a, nil
}

// Close releases the file.
func (a *Archive) Close() error { return a.file.Close() }

// Bytes reads the file that was opened, even if its path names another by now.
func (a *Archive) Bytes() *io.SectionReader { return io.NewSectionReader(a.file, 0, a.size) }

func (a *Archive) damaged(format string, args ...any) error {
	return diag.Faultf(a.Path, "bad-archive", format, args...)
}

// isArchive reports whether the file at path ends as an archive does.
func isArchive(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, _, ok := readSeal(file)
	return ok
}

// isPack reports whether a file is a zip of a suite's sources.
func isPack(file *os.File, size int64) bool {
	if size > pack.MaxFileBytes {
		return false
	}
	reader, err := zip.NewReader(file, size)
	return err == nil && slices.ContainsFunc(reader.File, func(f *zip.File) bool { return f.Name == pack.SuiteFile })
}

func readSeal(file *os.File) (seal string, size int64, ok bool) {
	info, err := file.Stat()
	if err != nil {
		return "", 0, false
	}
	end := make([]byte, sealLength)
	_, err = file.ReadAt(end, info.Size()-int64(sealLength))
	return string(end), info.Size(), err == nil && bytes.HasPrefix(end, []byte(sealPrefix))
}

func (a *Archive) open() error {
	seal, size, ok := readSeal(a.file)
	if !ok && isPack(a.file, size) {
		problem := diag.Faultf(a.Path, "bad-archive", "this is a pack, and a frozen archive is needed here")
		problem.Hint = "require it under packs in a suite.cue, and run redcase fetch"
		return problem
	}
	if !ok {
		return a.damaged("is not a redcase archive, or its end is damaged or cut off")
	}
	a.size = size
	sum := sha256.New()
	if _, err := io.CopyN(sum, a.file, size-int64(sealLength)); err != nil {
		return err
	}
	if seal != fmt.Sprintf("%s%x", sealPrefix, sum.Sum(nil)) {
		return a.damaged("has changed since it was frozen: its bytes do not match its checksum")
	}
	reader, err := zip.NewReader(a.file, size)
	if err != nil {
		return a.damaged("%v", err)
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)
	a.sizes = map[string]uint64{}
	var total uint64
	for _, member := range reader.File {
		// The zip reader stops a member that runs past the size it declares.
		total += member.UncompressedSize64
		if member.UncompressedSize64 > MaxMemberBytes || total > MaxTotalBytes {
			return a.damaged("unpacks to more than the limit of %d MiB a member and %d GiB in all",
				MaxMemberBytes>>20, MaxTotalBytes>>30)
		}
		if a.members[member.Name] != nil {
			return a.damaged("holds %q twice", member.Name)
		}
		a.members[member.Name] = member
		a.sizes[member.Name] = member.UncompressedSize64
	}
	if err := a.readJSON(manifestName, &a.Manifest); err != nil {
		return err
	}
	if a.Manifest.Format < firstFormat || a.Manifest.Format > Format {
		return a.damaged("has format %d, and this redcase reads up to format %d; a newer one may read it",
			a.Manifest.Format, Format)
	}
	suite := a.Manifest.Suite
	if !suiteName().MatchString(suite.Name+" "+suite.Version) || !forms()["date"].MatchString(suite.Released) {
		return a.damaged("has a malformed name or version")
	}
	if err := vetCredits(suite); err != nil {
		return a.damaged("%v", err)
	}
	if err := checkParts(a.Manifest.Parts, a.sizes); err != nil {
		return a.damaged("%v", err)
	}
	return a.readIndex()
}

var suiteName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z0-9][a-z0-9-]* [0-9][0-9A-Za-z.-]*$`)
})

func (a *Archive) read(name string) ([]byte, error) {
	member := a.members[name]
	if member == nil {
		return nil, a.damaged("lacks %s", name)
	}
	reader, err := member.Open()
	if err != nil {
		return nil, a.damaged("%s: %v", name, err)
	}
	defer reader.Close()
	buffer := bytes.NewBuffer(make([]byte, 0, member.UncompressedSize64+bytes.MinRead))
	if _, err := buffer.ReadFrom(reader); err != nil {
		return nil, a.damaged("%s: %v", name, err)
	}
	data := buffer.Bytes()
	if name != manifestName && schema.Digest(data) != a.Manifest.Members[name] {
		return nil, a.damaged("%s does not match its digest", name)
	}
	return data, nil
}

func (a *Archive) readJSON(name string, v any) error {
	data, err := a.read(name)
	if err != nil {
		return err
	}
	return a.decode(name, data, v)
}

func (a *Archive) decode(name string, data []byte, v any) error {
	if err := checkShape(data); err != nil {
		return a.damaged("%s %v", name, err)
	}
	if err := schema.Decode(data, v); err != nil {
		return a.damaged("%s: %v", name, err)
	}
	return nil
}
