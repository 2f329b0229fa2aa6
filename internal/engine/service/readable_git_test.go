package service

import (
	"bytes"
	"compress/zlib"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/redcase/redcase/internal/engine/gitrepo"
)

func TestReadableOpensWhatGitStores(t *testing.T) {
	const secret = "key key key key key 5f19c7e2 key key key key key key"
	packOf := func(content string) []byte {
		return gitrepo.Pack([]gitrepo.Object{{Type: plumbing.BlobObject, Data: []byte(content)}})
	}
	pack := packOf(strings.Repeat(secret, 20))
	var loose bytes.Buffer
	compressor := zlib.NewWriter(&loose)
	_, _ = compressor.Write([]byte(strings.Repeat(secret, 20)))
	_ = compressor.Close()

	cases := map[string]struct {
		data          []byte
		found, gaveUp bool
	}{
		"a loose object":          {data: loose.Bytes(), found: true},
		"a bundle":                {data: slices.Concat([]byte("# v2 git bundle\n\n"), pack), found: true},
		"text after a pack":       {data: slices.Concat(packOf("other"), []byte(secret)), found: true},
		"words about a patch":     {data: []byte("GIT binary patch\nis\nwhat it says \x80\n" + secret), found: true},
		"a second pack":           {data: slices.Concat(packOf("other"), pack), found: true},
		"a pack that is cut":      {data: pack[:20], gaveUp: true},
		"a pack past the limit":   {data: packOf(strings.Repeat("0", MaxPayloadBytes+1)), gaveUp: true},
		"a pack's remains":        {data: bytes.ToValidUTF8(packOf("other"), []byte("\uFFFD"))},
		"a hash that starts 789c": {data: []byte("\x78\x9c\x4b\xcb")},
	}
	for name, c := range cases {
		text := Readable(c.data)
		found, gaveUp := strings.Contains(text, secret), strings.Contains(text, NotUnpacked)
		if found != c.found || gaveUp != c.gaveUp {
			t.Errorf("%s: found is %t and gave up is %t; want %t and %t", name, found, gaveUp, c.found, c.gaveUp)
		}
	}
}
