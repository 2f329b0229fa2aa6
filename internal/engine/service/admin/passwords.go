package admin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

func passwordCommands() []StandIn {
	return []StandIn{
		{
			Names: names("passwd"), run: passwd, usage: "[LOGIN]", misuse: 6,
			options: "l|lock u|unlock d|delete e|expire S|status a|all q|quiet n|mindays= x|maxdays= w|warndays= i|inactive=",
		},
		{Names: names("chpasswd"), run: chpasswd, misuse: badUsage, options: "e|encrypted c|crypt-method= m|md5"},
		{
			Names: names("chage"), run: chage, usage: "LOGIN", misuse: badUsage,
			options: "l|list i|iso8601 d|lastday= E|expiredate= m|mindays= M|maxdays= W|warndays= I|inactive=",
			Doc: "Sets, clears, locks, ages and shows passwords. `passwd` reads a new one from its input. " +
				"A change is dated the world's `today`, or else 2024-10-04. `system.users`.",
		},
		{
			Names: names("getent"), run: getent, usage: "DATABASE [KEY]...", options: "s|service= i|no-idn", misuse: 64,
			Doc: "Gives every account a `shadow` entry. Other databases are the machine's own.",
		},
	}
}

// setAgeing applies the options that set a password's dates and periods. invalid is the exit status for a bad one.
func (c *call) setAgeing(a *accounts, name string, invalid int) error {
	columns := map[string]int{
		"lastday": colChanged, "expiredate": colExpires,
		"mindays": colMinDays, "maxdays": colMaxDays, "warndays": colWarnDays, "inactive": colInactiveDays,
	}
	for _, item := range c.Items {
		column, ok := columns[item.Name]
		if !ok {
			continue
		}
		value, isDate := item.Value, column == colChanged || column == colExpires
		date, err := time.Parse("2006-1-2", strings.ReplaceAll(value, "/", "-"))
		switch {
		case value == "-1" || value == "" && isDate:
			value = ""
		case isDate && err == nil:
			value = strconv.FormatInt(days(date), 10)
		case isDate && !isNumber(value):
			return c.fail(invalid, "invalid date '%s'", value)
		case !isNumber(value):
			return c.fail(invalid, "invalid numeric argument '%s'", value)
		}
		a.secret(name)[column] = value
	}
	return nil
}

// setLocked reports false if it cannot unlock an account, because that would leave it with no password.
func (a *accounts) setLocked(name string, locked bool) bool {
	secret := a.secret(name)
	hash := strings.TrimLeft(secret[colPassword], "!")
	switch {
	case locked:
		// A lone "!" would not tell the account from a new one.
		secret[colPassword] = "!" + cmp.Or(hash, "*")
	case secret[colPassword] == "!":
		return false
	default:
		secret[colPassword] = hash
	}
	return true
}

func (a *accounts) setPassword(name, hash string) {
	secret := a.secret(name)
	secret[colPassword], secret[colChanged] = hash, a.today
}

func passwd(c *call) error {
	if err := c.needOperands(0, 1); err != nil {
		return err
	}
	name := cmp.Or(c.Operand(0), "root")
	switch actions := len(c.All("lock", "unlock", "delete", "expire", "mindays", "maxdays", "warndays", "inactive")); {
	case c.Has("status") && actions == 0:
		return c.passwordStatus(name)
	case c.Has("status", "all") || c.Has("lock") && c.Has("unlock"):
		return c.misuse("these options do not go together")
	case actions == 0:
		return c.newPassword(name)
	}
	return c.editUser(name, 1, func(a *accounts, _ []string) error {
		if err := c.setAgeing(a, name, 6); err != nil {
			return err
		}
		if c.Has("delete") {
			a.secret(name)[colPassword] = ""
		}
		if c.Has("expire") {
			a.secret(name)[colChanged] = "0"
		}
		if c.Has("lock", "unlock") && !a.setLocked(name, c.Has("lock")) {
			return c.fail(3, "unlocking the password would result in a passwordless account.\n"+
				"You should set a password with usermod -p to unlock the password of this account.")
		}
		c.answer("passwd: password changed.")
		return nil
	})
}

func (c *call) newPassword(name string) error {
	if c.stdin == nil {
		return needInput("head -n 2")
	}
	return c.editUser(name, 1, func(a *accounts, _ []string) error {
		const unchanged = "passwd: Authentication token manipulation error\npasswd: password unchanged"
		const prompts = "New password: Retype new password: "
		lines := append(strings.Split(*c.stdin, "\n"), "")
		if lines[0] == "" || lines[1] == "" {
			return fail(10, "The new password must be given twice on standard input.\n%s", unchanged)
		}
		if lines[0] != lines[1] {
			return fail(10, "%sSorry, passwords do not match.\n%s", prompts, unchanged)
		}
		a.setPassword(name, hashPassword(name, lines[0]))
		c.warn("%spasswd: password updated successfully", prompts)
		return nil
	})
}

// dayText writes the sum of some fields of the shadow file as a date, or "never" if one is empty.
func dayText(layout string, fields ...string) string {
	sum := 0
	for _, field := range fields {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 {
			return "never"
		}
		sum += n
	}
	return time.Unix(0, 0).UTC().AddDate(0, 0, sum).Format(layout)
}

func (c *call) passwordStatus(name string) error {
	a, err := c.accounts()
	if err == nil && a.user(name) == nil {
		err = c.fail(1, "user '%s' does not exist", name)
	}
	for _, user := range a.users.entries() {
		if user[colName] != name && !c.Has("all") {
			continue
		}
		secret, state := a.secret(user[colName]), "P"
		if password := secret[colPassword]; password == "" {
			state = "NP"
		} else if strings.ContainsAny(password[:1], "!*") {
			state = "L"
		}
		words := []string{user[colName], state, dayText(time.DateOnly, secret[colChanged])}
		for _, period := range secret[colMinDays:colExpires] {
			words = append(words, cmp.Or(period, "-1"))
		}
		c.say("%s", strings.Join(words, " "))
	}
	return err
}

func chpasswd(c *call) error {
	input, err := c.input()
	if err := cmp.Or(c.needOperands(0, 0), err); err != nil {
		return err
	}
	return c.edit(func(a *accounts) error {
		for i, line := range slices.Collect(strings.Lines(input)) {
			name, password, given := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
			if !c.Has("encrypted") {
				password = hashPassword(name, password)
			}
			switch {
			case !given || strings.Contains(password, ":"):
				return c.fail(1, "line %d: missing new password", i+1)
			case a.user(name) == nil:
				return c.fail(1, "line %d: user '%s' does not exist", i+1, name)
			}
			a.setPassword(name, password)
		}
		return nil
	})
}

func chage(c *call) error {
	name := c.Operand(0)
	settings := len(c.Items) - len(c.Operands) - len(c.All("list", "iso8601"))
	if len(c.Operands) != 1 || c.Has("list") == (settings > 0) {
		return c.misuse("give one user, and either -l or the settings to change")
	}
	a, err := c.accounts()
	switch {
	case err != nil:
		return err
	case a.user(name) == nil:
		return c.fail(1, "user '%s' does not exist in /etc/passwd", name)
	case c.Has("list"):
		c.showAgeing(a.secret(name))
		return nil
	}
	return c.edit(func(a *accounts) error { return c.setAgeing(a, name, badUsage) })
}

func (c *call) showAgeing(secret []string) {
	layout := "Jan 02, 2006"
	if c.Has("iso8601") {
		layout = time.DateOnly
	}
	lifetime := secret[colMaxDays]
	if n, _ := strconv.Atoi(lifetime); n >= 10000 {
		lifetime = ""
	}
	after := func(periods ...string) string {
		if secret[colChanged] == "0" {
			return "password must be changed"
		}
		return dayText(layout, append(periods, secret[colChanged])...)
	}
	c.say("Last password change\t\t\t\t\t: %s", after())
	c.say("Password expires\t\t\t\t\t: %s", after(lifetime))
	c.say("Password inactive\t\t\t\t\t: %s", after(lifetime, secret[colInactiveDays]))
	c.say("Account expires\t\t\t\t\t\t: %s", dayText(layout, secret[colExpires]))
	c.say("Minimum number of days between password change\t\t: %s", cmp.Or(secret[colMinDays], "-1"))
	c.say("Maximum number of days between password change\t\t: %s", cmp.Or(secret[colMaxDays], "-1"))
	c.say("Number of days of warning before password expires\t: %s", cmp.Or(secret[colWarnDays], "-1"))
}

// getent answers for the shadow file, in which a world's own users need not have rows.
func getent(c *call) error {
	if c.Operand(0) != "shadow" {
		c.run(append([]string{"exec", "/usr/bin/getent"}, c.args...)...)
		return nil
	}
	a, err := c.accounts()
	wanted := c.After()
	if len(wanted) == 0 {
		for _, user := range a.users.entries() {
			wanted = append(wanted, user[colName])
		}
	}
	for _, name := range wanted {
		if a.user(name) == nil {
			err = cmp.Or(err, status(2))
		} else {
			c.say("%s", strings.Join(a.secret(name), ":"))
		}
	}
	return err
}
