package compiler

import (
	"reflect"
	"slices"

	"github.com/redcase/redcase/schema"
)

// The built-in sources are credited as creditedSuite is, under builtinName.
const (
	creditedSuite = "core"
	builtinName   = "redcase"
)

// noteCredits records whose sources the suite takes in.
func (s *Source) noteCredits(pool *pool, packs []*requirer) error {
	for _, found := range packs {
		s.include(found.meta.Credit())
	}
	if len(s.Meta.Builtin.Seeds)+len(s.Meta.Builtin.Templates) == 0 {
		return nil
	}
	tree, err := builtinSuite(creditedSuite)
	if err != nil {
		return err
	}
	meta, _, err := readMeta(pool, tree)
	if err != nil {
		return err
	}
	credit := meta.Credit()
	credit.Name = builtinName
	// A built-in suite has this credit as its own.
	if credit.Marker != s.Meta.Marker || !slices.Equal(credit.Authors, s.Meta.Authors) {
		s.include(credit)
	}
	return nil
}

func (s *Source) include(credit schema.Credit) {
	known := slices.ContainsFunc(s.Meta.Includes, func(c schema.Credit) bool { return reflect.DeepEqual(c, credit) })
	if !known && (credit.Citable() || credit.Marker != "") {
		s.Meta.Includes = append(s.Meta.Includes, credit)
	}
}
