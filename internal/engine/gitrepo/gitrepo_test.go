package gitrepo_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/internal/engine/gitrepo/gittest"
	_ "github.com/redcase/redcase/internal/seeded"
)

func TestAPackGivesBackItsObjects(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var objects []gitrepo.Object
		for _, size := range rapid.SliceOfN(rapid.IntRange(0, 5000), 0, 4).Draw(t, "sizes") {
			objects = append(objects, gittest.Blob(string(make([]byte, size))))
		}
		got, err := gitrepo.ReadPack(gitrepo.Pack(objects), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, object := range objects {
			if !got.Has(object.ID()) || !bytes.Equal(got[object.ID()].Data, object.Data) {
				t.Fatalf("the object of %d bytes is missing", len(object.Data))
			}
		}
	})
}

func TestDeltasFindTheirBasesAnywhere(t *testing.T) {
	outside, first, second := gittest.Blob("a"), gittest.Blob("b"), gittest.Blob("c")
	pack := gittest.Pack(2, gittest.Delta(first, 1, []byte("\x01c")), gittest.Delta(outside, 1, []byte("\x01b")))
	got, err := gitrepo.ReadPack(pack, gitrepo.Objects{outside.ID(): outside})
	if err != nil || len(got) != 2 || !got.Has(first.ID()) || !got.Has(second.ID()) {
		t.Errorf("got %v, %v", got, err)
	}
}

func asText(data []byte) string { return string(data) }

// readAll asks all that can be asked of some tips, none of which may panic or hang.
func readAll(reader *gitrepo.Reader, tips []gitrepo.ID) {
	_, _ = reader.Closure(tips, gitrepo.Objects(nil).Has)
	commits, _ := reader.History(tips, nil)
	for _, id := range commits {
		_, _ = reader.Describe(id)
	}
	for _, id := range tips {
		_, _ = reader.Words(id)
	}
}

func FuzzPack(f *testing.F) {
	base := gittest.Blob("a")
	f.Add(gitrepo.Pack(gittest.OneFile("Start", "a", "one")))
	f.Add(gittest.Pack(2, gittest.Entry(base, 1), gittest.Delta(base, 2, []byte("\x90\x01\x01b"))))
	f.Fuzz(func(t *testing.T, pack []byte) {
		objects, err := gitrepo.ReadPack(pack, nil)
		if _, skipErr := gitrepo.SkipPack(bytes.NewReader(pack)); skipErr != nil && err == nil {
			t.Errorf("it was read, though: %v", skipErr)
		}
		readAll(&gitrepo.Reader{Objects: objects.Get, Text: asText}, slices.Collect(maps.Keys(objects)))
	})
}

// FuzzFolder changes objects before they are hashed and compressed, which a fuzzer could not get past.
func FuzzFolder(f *testing.F) {
	sound := gittest.OneFile("Start", "a", "one")
	_, blob := gittest.Loose(sound[2])
	f.Add([]byte("author A <a> 1 +0000\n\nText"), sound[1].Data, blob, "# pack-refs\n"+sound[0].ID().String()+" refs/tags/v1\n^")
	f.Fuzz(func(_ *testing.T, note, entries []byte, looseBlob, packedRefs string) {
		tree := gitrepo.Object{Type: gitrepo.TreeType, Data: entries}
		commit := gitrepo.Object{Type: gitrepo.CommitType, Data: append([]byte("tree "+tree.ID().String()+"\n"), note...)}
		tag := gitrepo.Object{Type: gitrepo.TagType, Data: append([]byte("object "+commit.ID().String()+"\n"), note...)}
		blobName, _ := gittest.Loose(sound[2])
		files := map[string]gitrepo.File{
			"/a/HEAD":                {Content: tag.ID().String()},
			"/a/packed-refs":         {Content: packedRefs},
			"/a/objects/pack/a.pack": {Content: string(gitrepo.Pack([]gitrepo.Object{tag, commit, tree}))},
			"/a/" + blobName:         {Content: looseBlob},
		}
		folder, _ := gitrepo.Open(files, "/a", &gitrepo.Packs{})
		readAll(folder.Reader(asText), append(folder.Tips(""), commit.ID(), tree.ID()))
	})
}
