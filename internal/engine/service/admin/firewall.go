package admin

import (
	"cmp"
	"errors"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/admin/firewall"
	"github.com/redcase/redcase/schema/evidence"
)

func firewallCommands() []StandIn {
	return []StandIn{
		{
			Names: names("iptables ip6tables"), run: iptables, usage: "[-t TABLE] -ACDEFILNPRSX [CHAIN] [RULE]",
			options: firewall.IPTablesOptions, refusesItself: true,
		},
		{Names: names("iptables-save ip6tables-save"), run: iptablesSave, options: "c|counters t|table= f|file="},
		{
			Names: names("iptables-restore ip6tables-restore"), run: iptablesRestore, usage: "[FILE]",
			options: "c|counters n|noflush t|test w|wait=?",
			Doc: "Keeps tables, chains and rules, which filter nothing. Matches: `tcp`, `udp`, `icmp`, `multiport`, `state`, " +
				"`conntrack`, `comment`, `limit`, `recent`, `iprange`. `system.firewall`, `system.blocked`.",
		},
		{
			Names: names("ufw"), run: ufw, usage: "enable|disable|reset|status|default|allow|deny|delete ...",
			options: "f|force dry-run version",
			Doc: "Keeps its rules in chains of `iptables`. It starts on, and allowing all, unless the world's " +
				"`/etc/ufw/ufw.conf` or `/etc/default/ufw` says otherwise. It stops and starts with a daemon named `ufw`.",
		},
		{
			Names: names("nft"), run: nft, usage: "[-f FILE | COMMAND]",
			options: "f|file= c|check a|handle n|numeric v|version",
			Doc: "Keeps tables, chains, sets and rules, beside those of `iptables`: a connection must pass both. " +
				"It starts with Debian's empty table, `inet filter`.",
		},
	}
}

// changeFirewall runs a command on the firewall. In a trial, it only prints.
func (c *call) changeFirewall(trial bool, command func(*firewall.Edit) error) (err error) {
	var result firewall.Result
	c.locked(func(now evidence.Stamp) {
		if result, err = c.firewall.Change(command); err != nil || trial {
			return
		}
		c.firewall = result.Next
		line := c.line()
		for _, change := range result.Changes {
			change.Stamp, change.Command = now, line
			c.system.Firewall = append(c.system.Firewall, change)
		}
	})
	if refusal, ok := errors.AsType[*firewall.Error](err); ok {
		return failure{status: refusal.Status, text: refusal.Text}
	}
	// Each record counts against the cap on receipts, past which the next command is refused.
	for range result.Changes {
		_ = c.services.Admit(len(c.line()))
	}
	if file := c.Get("file"); file != "" && strings.HasSuffix(c.name, "-save") {
		c.shell("exec >%s", file)
	}
	c.print(result.Output)
	return err
}

// runUFW follows the daemon of that name. Its own events are the record.
func (s *System) runUFW(running bool) {
	if result, err := s.firewall.Change(func(e *firewall.Edit) error { return e.RunUFW(running) }); err == nil {
		s.firewall = result.Next
	}
}

func iptables(c *call) error {
	return c.changeFirewall(false, func(e *firewall.Edit) error { return e.IPTables(c.name, c.args) })
}

func iptablesSave(c *call) error {
	if err := c.needOperands(0, 0); err != nil {
		return err
	}
	program := strings.TrimSuffix(c.name, "-save")
	return c.changeFirewall(true, func(e *firewall.Edit) error { return e.Save(program, c.Get("table")) })
}

func iptablesRestore(c *call) error {
	saved, err := c.read(cmp.Or(c.Operand(0), "-"))
	if err := cmp.Or(c.needOperands(0, 1), err); err != nil {
		return err
	}
	program := strings.TrimSuffix(c.name, "-restore")
	return c.changeFirewall(c.Has("test"), func(e *firewall.Edit) error {
		return e.Restore(program, saved, c.Has("noflush"))
	})
}

func ufw(c *call) error {
	words, confirm := c.Operands, c.confirmed
	if c.Has("version") {
		words = []string{"version"}
	}
	if c.Has("dry-run") {
		defer c.say("This was a dry run: nothing has changed.")
	}
	if c.Has("force") {
		confirm = nil
	}
	return c.changeFirewall(c.Has("dry-run"), func(e *firewall.Edit) error { return e.UFW(words, confirm) })
}

func nft(c *call) (err error) {
	script := strings.Join(c.Operands, " ")
	switch {
	case c.Has("version"):
		c.say("nftables v1.0.6")
		return nil
	case c.Has("file") == (script != ""):
		return c.misuse("give either a command or a file")
	case c.Has("file"):
		if script, err = c.read(c.Get("file")); err != nil {
			return err
		}
	}
	return c.changeFirewall(c.Has("check"), func(e *firewall.Edit) error { return e.NFT(script, c.Has("handle")) })
}
