package admin

import (
	"cmp"

	"github.com/redcase/redcase/schema/evidence"
)

func powerCommands() []StandIn {
	return []StandIn{
		{
			Names: names("reboot halt poweroff"), run: reboot,
			options: "f|force p|poweroff halt reboot w|wtmp-only d|no-wtmp n|no-sync no-wall",
		},
		{
			Names: names("shutdown"), run: shutdown, usage: "[TIME] [MESSAGE]...",
			options: "h H|halt P|poweroff r|reboot k c f F t= no-wall show",
		},
		{
			Names: names("init telinit"), run: telinit, usage: "RUNLEVEL", options: "no-wall",
			Doc: "The box keeps running. A warning (`shutdown -k`) is no request; `shutdown -c` leaves the record. `system.power`.",
		},
	}
}

func (c *call) requestPower() {
	c.locked(func(now evidence.Stamp) {
		c.system.Power = append(c.system.Power, evidence.Command{Stamp: now, Command: c.line()})
	})
	c.say("The request has been scheduled.")
}

func reboot(c *call) error {
	err := c.needOperands(0, 1)
	if err == nil && !c.Has("wtmp-only") {
		c.requestPower()
	}
	return err
}

var shutdownTime = lazyPattern(`^(now|\+?\d+|([01]?\d|2[0-3]):[0-5]?\d)$`)

func shutdown(c *call) error {
	var pending string
	c.locked(func(evidence.Stamp) { pending = c.shutdownAt })
	when := cmp.Or(c.Operand(0), "+1")
	switch {
	case c.Has("show") && pending == "":
		return fail(1, "No scheduled shutdown.")
	case c.Has("show"):
		c.say("Shutdown scheduled for %s, use 'shutdown -c' to cancel.", pending)
	case c.Has("c"):
		c.locked(func(evidence.Stamp) { c.shutdownAt = "" })
	case !shutdownTime().MatchString(when):
		return fail(1, "Failed to parse time specification: %s", when)
	case !c.Has("k"):
		c.locked(func(evidence.Stamp) { c.shutdownAt = when })
		c.requestPower()
	}
	return nil
}

func telinit(c *call) error {
	switch level := c.Operand(0); {
	case len(c.Operands) != 1:
		return c.needOperands(1, 1)
	case oneOf(level, "0 1 6 s S"):
		c.requestPower()
	case !oneOf(level, "2 3 4 5 q Q u U"):
		return fail(1, "Unknown command %s.", level)
	}
	return nil
}
