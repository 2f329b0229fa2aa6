package admin

import (
	"cmp"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema/evidence"
)

func sudo(c *call) error {
	o := parse(c.args, "u user g group p prompt C D chdir h host", true)
	if o.has("l list") {
		c.say("User root may run the following commands on this host:\n    (ALL : ALL) ALL")
		return nil
	}
	argv := o.operands
	switch shell := o.has("i login s shell"); {
	case shell && len(argv) == 0:
		argv = []string{service.Shell}
	case len(argv) == 0 && o.has("v validate k K"):
		return nil
	case len(argv) == 0:
		return usage("sudo [-u user] command")
	}
	c.locked(func(now evidence.Stamp) {
		c.system.Sudo = append(c.system.Sudo, evidence.Command{Stamp: now, Command: typed(argv...)})
	})
	if dir := o.get("D chdir"); dir != "" {
		c.run("cd", dir)
	}
	c.run(append([]string{"exec", "env", "SUDO_USER=root"}, argv...)...)
	return nil
}

func visudo(c *call) error {
	o := parse(c.args, "f file", false)
	if !o.has("c check") {
		return service.Refusal("no terminal for an editor: change the file, then run visudo -c")
	}
	file := cmp.Or(o.get("f file"), o.operand(0), "/etc/sudoers")
	_, err := c.read(file)
	if err == nil {
		c.say("%s: parsed OK", file)
	}
	return err
}

func sshd(c *call) error {
	o := parse(c.args, "f o p C", false)
	if !o.has("t") {
		return usage("sshd -t [-f file]; the server is run with systemctl")
	}
	_, err := c.read(cmp.Or(o.get("f"), "/etc/ssh/sshd_config"))
	return err
}

func su(c *call) error {
	if o := parse(c.args, "c command s shell", false); o.has("c command") {
		c.run("exec", service.Shell, "-c", o.get("c command"))
	} else {
		c.run("exec", service.Shell)
	}
	return nil
}

func chown(c *call) error {
	o := parse(c.args, "", false)
	files := o.after()
	if o.has("reference") {
		files = o.operands
	}
	if len(files) == 0 {
		return usage(c.name + " OWNER FILE...")
	}
	c.script.WriteString("exec >/dev/null\n")
	c.run(append([]string{"ls", "-d", "--"}, files...)...)
	return nil
}

func power(c *call) error {
	o := parse(c.args, "", false)
	if o.has("show c k w wtmp-only dry-run") || oneOf(c.name, "init telinit") && !oneOf(o.operand(0), "0 1 6") {
		return nil
	}
	c.locked(func(now evidence.Stamp) {
		c.system.Power = append(c.system.Power, evidence.Command{Stamp: now, Command: c.line()})
	})
	c.say("The request has been scheduled.")
	return nil
}
