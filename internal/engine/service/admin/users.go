package admin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema/evidence"
)

func (c *call) accounts() (a *accounts, err error) {
	a = parseAccounts(func(file string) string {
		content, failed := c.readOptional(file)
		err = cmp.Or(err, failed)
		return content
	})
	return a, err
}

// edit changes the account files, unless change fails.
func (c *call) edit(change func(*accounts) error) error {
	if slices.ContainsFunc(c.args, func(arg string) bool { return strings.ContainsAny(arg, ":\n") }) {
		return service.Refusal("invalid field: it holds a colon or a line break")
	}
	c.editing.Lock()
	defer c.editing.Unlock()
	a, err := c.accounts()
	if err != nil {
		return err
	}
	before := a.files()
	if err := change(a); err != nil {
		c.script.Reset()
		return err
	}
	var files []evidence.FileChange
	for file, content := range a.files() {
		files = append(files, evidence.FileChange{Path: file, Text: content})
		if content != before[file] {
			err = cmp.Or(err, c.write(file, content, etcMode(file)))
		}
	}
	states := c.userChanges(files)
	c.locked(func(evidence.Stamp) {
		c.system.UsersEarlier = append(c.system.UsersEarlier, without(states, c.system.UsersEarlier)...)
	})
	return err
}

const userOptions = "c comment gecos d home home-dir e E expiredate g gid ingroup G groups l login p password s shell u uid f inactive k"

func (c *call) setMembership(user, group string, member bool) error {
	return c.edit(func(a *accounts) error {
		_, err := a.user(user)
		row, missing := a.group(group)
		if err = cmp.Or(err, missing); err == nil {
			setMember(row, user, member)
		}
		return err
	})
}

func useradd(c *call) error {
	o := parse(c.args, userOptions, false)
	name, friendly := o.operand(0), c.name == "adduser"
	if friendly && len(o.operands) == 2 {
		return c.setMembership(name, o.operands[1], true)
	}
	if len(o.operands) != 1 || name == "" || strings.ContainsAny(name, " /,#") {
		return usage(c.name + " [options] LOGIN")
	}
	return c.edit(func(a *accounts) error {
		if _, err := a.user(name); err == nil {
			return service.Refusef("user '%s' already exists", name)
		}
		first, shell := 1000, "/bin/sh"
		if o.has("r system") {
			first = 900
		}
		if friendly {
			shell = map[int]string{900: "/usr/sbin/nologin", 1000: "/bin/bash"}[first]
		}
		row := []string{name, "x", a.users.freeID(first), "100", "", "/home/" + name, shell}
		if !o.has("g gid ingroup N no-user-group") {
			if a.groups.row(colName, name) == nil {
				a.groups = append(a.groups, []string{name, "x", a.groups.freeID(first), ""})
			}
			row[colGID] = a.groups.row(colName, name)[colID]
		}
		a.users = append(a.users, row)
		a.secret(name)[colPassword] = "!"
		err := a.change(row, o)
		if o.has("m create-home") || friendly && !o.has("no-create-home") {
			c.run("mkdir", "-p", "--", row[colHome])
		}
		return err
	})
}

// change applies the options that useradd and usermod share.
func (a *accounts) change(user []string, o options) error {
	name := user[colName]
	if uid := o.get("u uid"); uid != "" {
		if _, err := strconv.ParseUint(uid, 10, 32); err != nil {
			return service.Refusef("invalid user ID '%s'", uid)
		}
		if uid != user[colID] && a.users.row(colID, uid) != nil && !o.has("o non-unique") {
			return service.Refusef("UID %s is not unique", uid)
		}
	}
	for column, names := range map[int]string{colID: "u uid", colComment: "c comment gecos", colHome: "d home home-dir", colShell: "s shell"} {
		if o.has(names) {
			user[column] = o.get(names)
		}
	}
	if o.has("g gid ingroup") {
		group, err := a.group(o.get("g gid ingroup"))
		if err != nil {
			return err
		}
		user[colGID] = group[colID]
	}
	if o.has("p password") {
		a.secret(name)[colPassword] = o.get("p password")
	}
	if expires := o.get("e E expiredate"); o.has("e E expiredate") {
		if date, err := time.Parse(time.DateOnly, expires); err == nil {
			expires = strconv.FormatInt(days(date), 10)
		}
		a.secret(name)[colExpires] = strings.TrimPrefix(expires, "-1")
	}
	if o.has("G groups") && !o.has("a append r remove") {
		for _, group := range a.groups.entries() {
			setMember(group, name, false)
		}
	}
	// To useradd -r means a system account, and a new account has no groups to leave.
	leaving := o.has("r remove") && a.summarise()[name].Groups != nil
	for _, wanted := range list(o.get("G groups")) {
		group, err := a.group(wanted)
		if err != nil {
			return err
		}
		setMember(group, name, !leaving)
	}
	return nil
}

func (a *accounts) setLocked(name string, locked bool) {
	secret := a.secret(name)
	hash := cmp.Or(strings.TrimLeft(secret[colPassword], "!"), "*")
	if secret[colPassword] = hash; locked {
		secret[colPassword] = "!" + hash
	}
}

func usermod(c *call) error {
	o := parse(c.args, userOptions, false)
	if c.name == "chage" {
		// Of its settings only the expiry date is kept.
		o = parse(c.args, "E expiredate d m M I W", false)
		if o.has("l list") {
			return c.showExpiry(o.operand(0))
		}
		o.values = map[string][]string{"E": o.all("E expiredate")}
	}
	return c.edit(func(a *accounts) error {
		name := cmp.Or(o.operand(0), map[string]string{"chsh": "root"}[c.name])
		user, err := a.user(name)
		if err != nil {
			return err
		}
		if err := a.change(user, o); err != nil {
			return err
		}
		if o.has("L lock U unlock") {
			a.setLocked(name, o.has("L lock"))
		}
		if login := o.get("l login"); login != "" {
			for _, group := range a.groups.entries() {
				setMember(group, login, slices.Contains(list(group[colMembers]), name))
				setMember(group, name, false)
			}
			user[colName], a.secret(name)[colName] = login, login
		}
		return nil
	})
}

func (c *call) showExpiry(name string) error {
	a, err := c.accounts()
	if err == nil {
		_, err = a.user(name)
	}
	if err != nil {
		return err
	}
	expires := "never"
	if day, err := strconv.Atoi(a.secret(name)[colExpires]); err == nil && day >= 0 {
		expires = time.Unix(0, 0).UTC().AddDate(0, 0, day).Format("Jan 02, 2006")
	}
	c.say("Password expires\t: never\nAccount expires\t\t: %s", expires)
	return nil
}

// getent answers for the shadow file, in which a world's own users need not have rows.
func getent(c *call) error {
	if len(c.args) < 2 || c.args[0] != "shadow" {
		c.run(append([]string{"exec", "/usr/bin/getent"}, c.args...)...)
		return nil
	}
	a, err := c.accounts()
	for _, name := range c.args[1:] {
		if a.users.row(colName, name) == nil {
			return cmp.Or[error](err, status(2))
		}
		c.say("%s", strings.Join(a.secret(name), ":"))
	}
	return err
}

func userdel(c *call) error {
	o := parse(c.args, "", false)
	name := o.operand(0)
	if len(o.operands) == 2 {
		return c.setMembership(name, o.operands[1], false)
	}
	return c.edit(func(a *accounts) error {
		user, err := a.user(name)
		if err != nil {
			return err
		}
		for _, group := range a.groups.entries() {
			setMember(group, name, false)
		}
		if own := a.groups.row(colName, name); own != nil && own[colMembers] == "" && own[colID] == user[colGID] {
			a.groups = a.groups.without(name)
		}
		a.users, a.shadow = a.users.without(name), a.shadow.without(name)
		if o.has("r remove remove-home") && strings.HasSuffix(user[colHome], "/"+name) {
			c.run("rm", "-rf", "--", user[colHome])
		}
		return nil
	})
}

func passwd(c *call) error {
	o := parse(c.args, "n x w i", false)
	name, password := cmp.Or(o.operand(0), "root"), ""
	if !o.has("l lock u unlock d delete e expire S status n x w i") {
		input, err := c.input()
		if err != nil {
			return err
		}
		if password, _, _ = strings.Cut(input, "\n"); password == "" {
			return service.Refusal("no password was given on standard input: password unchanged")
		}
	}
	return c.edit(func(a *accounts) error {
		if _, err := a.user(name); err != nil {
			return err
		}
		switch {
		case o.has("S status"):
			c.say("%s %s", name, map[bool]string{true: "L", false: "P"}[a.summarise()[name].Locked])
			return nil
		case o.has("l lock u unlock"):
			a.setLocked(name, o.has("l lock"))
			c.say("passwd: password %s.", map[bool]string{true: "locked", false: "unlocked"}[o.has("l lock")])
			return nil
		case o.has("d delete"):
			a.secret(name)[colPassword] = ""
		case password != "":
			a.secret(name)[colPassword] = hashPassword(name, password)
		}
		c.say("passwd: password changed.")
		return nil
	})
}

func chpasswd(c *call) error {
	input, err := c.input()
	if err != nil {
		return err
	}
	return c.edit(func(a *accounts) error {
		for line := range strings.Lines(strings.TrimSpace(input)) {
			name, password, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
			if _, err := a.user(name); err != nil {
				return err
			}
			if !parse(c.args, "c", false).has("e encrypted") {
				password = hashPassword(name, password)
			}
			a.secret(name)[colPassword] = password
		}
		return nil
	})
}

func groupadd(c *call) error {
	o := parse(c.args, "g gid", false)
	name := o.operand(0)
	if name == "" {
		return usage(c.name + " GROUP")
	}
	return c.edit(func(a *accounts) error {
		_, missing := a.group(name)
		switch {
		case strings.Contains(c.name, "del"):
			a.groups = a.groups.without(name)
			return missing
		case missing != nil:
			a.groups = append(a.groups, []string{name, "x", cmp.Or(o.get("g gid"), a.groups.freeID(1000)), ""})
		case !o.has("f force"):
			return service.Refusef("group '%s' already exists", name)
		}
		return nil
	})
}

func gpasswd(c *call) error {
	o := parse(c.args, "a add d delete M members", false)
	if o.has("a add d delete") {
		return c.setMembership(o.get("a add d delete"), o.operand(0), o.has("a add"))
	}
	if !o.has("M members") {
		return usage("gpasswd -a USER | -d USER | -M USERS GROUP")
	}
	return c.edit(func(a *accounts) error {
		group, err := a.group(o.operand(0))
		if err == nil {
			group[colMembers] = o.get("M members")
		}
		return err
	})
}
