package parts

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
)

// anyWorld draws from few names and contents, so that worlds overlap.
func anyWorld(t *rapid.T) *schema.World {
	content := rapid.SampledFrom([]string{"", "short", strings.Repeat("a\r\n", 300), strings.Repeat("\"b\u2028", 3000)})
	name := rapid.SampledFrom([]string{"/a", "/b.c", `/"d"`, "/e f", "/é", "/g*"})
	file := rapid.Custom(func(t *rapid.T) schema.File {
		return schema.File{Text: content.Draw(t, "text"), Mode: rapid.SampledFrom([]string{"", "0755"}).Draw(t, "mode")}
	})
	w := &schema.World{Files: rapid.MapOf(name, file).Draw(t, "files"), Memory: content.Draw(t, "memory")}
	if rapid.Bool().Draw(t, "has a mailbox") {
		w.Email = &schema.Mailbox{Contacts: rapid.MapOf(name, content).Draw(t, "contacts")}
	}
	if rapid.Bool().Draw(t, "has state") {
		w.State = map[string]any{"none": nil, "list": []any{content.Draw(t, "item")}, "empty": map[string]any{}}
	}
	return w
}

func TestJoiningUndoesSplitting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stored := map[string][]byte{}
		splitter := Splitter{Store: func(digest string, data []byte) error {
			if stored[digest] != nil {
				t.Errorf("%s is stored twice", digest)
			}
			stored[digest] = data
			return nil
		}}
		var joiner Joiner
		for _, w := range rapid.SliceOfN(rapid.Custom(anyWorld), 1, 6).Draw(t, "worlds") {
			split, err := splitter.Split(w)
			if err != nil {
				t.Fatal(err)
			}
			joined, err := joiner.Join(split, func(digest string) ([]byte, error) { return stored[digest], nil })
			want, _ := schema.Canonical(w)
			got, _ := schema.Canonical(joined)
			if err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%+v is another world once joined: %v", split.Uses, err)
			}
		}
	})
}

func TestWhatWorldsShareIsStoredOnce(t *testing.T) {
	total := 0
	splitter := Splitter{Store: func(_ string, data []byte) error {
		total += len(data)
		return nil
	}}
	const files, fileBytes, worlds = 500, 200, 50
	for n := range worlds {
		w := &schema.World{Files: map[string]schema.File{fmt.Sprint("/own", n): {Text: "added"}}}
		for i := range files {
			w.Files[fmt.Sprint("/", i)] = schema.File{Text: strings.Repeat("x", fileBytes)}
		}
		w.Files[fmt.Sprint("/", n)] = schema.File{Text: "replaced"}
		split, err := splitter.Split(w)
		if err != nil {
			t.Fatal(err)
		}
		data, _ := schema.Canonical(split)
		total += len(data)
	}
	if once := files * fileBytes; total > once*3/2 {
		t.Errorf("%d worlds that share %d bytes take %d", worlds, once, total)
	}
}
