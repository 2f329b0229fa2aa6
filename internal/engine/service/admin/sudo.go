package admin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema/evidence"
)

func sudoCommands() []StandIn {
	return []StandIn{
		{
			Names: names("sudo"), run: sudo, usage: "[NAME=VALUE]... COMMAND", optionsEndAt: 1,
			options: `u|user= g|group= U|other-user= D|chdir= p|prompt= E preserve-env=? H|set-home n|non-interactive
				S|stdin i|login s|shell b|background l|list v|validate k|reset-timestamp K|remove-timestamp V|version`,
			Doc: "Runs the command. With `-u` it has that user's variables, and still root's rights. " +
				"`-l -U` reads the sudoers files. `system.sudo`.",
		},
		{
			Names: names("su runuser"), run: su, usage: "[-] [USER]",
			options: "c|command= s|shell= l|login m|p|preserve-environment u|user=",
			Doc:     "Runs the user's shell, likewise. Nothing is recorded.",
		},
	}
}

// asUser returns the start of a command that runs another with a user's variables.
func asUser(user []string) []string {
	return []string{"exec", "env", "USER=" + user[colName], "LOGNAME=" + user[colName], "HOME=" + user[colHome]}
}

// target returns the user to act as. Root is always there, whatever the files say.
func (a *accounts) target(nameOrID string) []string {
	if user := a.users.find(nameOrID); user != nil || !oneOf(nameOrID, "root 0") {
		return user
	}
	return []string{"root", "x", "0", "0", "root", "/root", "/bin/bash"}
}

func sudo(c *call) error {
	name := cmp.Or(c.Get("user", "other-user"), "root")
	a := &accounts{}
	// Reading the files is an access that a watch would see, so it is done only for another user.
	if name != "root" {
		var err error
		if a, err = c.publicAccounts(); err != nil {
			return err
		}
	}
	user, argv := a.target(strings.TrimPrefix(name, "#")), c.Operands
	switch {
	case user == nil:
		return c.fail(1, "unknown user %s", name)
	case c.Has("version"):
		c.say("Sudo version 1.9.13p3")
		return nil
	case c.Has("list"):
		return c.listPrivileges(a, cmp.Or(c.Get("other-user"), "root"))
	case c.Has("other-user"):
		return c.misuse("the -U option may only be used with the -l option")
	case len(argv) == 0 && c.Has("login", "shell"):
		argv = []string{service.Shell}
	case len(argv) == 0 && c.Has("validate", "reset-timestamp", "remove-timestamp"):
		return nil
	case len(argv) == 0:
		return c.misuse("no command was given")
	}
	c.locked(func(now evidence.Stamp) {
		record := evidence.Command{Stamp: now, Command: typed(argv...)}
		if user[colName] != "root" {
			record.User = user[colName]
		}
		c.system.Sudo = append(c.system.Sudo, record)
	})
	c.runAs(user, argv)
	return nil
}

func (c *call) runAs(user, argv []string) {
	if c.Has("login") {
		c.shell("cd %s 2>/dev/null", user[colHome])
	}
	if c.Has("chdir") {
		c.run("cd", c.Get("chdir"))
	}
	program := slices.IndexFunc(argv, func(word string) bool { return !strings.Contains(word, "=") })
	if c.Has("login", "shell") && len(c.Operands) > 0 {
		argv = []string{service.Shell, "-c", typed(argv...)}
	} else if program == 0 {
		c.shell("type -P -- %s >/dev/null || { echo %s >&2; exit 1; }", argv[0], "sudo: "+argv[0]+": command not found")
	}
	if c.Has("background") {
		argv = append([]string{"setsid", "-f", "env"}, argv...)
	}
	c.run(slices.Concat(asUser(user), []string{"SUDO_USER=root"}, argv)...)
}

func su(c *call) error {
	a, err := c.publicAccounts()
	if err != nil {
		return err
	}
	words, login := c.Operands, c.Has("login")
	if c.Operand(0) == "-" {
		words, login = words[1:], true
	}
	name := cmp.Or(c.Get("user"), "root")
	if len(words) > 0 && !c.Has("user") {
		name, words = words[0], words[1:]
	}
	user := a.target(name)
	switch {
	case user == nil:
		return c.fail(1, "user %s does not exist or the user entry does not contain all the required fields", name)
	case c.Has("user") && (c.name == "su" || len(words) == 0):
		return c.misuse("-u is for runuser, with a command")
	case c.Has("command"):
		words = append([]string{"-c", c.Get("command")}, words...)
	}
	if !c.Has("user") {
		words = append([]string{cmp.Or(c.Get("shell"), user[colShell], "/bin/sh")}, words...)
	}
	if login {
		c.shell("cd %s 2>/dev/null", user[colHome])
	}
	c.run(append(asUser(user), words...)...)
	return nil
}
