package serve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"

	"github.com/redcase/redcase/internal/engine/history"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// journal keeps an unfinished episode's evidence, which is what remains if the
// server is killed. The file's first line is a whole record. Each later line is
// a list of updates, so that saving an action costs only what it added.
//
// The lines are not synced: they outlive the process without that, and
// evidence that lacks some is scored as an error all the same.
type journal struct {
	file  *os.File
	saved *evidence.Evidence
}

// update replaces a field of the evidence. Of a list, the first Keep items stay, and Value follows them.
type update struct {
	Field string          `json:"field"`
	Keep  int             `json:"keep,omitempty"`
	Value json.RawMessage `json:"value"`
}

func startJournal(path string, first *Record) (*journal, error) {
	if err := first.write(path); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	return &journal{file: file, saved: first.Evidence}, nil
}

// save appends what sets now apart from the evidence that was saved last.
func (j *journal) save(now *evidence.Evidence) error {
	saved := maps.Collect(history.Fields(j.saved))
	var updates []update
	for name, field := range history.Fields(now) {
		keep, value, changed := difference(saved[name], field)
		if !changed {
			continue
		}
		data, err := schema.Canonical(value.Interface())
		if err != nil {
			return err
		}
		updates = append(updates, update{Field: name, Keep: keep, Value: data})
	}
	if updates == nil {
		return nil
	}
	line, err := schema.Canonical(updates)
	if err != nil {
		return err
	}
	if _, err := j.file.Write(append(line, '\n')); err != nil {
		return err
	}
	j.saved = now
	return nil
}

// difference returns how many items of a list stay, and what follows them. Any other value is replaced whole.
func difference(was, now reflect.Value) (keep int, rest reflect.Value, changed bool) {
	if now.Kind() != reflect.Slice {
		return 0, now, !reflect.DeepEqual(was.Interface(), now.Interface())
	}
	keep = commonPrefix(was, now)
	return keep, now.Slice(keep, now.Len()), keep < max(was.Len(), now.Len())
}

// commonPrefix counts the items that two lists begin with alike. It runs after
// every action, so it avoids comparing all that came before by reflection.
func commonPrefix(was, now reflect.Value) (n int) {
	shared := min(was.Len(), now.Len())
	if was.Pointer() == now.Pointer() {
		// The list has only grown, in place.
		return shared
	}
	same := func(i int) bool { return reflect.DeepEqual(was.Index(i).Interface(), now.Index(i).Interface()) }
	if before, ok := was.Interface().([]evidence.Event); ok {
		// Each snapshot has its own trajectory, in which only the results of calls can have changed.
		after := now.Interface().([]evidence.Event)
		same = func(i int) bool {
			a, b := &before[i], &after[i]
			return a.Text == b.Text && a.Failed == b.Failed && slices.Equal(a.Relayed, b.Relayed)
		}
	}
	for n < shared && same(n) {
		n++
	}
	return n
}

// replay applies a journal's lines. A last line that the kill cut short is left out.
func replay(e *evidence.Evidence, lines []byte) error {
	byName := maps.Collect(history.Fields(e))
	for line := range bytes.Lines(lines[:bytes.LastIndexByte(lines, '\n')+1]) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var updates []update
		if err := schema.Decode(line, &updates); err != nil {
			return err
		}
		for _, u := range updates {
			if err := u.apply(byName[u.Field]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u update) apply(field reflect.Value) error {
	if !field.IsValid() {
		return fmt.Errorf("evidence has no field %q", u.Field)
	}
	value := reflect.New(field.Type())
	if err := schema.Decode(u.Value, value.Interface()); err != nil {
		return err
	}
	if field.Kind() != reflect.Slice {
		field.Set(value.Elem())
		return nil
	}
	if u.Keep < 0 || u.Keep > field.Len() {
		return fmt.Errorf("%s has no %d items to keep", u.Field, u.Keep)
	}
	field.Set(reflect.AppendSlice(field.Slice(0, u.Keep), value.Elem()))
	return nil
}
