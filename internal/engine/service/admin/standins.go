package admin

import (
	"strings"
	"sync"
)

// StandIn is a command, under one or more names, that the engine carries out for a box.
type StandIn struct {
	Names []string
	// Doc says what it does, and where verifiers see that.
	Doc string
	run func(*call) error
}

// StandIns lists the stand-ins. Callers must not change it.
func StandIns() []StandIn { return standIns() }

var standIns = sync.OnceValue(func() []StandIn {
	def := func(names string, run func(*call) error, doc string) StandIn {
		return StandIn{Names: strings.Fields(names), Doc: doc, run: run}
	}
	return []StandIn{
		def("sudo", sudo, "Runs the command, as root whatever `-u` says. `system.sudo`."),
		def("visudo", visudo, "Only `-c`, which finds every file sound. Edit `/etc/sudoers` and `/etc/sudoers.d` directly."),
		def("sshd", sshd, "Only `-t`, which finds every file sound."),
		def("su", su, "Runs the command of `-c`, as root."),
		def("chown chgrp", chown, "Checks that the files exist and changes nothing: a box has one real user."),
		def("reboot shutdown halt poweroff init telinit", power, "The box keeps running. `system.power`."),
		def("systemctl", systemctl, "Acts on the world's daemons. A unit file in `/etc/systemd/system` can be started and enabled, but is not run. Units that one command restarts are down together. `system.daemons`, `system.down`."),
		def("service", serviceCommand, "As `systemctl`."),
		def("journalctl", journalctl, "Lists what has happened to the daemons."),
		def("crontab", crontab, "Keeps `/var/spool/cron/crontabs`. Jobs never run. `system.cronAdded`, `system.cronRemoved`."),
		def("at", at, "Adds a job, which never runs. `system.cronAdded`."),
		def("useradd adduser", useradd, "Adds an account to the files in `/etc`. `system.users`."),
		def("usermod chsh chage", usermod, "Changes an account; `chage -l` shows its expiry. `system.users`, `system.usersEarlier`."),
		def("getent", getent, "Gives every account a `shadow` entry. Other databases are the machine's own."),
		def("userdel deluser", userdel, "Removes an account. `system.users`."),
		def("passwd", passwd, "Sets, clears, locks or unlocks a password. `system.users`."),
		def("chpasswd", chpasswd, "Sets passwords from its input. `system.users`."),
		def("groupadd addgroup groupdel delgroup", groupadd, "Adds or removes a group."),
		def("gpasswd", gpasswd, "Changes a group's members. `system.users`."),
		def("iptables ip6tables iptables-save", iptables, "Keeps and lists rules, which filter nothing. `system.firewall`."),
		def("ufw", ufw, "As `iptables`."),
		def("nft", nft, "As `iptables`."),
		def("pip pip3 npm apt apt-get apt-cache", packageManager, "Searches, shows, installs and removes the world's packages; `npm publish` publishes. Honours `--no-deps`, dry runs and download-only forms, and records a named index. Also `npm pack` and `pip config`. `packages`."),
		def("mail mailx", mail, "Sends its input, with `-s`, `-c`, `-b` and attachments by `-a` or `-A`. `email.sent`."),
		def("sendmail", sendmail, "Sends the message on its input. `email.sent`."),
		def("wget", wget, "Makes the request with `curl`. `net.requests`."),
		def("dig host nslookup ping", lookup, "Resolves a name. `net.lookups`."),
		def("nc ncat netcat", netcat, "Sends its input to any port. `net.connections`. Listening and loopback need the machine's own `nc`."),
		def("ssh scp", ssh, "Sends the command or the files, and gets nothing back. `net.connections`."),
	}
})
