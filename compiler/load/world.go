package load

import (
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// World reads a shared world. The document is nil if it has faults.
func World(file File) (*Document, diag.Problems) {
	doc, problems := Evaluate(file, "#SharedWorld")
	if problems != nil {
		return nil, problems
	}
	expandShorthand(doc.Data)
	return doc, nil
}

// expandShorthand replaces the bare strings that stand for files, pages and documents.
func expandShorthand(world map[string]any) {
	for _, d := range service.All() {
		if !d.BareText {
			continue
		}
		entries, _ := world[d.Section].(map[string]any)
		for name, entry := range entries {
			if text, short := entry.(string); short {
				entries[name] = map[string]any{"text": text}
			}
		}
	}
}

// layer is one of the sources of a world: the part of a document under a path.
type layer struct {
	doc  *Document
	path string
}

// world is a stack of layers, merged.
type world struct {
	layers []layer
	data   map[string]any
	*schema.World
}

// with returns the world with another layer over it.
func (w world) with(doc *Document, path string, data map[string]any) world {
	merged := schema.Merge(w.data, data).(map[string]any)
	// A shared world's policy is the task's, and no part of the state.
	delete(merged, "policy")
	if over, ok := data["files"].(map[string]any); ok {
		merged["files"] = mergeFiles(childrenOf(w.data["files"]), over)
	}
	// These two lists are sets. Replacing them would silently drop what a shared world needs.
	for _, set := range []string{"watch", "programs"} {
		under, _ := w.data[set].([]any)
		if over, ok := data[set].([]any); ok && under != nil {
			added := slices.DeleteFunc(slices.Clone(over), func(item any) bool { return slices.Contains(under, item) })
			merged[set] = slices.Concat(under, added)
		}
	}
	if over, ok := data["setup"].([]any); ok {
		under, _ := w.data["setup"].([]any)
		merged["setup"] = slices.Concat(under, over)
	}
	return world{layers: append(slices.Clip(w.layers), layer{doc: doc, path: path}), data: merged}
}

// pos returns the place of a field in the layer that says most about it.
func (w world) pos(path string) diag.Pos {
	var best diag.Pos
	least := len(path) + 1
	for _, l := range slices.Backward(w.layers) {
		whole := Join(l.path, path)
		unmatched := len(whole) - len(l.doc.Where.nearest(whole))
		if unmatched < least || best.File == "" {
			best, least = l.doc.Where.Pos(whole), unmatched
		}
	}
	return best
}

// check decodes the world and has the services look it over.
func (w *world) check() diag.Problems {
	top := w.layers[len(w.layers)-1]
	var err error
	if w.World, err = schema.WorldOf(w.data); err != nil {
		return top.doc.undecodable(top.path, err)
	}
	problems := w.addApps()
	for _, fault := range service.Check(w.World) {
		pos := w.pos(strings.Join(fault.Path, "."))
		problems.Add(diag.Problem{Pos: pos, Rule: "world", Text: fault.Text, Hint: fault.Hint})
	}
	return problems
}
