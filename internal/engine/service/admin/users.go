package admin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// Exit statuses of the commands that keep the account files.
const (
	badUsage, badArgument, idInUse = 2, 3, 4
	noSuchEntry, groupInUse        = 6, 8
	nameInUse                      = 9
)

func userCommands() []StandIn {
	const shared = `c|comment= e|expiredate= f|inactive= g|gid= G|groups= p|password= s|shell= u|uid= o|non-unique `
	return []StandIn{
		{
			Names: names("useradd"), run: useradd, usage: "LOGIN", misuse: badUsage,
			options: shared + `d|home-dir|home= b|base-dir= m|create-home M|no-create-home N|no-user-group
				U|user-group r|system l|no-log-init badname`,
		},
		{
			Names: names("adduser"), run: adduser, usage: "USER [GROUP]",
			options: `system group home= shell= uid= gid= ingroup= gecos|comment= no-create-home disabled-password
				disabled-login q|quiet force-badname|allow-bad-names`,
		},
		{
			Names: names("usermod"), run: usermod, usage: "LOGIN", misuse: badUsage,
			options: shared + "d|home= m|move-home a|append r|remove l|login= L|lock U|unlock",
		},
		{Names: names("chsh"), run: chsh, usage: "-s SHELL [LOGIN]", misuse: badUsage, options: "s|shell="},
		{Names: names("userdel"), run: userdel, usage: "LOGIN", misuse: badUsage, options: "r|remove f|force"},
		{
			Names: names("deluser"), run: deluser, usage: "USER [GROUP]", options: "remove-home|remove group system q|quiet",
			Doc: "Adds, changes and removes accounts in the files in `/etc`, which the machine's own `id` and `groups` read. " +
				"`system.users`, `system.usersEarlier`.",
		},
	}
}

func (c *call) accounts() (*accounts, error) {
	return c.readAccounts(passwdFile, groupFile, shadowFile)
}

// publicAccounts is for commands that have no business in the shadow file, where a watch would see them.
func (c *call) publicAccounts() (*accounts, error) { return c.readAccounts(passwdFile, groupFile) }

func (c *call) readAccounts(files ...string) (a *accounts, err error) {
	a = parseAccounts(c.world, func(file string) string {
		if !slices.Contains(files, file) {
			return ""
		}
		content, failed := c.readOptional(file)
		err = cmp.Or(err, failed)
		return content
	})
	return a, err
}

// edit changes the account files, unless change fails.
func (c *call) edit(change func(*accounts) error) error {
	c.editing.Lock()
	defer c.editing.Unlock()
	a, err := c.accounts()
	if err != nil {
		return err
	}
	before := a.files()
	if err := change(a); err != nil {
		return err
	}
	var files []evidence.FileChange
	after := a.files()
	for _, file := range []string{passwdFile, groupFile, shadowFile} {
		files = append(files, evidence.FileChange{Path: file, Text: after[file]})
		if after[file] != before[file] {
			err = cmp.Or(err, c.write(file, after[file], etcMode(file)))
		}
	}
	states := c.userChanges(files)
	c.locked(func(evidence.Stamp) {
		c.system.UsersEarlier = append(c.system.UsersEarlier, without(states, c.system.UsersEarlier)...)
	})
	return err
}

// editUser changes one account. missing is the exit status if there is none.
func (c *call) editUser(name string, missing int, change func(a *accounts, user []string) error) error {
	return c.edit(func(a *accounts) error {
		user := a.user(name)
		if user == nil {
			return c.fail(missing, "user '%s' does not exist", name)
		}
		return change(a, user)
	})
}

func validName(name string) bool {
	return name != "" && len(name) <= 32 && !strings.ContainsAny(name, " \t\r\n:,/") && !strings.ContainsAny(name[:1], "-+~#")
}

// addUser adds an account with no password. A system account's password does not age.
func (c *call) addUser(a *accounts, user []string, system bool) error {
	name := user[colName]
	if !validName(name) {
		return c.fail(badArgument, "invalid user name '%s': use --badname to ignore", name)
	}
	if a.user(name) != nil {
		return c.fail(nameInUse, "user '%s' already exists", name)
	}
	a.users = append(a.users, user)
	secret := a.secret(name)
	secret[colChanged] = a.today
	if secret[colPassword] = "!"; system {
		clear(secret[colMinDays:])
	}
	return c.setFields(a, user)
}

// addOwnGroup gives a user a group of the same name, with the user's id if that is free.
func (c *call) addOwnGroup(a *accounts, user []string, otherID string) error {
	name := user[colName]
	if a.groups.row(colName, name) != nil {
		return c.fail(nameInUse, "group %s exists - if you want to add this user to that group, use -g.", name)
	}
	if user[colGID] = user[colID]; a.groups.row(colID, user[colID]) != nil {
		user[colGID] = otherID
	}
	a.groups = append(a.groups, []string{name, "x", user[colGID], ""})
	return nil
}

func useradd(c *call) error {
	if err := c.needOperands(1, 1); err != nil {
		return err
	}
	name, system := c.Operand(0), c.Has("system")
	return c.edit(func(a *accounts) error {
		home := cmp.Or(c.Get("base-dir"), "/home") + "/" + name
		user := []string{name, "x", a.users.nextID(system), "100", "", home, "/bin/sh"}
		err := c.addUser(a, user, system)
		if err == nil && !c.Has("gid", "no-user-group") {
			err = c.addOwnGroup(a, user, a.groups.nextID(system))
		}
		if err == nil && c.Has("create-home") {
			c.run("mkdir", "-p", "--", user[colHome])
		}
		return err
	})
}

func adduser(c *call) error {
	if err := c.needOperands(1, 2); err != nil {
		return err
	}
	name, system := c.Operand(0), c.Has("system")
	if len(c.Operands) == 2 {
		return c.setMembership(name, c.Operand(1), true)
	}
	if c.Has("group") && !system {
		return addgroup(c)
	}
	return c.edit(func(a *accounts) error {
		if a.user(name) != nil {
			return c.fail(1, "The user `%s' already exists.", name)
		}
		firstID := 1000
		user := []string{name, "x", a.users.freeID(firstID, 1), "65534", ",,,", "/home/" + name, "/bin/bash"}
		if system {
			firstID = 100
			user = []string{name, "x", a.users.freeID(firstID, 1), "65534", "", "/nonexistent", "/usr/sbin/nologin"}
		}
		if c.Has("disabled-login") {
			user[colShell] = "/usr/sbin/nologin"
		}
		err := c.addUser(a, user, system)
		if !system && !strings.Contains(user[colComment], ",") {
			user[colComment] += ",,,"
		}
		if err == nil && !c.Has("gid", "ingroup") && system == c.Has("group") {
			err = c.addOwnGroup(a, user, a.groups.freeID(firstID, 1))
		}
		if err == nil && !c.Has("no-create-home") && user[colHome] != "/nonexistent" {
			c.run("mkdir", "-p", "--", user[colHome])
		}
		if err == nil {
			c.answer("Adding user `" + name + "' ...")
		}
		return err
	})
}

// setFields applies the options that the commands which add and change users share.
func (c *call) setFields(a *accounts, user []string) error {
	name := user[colName]
	for _, item := range c.Items {
		option, value := item.Name, item.Value
		switch {
		case option == "uid" && !isNumber(value):
			return c.fail(badArgument, "invalid user ID '%s'", value)
		case option == "uid" && value != user[colID] && a.users.row(colID, value) != nil && !c.Has("non-unique"):
			return c.fail(idInUse, "UID %s is not unique", value)
		case option != "" && strings.ContainsAny(value, ":\n"),
			option == "home" && !strings.HasPrefix(value, "/"),
			option == "shell" && value != "" && !strings.HasPrefix(value, "/"):
			return c.fail(badArgument, "invalid %s '%s'", option, value)
		case oneOf(option, "gid ingroup") && a.groups.find(value) == nil:
			return c.fail(noSuchEntry, "group '%s' does not exist", value)
		case oneOf(option, "gid ingroup"):
			user[colGID] = a.groups.find(value)[colID]
		case option == "password":
			a.secret(name)[colPassword] = value
		case oneOf(option, "uid comment home shell"):
			user[map[string]int{"uid": colID, "comment": colComment, "home": colHome, "shell": colShell}[option]] = value
		}
	}
	return cmp.Or(c.setAgeing(a, name, badArgument), c.setGroups(a, name))
}

func (c *call) setGroups(a *accounts, name string) error {
	if c.Has("groups") && !c.Has("append", "remove") {
		for _, group := range a.groups.entries() {
			setMember(group, name, false)
		}
	}
	for _, wanted := range list(strings.Join(c.All("groups"), ",")) {
		group := a.groups.find(wanted)
		if group == nil {
			return c.fail(noSuchEntry, "group '%s' does not exist", wanted)
		}
		setMember(group, name, !c.Has("remove"))
	}
	return nil
}

func usermod(c *call) error {
	switch {
	case len(c.Operands) != 1:
		return c.needOperands(1, 1)
	case len(c.Items) == 1:
		return c.misuse("no options")
	case c.Has("append", "remove") && !c.Has("groups"):
		return c.misuse("-a and -r are only allowed with the -G flag")
	case c.Has("move-home") && !c.Has("home"):
		return c.misuse("-m flag is only allowed with the -d flag")
	case c.Has("unlock") && c.Has("lock", "password") || c.Has("lock") && c.Has("password"):
		return c.misuse("the -L, -p, and -U flags are exclusive")
	}
	name := c.Operand(0)
	return c.editUser(name, noSuchEntry, func(a *accounts, user []string) error {
		home := user[colHome]
		if err := c.setFields(a, user); err != nil {
			return err
		}
		if c.Has("lock", "unlock") && !a.setLocked(name, c.Has("lock")) {
			c.warn("usermod: unlocking the user's password would result in a passwordless account.\n" +
				"You should set a password with usermod -p to unlock this user's password.")
		}
		if err := c.rename(a, user, cmp.Or(c.Get("login"), name)); err != nil {
			return err
		}
		if c.Has("move-home") && home != user[colHome] {
			c.shell("[ ! -d %s ] || mv -T -- %[1]s %s", home, user[colHome])
		}
		return nil
	})
}

func (c *call) rename(a *accounts, user []string, login string) error {
	name := user[colName]
	switch {
	case login == name:
		return nil
	case !validName(login):
		return c.fail(badArgument, "invalid user name '%s'", login)
	case a.user(login) != nil:
		return c.fail(nameInUse, "user '%s' already exists", login)
	}
	for _, group := range a.groups.entries() {
		setMember(group, login, slices.Contains(list(group[colMembers]), name))
		setMember(group, name, false)
	}
	a.secret(name)[colName] = login
	user[colName] = login
	return nil
}

func chsh(c *call) error {
	if !c.Has("shell") || len(c.Operands) > 1 {
		return c.misuse("give the shell with -s, and one user")
	}
	return c.editUser(cmp.Or(c.Operand(0), "root"), 1, c.setFields)
}

func userdel(c *call) error {
	if err := c.needOperands(1, 1); err != nil {
		return err
	}
	return c.editUser(c.Operand(0), noSuchEntry, c.removeUser)
}

func deluser(c *call) error {
	switch {
	case c.Has("group"):
		return groupdel(c)
	case len(c.Operands) == 2:
		return c.setMembership(c.Operand(0), c.Operand(1), false)
	case len(c.Operands) != 1:
		return c.needOperands(1, 1)
	}
	return c.editUser(c.Operand(0), 2, func(a *accounts, user []string) error {
		c.answer("Removing user `" + user[colName] + "' ...")
		return c.removeUser(a, user)
	})
}

func (c *call) removeUser(a *accounts, user []string) error {
	name := user[colName]
	for _, group := range a.groups.entries() {
		setMember(group, name, false)
	}
	a.users, a.shadow = a.users.without(name), a.shadow.without(name)
	own := a.groups.row(colName, name)
	if own != nil && own[colMembers] == "" && own[colID] == user[colGID] && a.users.row(colGID, own[colID]) == nil {
		a.groups = a.groups.without(name)
	}
	// The real command spares a home that the user does not own. Here that is told by its name or its place.
	home := user[colHome]
	if c.Has("remove") && (strings.HasSuffix(home, "/"+name) || strings.HasPrefix(home, "/home/") && home != "/home/") {
		c.run("rm", "-rf", "--", home)
	}
	return nil
}
