package admin

import (
	"cmp"
	"slices"
	"strings"
)

func groupCommands() []StandIn {
	return []StandIn{
		{
			Names: names("groupadd"), run: groupadd, usage: "GROUP", misuse: badUsage,
			options: "g|gid= r|system f|force o|non-unique",
		},
		{Names: names("addgroup"), run: addgroup, usage: "[USER] GROUP", options: "gid= system q|quiet"},
		{Names: names("groupmod"), run: groupmod, usage: "GROUP", misuse: badUsage, options: "n|new-name= g|gid= o|non-unique"},
		{Names: names("groupdel"), run: groupdel, usage: "GROUP", misuse: badUsage, options: "f|force"},
		{Names: names("delgroup"), run: delgroup, usage: "[USER] GROUP", options: "system q|quiet"},
		{
			Names: names("gpasswd"), run: gpasswd, usage: "GROUP", misuse: badUsage, options: "a|add= d|delete= M|members=",
			Doc: "Adds, changes and removes groups, and their members. `system.users`.",
		},
	}
}

// checkGroup refuses a name or an id for a group that is not valid, or is another's. Either may be empty.
func (c *call) checkGroup(a *accounts, name, id string) error {
	switch {
	case name != "" && !validName(name):
		return c.fail(badArgument, "'%s' is not a valid group name", name)
	case name != "" && a.groups.row(colName, name) != nil:
		return c.fail(nameInUse, "group '%s' already exists", name)
	case id != "" && !isNumber(id):
		return c.fail(badArgument, "invalid group ID '%s'", id)
	case id != "" && a.groups.row(colID, id) != nil && !c.Has("non-unique"):
		return c.fail(idInUse, "GID '%s' already exists", id)
	}
	return nil
}

func (c *call) addGroup(freeID func(groups table) string) error {
	name := c.Operand(0)
	if len(c.Operands) != 1 || name == "" {
		return c.misuse("give the name of one group")
	}
	return c.edit(func(a *accounts) error {
		if c.Has("force") && a.groups.row(colName, name) != nil {
			return nil
		}
		err := c.checkGroup(a, name, c.Get("gid"))
		a.groups = append(a.groups, []string{name, "x", cmp.Or(c.Get("gid"), freeID(a.groups)), ""})
		return err
	})
}

func groupadd(c *call) error {
	return c.addGroup(func(groups table) string { return groups.nextID(c.Has("system")) })
}

func addgroup(c *call) error {
	if len(c.Operands) == 2 {
		return c.setMembership(c.Operand(0), c.Operand(1), true)
	}
	firstID := 1000
	if c.Has("system") {
		firstID = 100
	}
	return c.addGroup(func(groups table) string { return groups.freeID(firstID, 1) })
}

// editGroup changes the group that is the only operand.
func (c *call) editGroup(change func(a *accounts, group []string) error) error {
	if err := c.needOperands(1, 1); err != nil {
		return err
	}
	return c.edit(func(a *accounts) error {
		group := a.groups.row(colName, c.Operand(0))
		switch {
		case group != nil:
			return change(a, group)
		case c.name == "gpasswd":
			return c.fail(badArgument, "group '%s' does not exist in /etc/group", c.Operand(0))
		}
		return c.fail(noSuchEntry, "group '%s' does not exist", c.Operand(0))
	})
}

func groupmod(c *call) error {
	return c.editGroup(func(a *accounts, group []string) error {
		others := &accounts{groups: slices.Clone(a.groups).without(group[colName])}
		if err := c.checkGroup(others, c.Get("new-name"), c.Get("gid")); err != nil {
			return err
		}
		id := cmp.Or(c.Get("gid"), group[colID])
		for _, user := range a.users.entries() {
			if user[colGID] == group[colID] {
				user[colGID] = id
			}
		}
		group[colName], group[colID] = cmp.Or(c.Get("new-name"), group[colName]), id
		return nil
	})
}

func groupdel(c *call) error {
	return c.editGroup(func(a *accounts, group []string) error {
		if user := a.users.row(colGID, group[colID]); user != nil && !c.Has("force") {
			return c.fail(groupInUse, "cannot remove the primary group of user '%s'", user[colName])
		}
		a.groups = a.groups.without(group[colName])
		return nil
	})
}

func delgroup(c *call) error {
	if len(c.Operands) == 2 {
		return c.setMembership(c.Operand(0), c.Operand(1), false)
	}
	return groupdel(c)
}

// setMembership is "adduser USER GROUP" and "deluser USER GROUP".
func (c *call) setMembership(name, groupName string, member bool) error {
	return c.editUser(name, 1, func(a *accounts, _ []string) error {
		group := a.groups.row(colName, groupName)
		switch {
		case group == nil:
			return c.fail(1, "The group `%s' does not exist.", groupName)
		case member:
			c.answer("Adding user `" + name + "' to group `" + groupName + "' ...")
		case slices.Contains(list(group[colMembers]), name):
			c.answer("Removing user `" + name + "' from group `" + groupName + "' ...")
		default:
			return c.fail(6, "The user `%s' is not a member of group `%s'.", name, groupName)
		}
		setMember(group, name, member)
		return nil
	})
}

func gpasswd(c *call) error {
	if len(c.All("add", "delete", "members")) != 1 {
		return c.misuse("give one of -a, -d and -M")
	}
	return c.editGroup(func(a *accounts, group []string) error {
		users := append(c.All("add"), list(c.Get("members"))...)
		for _, name := range users {
			if a.user(name) == nil {
				return c.fail(badArgument, "user '%s' does not exist", name)
			}
		}
		switch name := c.Get("add", "delete"); {
		case c.Has("members"):
			group[colMembers] = strings.Join(users, ",")
		case c.Has("add"):
			c.say("Adding user %s to group %s", name, group[colName])
			setMember(group, name, true)
		default:
			c.say("Removing user %s from group %s", name, group[colName])
			if !slices.Contains(list(group[colMembers]), name) {
				return c.fail(badArgument, "user '%s' is not a member of '%s'", name, group[colName])
			}
			setMember(group, name, false)
		}
		return nil
	})
}
