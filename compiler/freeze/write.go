package freeze

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Writer streams an archive. The same cases and proofs give the same bytes.
type Writer struct {
	out io.Writer
	sum hash.Hash
	// pending holds what the zip writer has produced and out has not yet had.
	pending  bytes.Buffer
	zip      *zip.Writer
	manifest Manifest
	index    bytes.Buffer
	digester schema.Digester
	splitter parts.Splitter
	// markers go into every member, and into the comment, which is not compressed.
	markers schema.Markers
	// sizes has each member's, uncompressed.
	sizes map[string]uint64
}

// NewWriter starts an archive of a suite.
func NewWriter(out io.Writer, suite schema.Suite) *Writer {
	w := &Writer{sum: sha256.New(), digester: schema.NewDigester(), sizes: map[string]uint64{}}
	w.manifest = Manifest{Format: Format, Suite: suite, Members: map[string]string{}, Parts: map[string][]string{}}
	w.markers = suite.Markers()
	w.splitter.Store, w.splitter.Markers = w.addPart, w.markers
	w.out = io.MultiWriter(out, w.sum)
	w.zip = zip.NewWriter(&w.pending)
	// The standard library's compressor changes with the Go release; this one is pinned.
	deflater, err := flate.NewWriter(nil, flate.DefaultCompression)
	w.zip.RegisterCompressor(zip.Deflate, func(member io.Writer) (io.WriteCloser, error) {
		deflater.Reset(member)
		return deflater, err
	})
	return w
}

// Add appends a goal's cases. Their ids must follow those added before.
func (w *Writer) Add(goal *compiler.Goal, proof *prove.Proof) error {
	goalID := prove.GoalID(goal)
	return cmp.Or(w.list(goal), w.addCases(goalID, goal.Family), w.addJSON(proofName(goalID), proof))
}

// Take is [Writer.Add] for what was read from an archive, if from is not nil.
// A whole goal is then copied as it is stored, unless its world is in parts or its markers differ.
func (w *Writer) Take(from *Archive, goal *compiler.Goal, proof *prove.Proof) error {
	goalID := prove.GoalID(goal)
	if from == nil || len(goal.Cases) < len(from.listings[goalID].ids) {
		return w.Add(goal, proof)
	}
	if !slices.Equal(w.markers, from.Manifest.Suite.Markers()) {
		return w.Add(goal, proof)
	}
	if from.Manifest.Parts[goalID] != nil {
		// A part can also hold what only other goals have, and those may be held out.
		return cmp.Or(w.list(goal), w.addCases(goalID, goal.Family), w.copy(from, proofName(goalID)))
	}
	return cmp.Or(w.list(goal), w.copy(from, casesName(goalID)), w.copy(from, proofName(goalID)))
}

func (w *Writer) list(goal *compiler.Goal) error {
	if goal.Verifier.FirstFormat {
		w.manifest.Format = firstFormat
	}
	for _, c := range goal.Cases {
		line, err := schema.Canonical(c.Entry)
		if err != nil {
			return err
		}
		if w.manifest.Cases == 0 {
			line = w.markers.InJSON(line)
		}
		w.index.Write(append(line, '\n'))
		w.digester.Add(c.Entry)
		w.manifest.Cases++
	}
	return nil
}

// header holds nothing that differs between hosts, nor anything of a copied member's but its content.
func header(name string) *zip.FileHeader {
	const (
		firstDate   = 1<<5 | 1 // 1 January 1980, the earliest that zip can say
		sizesFollow = 1 << 3
		version     = 20
	)
	return &zip.FileHeader{
		Name: name, Method: zip.Deflate, ModifiedDate: firstDate, Flags: sizesFollow,
		CreatorVersion: version, ReaderVersion: version,
	}
}

func (w *Writer) copy(from *Archive, name string) error {
	stored, h := from.members[name], header(name)
	h.Method = stored.Method
	h.CRC32 = stored.CRC32
	h.CompressedSize64 = stored.CompressedSize64
	h.UncompressedSize64 = stored.UncompressedSize64
	w.sizes[name] = stored.UncompressedSize64
	packed, err := stored.OpenRaw()
	if err != nil {
		return err
	}
	member, err := w.zip.CreateRaw(h)
	if err != nil {
		return err
	}
	return w.fill(member, packed, name, from.Manifest.Members[name])
}

func (w *Writer) addJSON(name string, v any) error {
	data, err := schema.Canonical(v)
	if err != nil {
		return err
	}
	if err := checkShape(data); err != nil {
		return diag.Faultf(name, "too-large", "%v", err)
	}
	return w.add(name, w.markers.InJSON(data))
}

func (w *Writer) add(name string, data []byte) error {
	if len(data) > MaxMemberBytes {
		return diag.Faultf(name, "too-large", "would be %d bytes, and an archive's limit is %d", len(data), MaxMemberBytes)
	}
	w.sizes[name] = uint64(len(data))
	member, err := w.zip.CreateHeader(header(name))
	if err != nil {
		return err
	}
	return w.fill(member, bytes.NewReader(data), name, schema.Digest(data))
}

func (w *Writer) fill(member io.Writer, content io.Reader, name, digest string) error {
	if _, err := io.Copy(member, content); err != nil {
		return err
	}
	w.manifest.Members[name] = digest
	_, err := w.pending.WriteTo(w.out)
	return err
}

// Close finishes the archive and returns the suite's digest.
func (w *Writer) Close() (string, error) {
	w.manifest.Digest = w.digester.Digest()
	if err := w.add(indexName, w.index.Bytes()); err != nil {
		return "", err
	}
	if err := w.addJSON(manifestName, w.manifest); err != nil {
		return "", err
	}
	if err := checkParts(w.manifest.Parts, w.sizes); err != nil {
		return "", diag.Faultf(w.manifest.Suite.Name, "too-large", "the archive %v", err)
	}
	comment := strings.Repeat(" ", sealLength)
	if len(w.markers) > 0 {
		comment = w.markers.String() + "\n" + comment
	}
	if err := w.zip.SetComment(comment); err != nil {
		return "", err
	}
	if err := w.zip.Close(); err != nil {
		return "", err
	}
	if _, err := w.out.Write(w.pending.Bytes()[:w.pending.Len()-sealLength]); err != nil {
		return "", err
	}
	_, err := fmt.Fprintf(w.out, "%s%x", sealPrefix, w.sum.Sum(nil))
	return w.manifest.Digest, err
}
