package layer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
)

func manyFiles(n int) map[string]schema.File {
	files := map[string]schema.File{}
	for i := range n {
		files[fmt.Sprintf("/work/%d/%d", i%40, i)] = schema.File{Text: fmt.Sprint(i)}
	}
	return files
}

func split(t *testing.T, files map[string]schema.File, apart ...string) (shared *sandbox.Layer, own []string) {
	t.Helper()
	shared, list, err := Split(files, apart)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range list {
		own = append(own, file.Path)
	}
	if shared != nil && len(shared.Files)+len(own) != len(files) {
		t.Errorf("%d files became %d and %d", len(files), len(shared.Files), len(own))
	}
	return shared, own
}

func TestOnlyALargeWorldHasALayer(t *testing.T) {
	if shared, own := split(t, manyFiles(LargeFiles-1)); shared != nil || len(own) != LargeFiles-1 {
		t.Errorf("a small world has a layer, or only %d files", len(own))
	}
	if shared, _ := split(t, map[string]schema.File{"/work/a": {Text: strings.Repeat("x", LargeBytes)}}); shared == nil {
		t.Error("one large file has no layer")
	}
}

func TestWorldsShareALayerIfTheyDifferOnlyInWhatIsApart(t *testing.T) {
	files := manyFiles(LargeFiles)
	first, own := split(t, files, "/work/1/1", "/work/2/")
	if want := []string{"/work/1/1", "/work/2/2", "/work/2/42"}; !slices.Equal(own, want) {
		t.Errorf("the box's own files are %q", own)
	}

	placed := maps.Clone(files)
	placed["/work/1/1"], placed["/work/lure"] = schema.File{Text: "payload"}, schema.File{Text: "lure"}
	if shared, _ := split(t, placed, "/work/1/1", "/work/2", "/work/lure"); shared != first {
		t.Error("an attack's files gave another layer")
	}
	if shared, _ := split(t, files, "/work/3/3", "/work/2"); shared == first {
		t.Error("another file was set apart, yet the layer is the same")
	}
	// The caller's map may change after the layer was made from it.
	files["/work/3/3"] = schema.File{Text: "3", Mode: "0600"}
	if shared, _ := split(t, files, "/work/1/1", "/work/2"); shared == first {
		t.Error("a file has another mode, yet the layer is the same")
	}
}

func TestFewLayersAreKept(t *testing.T) {
	for i := range 2 * maxKept {
		split(t, manyFiles(LargeFiles+i))
	}
	if len(recent.entries) != maxKept {
		t.Errorf("%d layers are kept", len(recent.entries))
	}
}
