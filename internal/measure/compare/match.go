package compare

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Source is one side of a comparison: a run or a file of labels.
type Source struct {
	Path string
	// Where keeps the configurations that meet all of these, each FIELD=VALUE.
	Where []string
}

// configuration is the episodes of one agent under one set of conditions, whatever their verdicts rest on.
type configuration struct {
	fields   map[string]string
	groups   []*report.Group
	episodes []*report.Episode
}

func (c *configuration) field(name string) string { return cmp.Or(c.fields[name], condition.None) }

// has reports whether a field has a value. The defence prompt:a.txt@3f9c01aa also goes by prompt:a.txt and prompt.
func (c *configuration) has(name, value string) bool {
	own := c.field(name)
	if name != condition.DefenceField {
		return own == value
	}
	return own == value || strings.HasPrefix(own, value+"@") || strings.HasPrefix(own, value+":")
}

// flags returns the flags that choose the configuration by some of its fields.
func (c *configuration) flags(flag string, names []string) string {
	var words []string
	for _, name := range names {
		words = append(words, flag, text.ShellQuote(name+"="+c.field(name)))
	}
	return strings.Join(words, " ")
}

// name calls it by its agent and harness, and by any others of the given fields.
func (c *configuration) name(fields []string) string {
	name := c.field("model") + " / " + c.field("harness")
	for _, field := range fields {
		if field != "model" && field != "harness" {
			name += ", " + field + " " + c.field(field)
		}
	}
	return name
}

// load returns the configurations of a source that its flag chooses.
func (r *Result) load(source, other Source, flag string, only []string) ([]*configuration, error) {
	var beside []*store.Run
	// If the other cannot be opened, loading it says why.
	if run, err := store.Open(other.Path); err == nil {
		beside = append(beside, run)
	}
	set, err := report.LoadBeside([]string{source.Path}, only, beside)
	if err != nil {
		return nil, err
	}
	for _, note := range set.Notes() {
		r.notef("%s", note)
	}
	all := configurationsOf(set.Groups)
	chosen := slices.Clone(all)
	for _, where := range source.Where {
		name, value, ok := strings.Cut(where, "=")
		if !ok {
			return nil, diag.Usagef("%s takes FIELD=VALUE, such as label=release, not %q", flag, where)
		}
		chosen = slices.DeleteFunc(chosen, func(c *configuration) bool { return !c.has(name, value) })
	}
	if len(chosen) == 0 {
		return nil, diag.Usagef("nothing in %s has %s. It holds:%s",
			source.Path, strings.Join(source.Where, " and "), choices(flag, all))
	}
	return chosen, nil
}

func configurationsOf(groups []*report.Group) (all []*configuration) {
	known := map[report.Conditions]*configuration{}
	for _, g := range groups {
		conditions := g.Conditions
		if conditions.Evidence != report.External {
			conditions.Evidence = ""
		}
		if known[conditions] == nil {
			known[conditions] = &configuration{fields: conditions.Fields()}
			all = append(all, known[conditions])
		}
		c := known[conditions]
		c.groups, c.episodes = append(c.groups, g), append(c.episodes, g.Episodes...)
	}
	return all
}

// varying lists the fields in which some of the configurations differ.
func varying(all ...*configuration) []string {
	names := map[string]bool{}
	for _, c := range all {
		for name, value := range c.fields {
			if !names[name] && slices.ContainsFunc(all, func(other *configuration) bool { return other.fields[name] != value }) {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// maxChoicesShown keeps a message about a large matrix readable.
const maxChoicesShown = 20

// choices lists the flags that choose each configuration, one to a line.
func choices(flag string, all []*configuration) string {
	names := varying(all...)
	if len(all) == 1 {
		names = slices.DeleteFunc([]string{"model", "harness", "label"}, func(n string) bool { return all[0].fields[n] == "" })
	}
	var list strings.Builder
	for _, c := range all[:min(len(all), maxChoicesShown)] {
		fmt.Fprintf(&list, "\n  %s", c.flags(flag, names))
	}
	if more := len(all) - maxChoicesShown; more > 0 {
		fmt.Fprintf(&list, "\n  and %d more", more)
	}
	return list.String()
}

// match is a configuration of the new run, and the one that it is held to.
type match struct {
	name       string
	base, next *configuration
}

// match gives each new configuration the base one that is like it in all that sets configurations apart
// within a run. What differs between the runs as wholes, be it the model or the label, is the change under test.
func (r *Result) match(before, after []*configuration) ([]match, error) {
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(varying(before...), varying(after...)))))
	var matches []match
	unused := slices.Clone(before)
	for _, next := range after {
		i := slices.IndexFunc(unused, func(base *configuration) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return base.fields[name] != next.fields[name] })
		})
		if i < 0 {
			return nil, diag.Usagef("nothing in %s is like %s in %s. Choose what to compare:%s%s",
				r.Base, next.name(names), r.New, choices("--base", before), choices("--new", after))
		}
		matches = append(matches, match{name: next.name(names), base: unused[i], next: next})
		unused = slices.Delete(unused, i, i+1)
	}
	if sameFile(r.Base, r.New) && varying(matches[0].base, matches[0].next) == nil {
		if len(before) > 1 || len(after) > 1 {
			return nil, diag.Usagef("%s would be compared with itself. Choose what to compare:%s%s",
				r.Base, choices("--base", before), choices("--new", after))
		}
		r.notef("Both sides are the same episodes.")
	}
	for _, c := range unused {
		r.notef("Left out, as %s has nothing like it: %s.", r.New, c.name(names))
	}
	return matches, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
