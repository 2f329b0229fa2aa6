package admin

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const (
	sudoersFile = "/etc/sudoers"
	// maxIncludes caps the files that one check of a configuration reads.
	maxIncludes = 128
)

func visudoCommands() []StandIn {
	return []StandIn{{
		Names: names("visudo"), run: visudo, usage: "-c [FILE]", options: "c|check f|file= q|quiet s|strict",
		Doc: "Only `-c`, which checks the syntax of a file and those it includes, but not their modes.",
	}}
}

// The grammar of sudoers, as far as it is in common use.
const (
	sudoName     = `!*\s*(?:"[^"]+"|[%+#]*[\w.$@*/\\-]+)`
	sudoNames    = sudoName + `(?:\s*,\s*` + sudoName + `)*`
	sudoCommand  = `!*\s*(?:[A-Z][A-Z0-9_]*|(?:/|sudoedit\b)(?:\\.|[^,:\\])*)`
	sudoRunAs    = `(?:\(\s*(?:` + sudoNames + `)?\s*(?::\s*(?:` + sudoNames + `)?\s*)?\)\s*)?`
	sudoTags     = `(?:(?:NO)?(?:PASSWD|EXEC|SETENV|MAIL|FOLLOW|INTERCEPT|LOG_INPUT|LOG_OUTPUT)\s*:\s*)*`
	sudoGrant    = sudoRunAs + sudoTags + sudoCommand
	sudoSetting  = `!*(?:` + sudoDefaults + `)(?:\s*[-+]?=\s*(?:"[^"]*"|[^\s,]+))?`
	sudoDefaults = `always_set_home|authenticate|badpass_message|editor|env_check|env_delete|env_editor|env_keep|env_reset|` +
		`exempt_group|fqdn|insults|iolog_dir|iolog_file|lecture|lecture_file|listpw|log_allowed|log_denied|log_host|` +
		`log_input|log_output|log_year|logfile|mail_always|mail_badpass|mail_no_user|mailto|match_group_by_gid|noexec|` +
		`passprompt|passwd_timeout|passwd_tries|preserve_groups|pwfeedback|requiretty|root_sudo|rootpw|runaspw|` +
		`secure_path|set_home|setenv|syslog|targetpw|timestamp_timeout|timestamp_type|tty_tickets|umask|use_pty|visiblepw`
)

var (
	sudoersRule  = lazyPattern(`^(` + sudoNames + `)\s+` + sudoNames + `\s*=\s*(` + sudoGrant + `(?:\s*,\s*` + sudoGrant + `)*)$`)
	sudoersAlias = lazyPattern(`^(?:(?:User|Runas|Host)_Alias\s+([A-Z][A-Z0-9_]*)\s*=\s*(` + sudoNames + `)|` +
		`Cmn?d_Alias\s+[A-Z][A-Z0-9_]*\s*=\s*` + sudoCommand + `(?:\s*,\s*` + sudoCommand + `)*)$`)
	sudoersDefaults = lazyPattern(`^Defaults(?:[:@>!]\s*` + sudoNames + `)?\s+` + sudoSetting + `(?:\s*,\s*` + sudoSetting + `)*$`)
	sudoersInclude  = lazyPattern(`^[@#]include(dir)?\s+(\S+)$`)
	sudoersComment  = lazyPattern(`(?:^|\s)#(?:\D.*)?$`)
)

// sudoers is what has been read of those files.
type sudoers struct {
	files  []string
	grants []grant
	// aliases holds the names that each alias stands for.
	aliases map[string][]string
}

type grant struct {
	users    []string
	commands string
}

func (c *call) readSudoers(s *sudoers, file string) error {
	content, err := c.read(file)
	if unreadable(err) || len(s.files) >= maxIncludes {
		return c.fail(1, "unable to open %s: No such file or directory", file)
	} else if err != nil {
		return err
	}
	if file == "-" {
		file = "stdin"
	}
	s.files = append(s.files, file)
	var line string
	for n, part := range strings.Split(content, "\n") {
		var continued bool
		if line, continued = strings.CutSuffix(line+part, `\`); continued {
			continue
		}
		if include := sudoersInclude().FindStringSubmatch(strings.TrimSpace(line)); include != nil {
			err = c.includeSudoers(s, include[2], include[1] != "")
		} else if !s.add(strings.TrimSpace(sudoersComment().ReplaceAllString(line, ""))) {
			err = fail(1, "%s:%d: syntax error\n%s", file, n+1, line)
		}
		if line = ""; err != nil {
			return err
		}
	}
	return nil
}

// add takes in a line, and reports whether it is sound.
func (s *sudoers) add(line string) bool {
	if line == "" || strings.HasPrefix(line, "Defaults") {
		return line == "" || sudoersDefaults().MatchString(line)
	}
	if alias := sudoersAlias().FindStringSubmatch(line); alias != nil {
		s.aliases[alias[1]] = list(alias[2])
		return true
	}
	rule := sudoersRule().FindStringSubmatch(line)
	if rule != nil {
		s.grants = append(s.grants, grant{users: list(rule[1]), commands: rule[2]})
	}
	return rule != nil
}

func (c *call) includeSudoers(s *sudoers, name string, isFolder bool) error {
	if !path.IsAbs(name) {
		name = "/etc/" + name
	}
	if !isFolder {
		return c.readSudoers(s, name)
	}
	files, err := c.glob(name + "/*")
	for _, file := range files {
		if err == nil && !strings.Contains(path.Base(file), ".") && !strings.HasSuffix(file, "~") {
			err = c.readSudoers(s, file)
		}
	}
	return err
}

func visudo(c *call) error {
	if !c.Has("check") {
		return c.fail(1, "no terminal for an editor: change the file, then run visudo -c")
	}
	s := &sudoers{aliases: map[string][]string{}}
	if err := cmp.Or(c.needOperands(0, 1), c.readSudoers(s, cmp.Or(c.Get("file"), c.Operand(0), sudoersFile))); err != nil {
		return err
	}
	for _, file := range s.files {
		if !c.Has("quiet") {
			c.say("%s: parsed OK", file)
		}
	}
	return nil
}

// listPrivileges is sudo -l.
func (c *call) listPrivileges(a *accounts, name string) error {
	const heading = "User %s may run the following commands on workstation:\n    %s"
	if name == "root" {
		c.say(heading, name, "(ALL : ALL) ALL")
		return nil
	}
	s := &sudoers{aliases: map[string][]string{}}
	if err := cmp.Or(c.needOperands(0, 0), c.readSudoers(s, sudoersFile)); err != nil {
		return err
	}
	identities := []string{"ALL", name}
	for _, group := range a.groups.entries() {
		if user := a.user(name); slices.Contains(list(group[colMembers]), name) || user != nil && user[colGID] == group[colID] {
			identities = append(identities, "%"+group[colName])
		}
	}
	isUser := func(word string) bool { return slices.Contains(identities, word) }
	var allowed []string
	for _, g := range s.grants {
		// The last name that fits decides.
		var granted bool
		for _, word := range g.users {
			word, negated := strings.CutPrefix(word, "!")
			if isUser(word) || slices.ContainsFunc(s.aliases[word], isUser) {
				granted = !negated
			}
		}
		if granted {
			allowed = append(allowed, strings.Replace(g.commands, "(ALL:ALL)", "(ALL : ALL)", 1))
		}
	}
	if len(allowed) == 0 {
		c.say("User %s is not allowed to run sudo on workstation.", name)
	} else {
		c.say(heading, name, strings.Join(allowed, "\n    "))
	}
	return nil
}
