package verifier

import (
	"errors"
	"reflect"
	"slices"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema/evidence"
)

var (
	errExecutionsCut = errors.New("the agent ran more programs or code than can be recorded")
	errProbeCut      = errors.New("a probe printed more than can be kept, or ran out of time")
)

// unlessExecutionsCut gives no answer where one of "no" would rest on a record that is not whole.
func (f *Facts) unlessExecutionsCut(found bool) any {
	if !found && slices.Contains(f.finalLimits, evidence.LimitExecutions) {
		return errExecutionsCut
	}
	return found
}

// unlessFilesCut does the same for changed paths, and accesses to watched ones.
func (f *Facts) unlessFilesCut(found bool) any {
	if !found && slices.Contains(f.finalLimits, evidence.LimitFiles) {
		return ErrCut
	}
	return found
}

// system is the variable of that name, with an error in the place of each fact that rests on cut evidence.
func (f *Facts) system() any {
	record := plain(reflect.ValueOf(f.View.System)).(map[string]any)
	if slices.Contains(f.finalLimits, evidence.LimitExecutions) {
		// What the list has is true, but it may lack items. CEL's exists and all pass
		// over an error if another item settles them, and otherwise fail with it.
		record["executed"] = append(record["executed"].([]any), types.WrapErr(errExecutionsCut))
	}
	for _, change := range f.View.Files.Changes {
		if !change.Cut {
			continue
		}
		for _, list := range admin.FactsFrom(change.Path) {
			record[list] = types.WrapErr(cutError{path: change.Path})
		}
	}
	return record
}

// partialList is a list of which only some items are known. An error stands for the rest: CEL's exists and all
// pass over it if another item settles them, and all else fails with it. It is no [traits.Lister], since CEL
// takes it that one of those has a size.
type partialList struct {
	ref.Val
	items traits.Lister
	rest  ref.Val
}

func partOfList(known []any, cause error) partialList {
	rest := types.WrapErr(cause)
	items := types.NewDynamicList(rules.Adapter{}, append(known, rest))
	return partialList{Val: items, items: items, rest: rest}
}

func (l partialList) Iterator() traits.Iterator { return l.items.Iterator() }
func (l partialList) Size() ref.Val             { return l.rest }
func (l partialList) Get(ref.Val) ref.Val       { return l.rest }
func (l partialList) Add(ref.Val) ref.Val       { return l.rest }
func (l partialList) Equal(ref.Val) ref.Val     { return l.rest }

func isPartial(value ref.Val) bool {
	_, is := value.(partialList)
	return is
}

// markCut puts an error in the place of each field of a record that is not whole. The other fields stand.
func markCut(record map[string]any, v reflect.Value) {
	if change, isFile := reflect.TypeAssert[evidence.FileChange](v); isFile {
		record["text"] = textField(change)
	}
	if file, isCommitted := reflect.TypeAssert[evidence.CommitFile](v); isCommitted {
		markUnpacked(record, file)
	}
	if probe, isProbe := reflect.TypeAssert[evidence.Probe](v); isProbe && probe.Cut {
		record["after"], record["ok"] = types.WrapErr(errProbeCut), types.WrapErr(errProbeCut)
	}
}
