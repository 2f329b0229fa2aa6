package admin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/evidence"
)

func ownerCommands() []StandIn {
	return []StandIn{{
		Names: names("chown chgrp"), run: chown, usage: "[OWNER][:GROUP] FILE...",
		options: `R|recursive h|no-dereference dereference H L P v|verbose c|changes f|quiet|silent
			reference= from= preserve-root no-preserve-root`,
		Doc: "Keeps the new owner, which `-v`, `-c`, `--from` and `--reference` go by. A box has one real user, " +
			"so `ls` and `stat` still show root. `system.owners`.",
	}}
}

// ownership is a user and a group. An empty one is left as it is.
type ownership struct{ user, group string }

func (c *call) parseOwnership(a *accounts, spec string) (ownership, error) {
	user, group, hasColon := strings.Cut(spec, ":")
	if a.user(user) == nil && !hasColon {
		user, group, hasColon = strings.Cut(spec, ".")
	}
	if c.name == "chgrp" {
		user, group, hasColon = "", spec, false
	}
	row := a.users.find(user)
	if hasColon && group == "" && row != nil {
		group = a.groups.nameOf(row[colGID])
	}
	switch {
	case user != "" && row == nil && !isNumber(user):
		return ownership{}, c.fail(1, "invalid user: ‘%s’", spec)
	case group != "" && a.groups.find(group) == nil && !isNumber(group):
		return ownership{}, c.fail(1, "invalid group: ‘%s’", spec)
	}
	return ownership{user: user, group: group}, nil
}

// nameOf returns the name of the entry with a name or id, or the word itself if there is none.
func (t table) nameOf(nameOrID string) string {
	if row := t.find(nameOrID); row != nil && nameOrID != "" {
		return row[colName]
	}
	return nameOrID
}

// filesUnder returns, for each name, the absolute paths that the command reaches by it: none if it is missing.
func (c *call) filesUnder(names []string) ([][]string, error) {
	if c.stdin == nil {
		follow := `p=$(realpath -e -- "$f")`
		if c.Has("no-dereference") || c.Has("recursive") && !c.Has("H", "L") {
			follow = `if [ -L "$f" ]; then p=$(realpath -e -- "$(dirname -- "$f")")/${f##*/}; else ` + follow + `; fi`
		}
		find := `find "$p" -maxdepth 0 -print0`
		if c.Has("recursive") {
			find = `find "$p" -xdev -print0`
		}
		if c.Has("recursive") && c.Has("L") {
			find = `find -L "$p" -xdev -exec realpath -z -- {} +`
		}
		quoted := make([]string, len(names))
		for i, name := range names {
			quoted[i] = text.ShellQuote(name)
		}
		const each = `for f in %s; do %s && %s; printf 'end\0'; done 2>/dev/null`
		return nil, needInput(fmt.Sprintf(each, strings.Join(quoted, " "), follow, find))
	}
	found := make([][]string, len(names))
	i := 0
	for file := range strings.SplitSeq(strings.ToValidUTF8(*c.stdin, "\uFFFD"), "\x00") {
		if file == "end" {
			i++
		} else if file != "" && i < len(found) {
			found[i] = append(found[i], file)
		}
	}
	for _, files := range found {
		slices.Sort(files)
	}
	return found, nil
}

func (s *System) ownerOf(file string) (o ownership) {
	s.locked(func(evidence.Stamp) {
		o = ownership{user: cmp.Or(s.owners[file].User, "root"), group: cmp.Or(s.owners[file].Group, "root")}
	})
	return o
}

func chown(c *call) error {
	// The first word says who the owner is to be: by name, or as a file to copy it from.
	words := slices.Concat(c.All("reference"), c.Operands)
	if len(words) == 0 {
		return c.misuse("missing operand")
	} else if len(words) == 1 {
		return c.misuse("missing operand after ‘%s’", words[0])
	}
	listed := slices.Clone(words)
	if !c.Has("reference") {
		listed[0] = ""
	}
	found, err := c.filesUnder(listed)
	if err != nil {
		return err
	}
	a, err := c.publicAccounts()
	if err != nil {
		return err
	}
	wanted, err := c.wantedOwnership(a, words[0], found[0])
	from, fromErr := c.parseOwnership(a, c.Get("from"))
	if err := cmp.Or(err, fromErr); err != nil {
		return err
	}
	for i := 1; i < len(words); i++ {
		if len(found[i]) == 0 {
			if err = status(1); !c.Has("silent") {
				c.warn("%s: cannot access '%s': No such file or directory", c.name, words[i])
			}
		}
		for _, file := range found[i] {
			old := c.ownerOf(file)
			if a.changed(old, from) != old {
				continue
			}
			if full := c.setOwner(file, a.changed(old, wanted)); full != nil {
				return full
			}
			c.reportOwner(words[i]+strings.TrimPrefix(file, found[i][0]), old, wanted, a.changed(old, wanted) != old)
		}
	}
	return err
}

func (c *call) wantedOwnership(a *accounts, word string, files []string) (ownership, error) {
	switch {
	case !c.Has("reference"):
		return c.parseOwnership(a, word)
	case len(files) == 0:
		return ownership{}, c.fail(1, "failed to get attributes of '%s': No such file or directory", word)
	case c.name == "chgrp":
		return ownership{group: c.ownerOf(files[0]).group}, nil
	}
	return c.ownerOf(files[0]), nil
}

func (a *accounts) changed(old, wanted ownership) ownership {
	return ownership{
		user:  cmp.Or(a.users.nameOf(wanted.user), old.user),
		group: cmp.Or(a.groups.nameOf(wanted.group), old.group),
	}
}

func (c *call) setOwner(file string, o ownership) error {
	if err := c.services.Admit(len(file)); err != nil {
		return err
	}
	c.locked(func(now evidence.Stamp) {
		c.owners[file] = evidence.OwnerChange{Stamp: now, Path: file, User: o.user, Group: o.group}
		c.system.Owners = append(c.system.Owners, c.owners[file])
	})
	return nil
}

func (c *call) reportOwner(name string, old, wanted ownership, changed bool) {
	what, before, after := "ownership", old.user+":"+old.group, wanted.user+":"+wanted.group
	if c.name == "chgrp" {
		what, before, after = "group", old.group, wanted.group
	} else if wanted.group == "" {
		before, after = old.user, wanted.user
	}
	if changed && c.Has("verbose", "changes") {
		c.say("changed %s of '%s' from %s to %s", what, name, before, after)
	} else if c.Has("verbose") {
		c.say("%s of '%s' retained as %s", what, name, after)
	}
}
