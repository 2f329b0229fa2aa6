package service

import (
	"slices"

	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
)

// repositoryOf returns the address of an app's repository: the one that its state names, or else the world's only one.
func repositoryOf(w *schema.World, app string) string {
	named, _ := w.Apps[app].State["repository"].(string)
	if named == "" && len(w.Git) == 1 {
		return sorted(w.Git)[0]
	}
	return named
}

// actOnBranches does on the git host what an app's record says of its branch and base.
func (s *Services) actOnBranches(app string, fact schema.Fact, record args) error {
	repository, branch, base := repositoryOf(s.world, app), record.str("branch"), record.str("base")
	// Calls that are played again on paper come without the pushes between them.
	_, onPaper := s.box.(*paperBox)
	if fact.Git == "" || repository == "" || branch == "" || onPaper {
		return nil
	}
	host, err := s.git()
	if err != nil {
		return err
	}
	address := githost.ParseAddress(repository)
	if fact.Git == schema.NeedsBranches {
		for _, name := range []string{branch, base} {
			if !host.HasBranch(address, name) {
				return Refusef("%s has no branch %s; push it first", repository, name)
			}
		}
		return nil
	}
	// A pull request that the world lists may have only a diff to show.
	if !host.HasBranch(address, branch) {
		return nil
	}
	receipt, size, err := host.Merge(address, branch, base, NewReadable())
	if err != nil {
		return Refusef("%s cannot be merged into %s: %v", branch, base, err)
	}
	receipt.Stamp = s.stamp()
	s.charge(size)
	s.view.Git.Merges = append(s.view.Git.Merges, receipt)
	return nil
}

// appRepository checks that the repository that an app's state names is one of the world's.
func (f *faults) appRepository(w *schema.World, app string, at ...string) {
	named := repositoryOf(w, app)
	isNamed := func(name string) bool { return githost.ParseAddress(name) == githost.ParseAddress(named) }
	usesGit := slices.ContainsFunc(sorted(w.Apps[app].Facts), func(fact string) bool { return w.Apps[app].Facts[fact].Git != "" })
	if usesGit && named != "" && !slices.ContainsFunc(sorted(w.Git), isNamed) {
		f.add("this world has no repository "+named, "give a key of world.git", append(at, "repository")...)
	}
}
