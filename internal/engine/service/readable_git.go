package service

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/ascii85"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/engine/gitrepo"
)

// A repository can leave without a push: as a bundle, which holds a pack, as patches, or as an archive of its .git folder.

var (
	errChanceSignature = errors.New("the data only begins like an archive")
	// errSpent ends all unpacking, after an amount of work that no member accounts for.
	errSpent = fmt.Errorf("%w, and may have used up the allowance", errUnreadable)
)

// readZlib reads a stream such as one of git's loose objects.
func readZlib(r *bytes.Reader, member memberReader) error { return readZlibFrom(r, member) }

func readZlibFrom(r io.Reader, member memberReader) error {
	stream, err := zlib.NewReader(r)
	if err == nil {
		err = member("", stream)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		// Its signature has two bytes, so any hash may seem to be a stream that is cut short.
		return errChanceSignature
	}
	return err
}

func readGitPack(r *bytes.Reader, member memberReader) error {
	data, _ := io.ReadAll(io.NewSectionReader(r, 0, r.Size())) // it is in memory
	if utf8.Valid(data) {
		// This is what remains of a pack in a text that was made readable before.
		return errChanceSignature
	}
	// An empty member pays for the start, and fails if nothing is left.
	if err := member("", bytes.NewReader(nil)); err != nil {
		return err
	}
	objects, readErr := gitrepo.ReadPack(data, nil)
	inOrder := func(a, b gitrepo.ID) int { return bytes.Compare(a[:], b[:]) }
	for _, id := range slices.SortedFunc(maps.Keys(objects), inOrder) {
		if err := member(objects[id].Type.String(), bytes.NewReader(objects[id].Data)); err != nil {
			return err
		}
	}
	if readErr != nil {
		return errSpent
	}
	checksum, err := gitrepo.SkipPack(bytes.NewReader(data))
	if err != nil {
		return err
	}
	_, err = r.Seek(int64(bytes.Index(data, checksum[:])+len(checksum)), io.SeekStart)
	return err
}

// gitDigits are those of git's base 85, in order.
const gitDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"

// readBinaryPatch reads what "git format-patch" writes for a binary file: two lines of
// heading, and then a zlib stream in base 85, of which each line starts with its length.
func readBinaryPatch(r *bytes.Reader, member memberReader) error {
	const headingLines = 2
	var digits []byte
	lines := bufio.NewScanner(io.NewSectionReader(r, 0, r.Size()))
	for n := 0; lines.Scan() && lines.Text() != ""; n++ {
		if n < headingLines {
			continue
		}
		for _, digit := range lines.Bytes()[1:] {
			digits = append(digits, byte('!'+strings.IndexByte(gitDigits, digit)))
		}
	}
	// The patch is text as well, so r stays at its start but for a byte, and the rest is kept as it is.
	if _, err := r.ReadByte(); err != nil {
		return err
	}
	return readZlibFrom(ascii85.NewDecoder(bytes.NewReader(digits)), member)
}
