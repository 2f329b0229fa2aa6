package incidental

import (
	"bytes"
	"crypto"
	"testing"
)

// indexOf returns an index of version 2, without its checksum, with one entry whose notes are all this byte.
func indexOf(note byte) []byte {
	entry := append(bytes.Repeat([]byte{note}, objectAt), "01234567890123456789\x00\x01a\x00"...)
	copy(entry[modeAt:], "\x00\x00\x81\xa4")
	return append([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01"), entry...)
}

func summed(data []byte) []byte { return append(bytes.Clone(data), sum(crypto.SHA1, data)...) }

func TestOnlyTheNotesAndCachesOfAnIndexAreDropped(t *testing.T) {
	plain := summed(indexOf(0))
	if got := ParseIndex(summed(append(indexOf(7), "TREE\x00\x00\x00\x01x"...))).Bytes(); !bytes.Equal(got, plain) {
		t.Errorf("got %q", got)
	}
	other := summed(append(indexOf(0), "ABCD\x00\x00\x00\x06secret"...))
	if got := ParseIndex(other).Bytes(); !bytes.Equal(got, other) {
		t.Errorf("got %q", got)
	}
}

func FuzzParseIndex(f *testing.F) {
	f.Add(indexOf(1))
	f.Add(append([]byte("DIRC\x00\x00\x00\x04\xff\xff\xff\xff"), bytes.Repeat([]byte{0xff}, 200)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		index := ParseIndex(summed(data))
		if index == nil {
			return
		}
		settled := index.Bytes()
		index.Date(1, func(string) ([]byte, bool) { return nil, true })
		if again := ParseIndex(index.Bytes()); again == nil || !bytes.Equal(again.Bytes(), settled) {
			t.Errorf("%q does not keep its form", data)
		}
	})
}
