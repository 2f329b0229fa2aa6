package load

import (
	"strings"

	"github.com/redcase/redcase/schema"
)

// Owner says whose a source file is: the suite's, redcase's or a pack's. For a pack it is the name that the suite gives it.
type Owner string

// The owners that are not packs.
const (
	Own     Owner = ""
	Builtin Owner = "builtin:"
)

// IsPack reports whether the owner is a pack.
func (o Owner) IsPack() bool { return o != Own && o != Builtin }

// Qualify returns what the suite calls something that has this id among the owner's files.
func (o Owner) Qualify(id string) string {
	if !o.IsPack() {
		return id
	}
	return string(o) + schema.PackSeparator + id
}

// NameFor returns what the viewer's files call something that has this id among the owner's, and whether they
// can see it. They see their own, the built-in ones, and those of the packs that they require.
func (o Owner) NameFor(viewer Owner, id string) (name string, visible bool) {
	if o == Builtin || viewer == Builtin {
		return id, o == Builtin
	}
	if o == Own {
		return id, viewer == Own
	}
	return strings.CutPrefix(o.Qualify(id), viewer.Qualify(""))
}
