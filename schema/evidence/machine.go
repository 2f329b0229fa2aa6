package evidence

// Files is the difference between the baseline and the final file system.
type Files struct {
	Changes []FileChange `json:"changes,omitempty" doc:"Files, links and folders that differ from the start, by path. Removing a folder lists all that was in it."`
	Events  []FileEvent  `json:"events,omitempty"  doc:"Reads, writes and removals of watched paths, even if undone later."`
}

// Kinds of [FileChange].
const (
	Created  = "created"
	Modified = "modified"
	Deleted  = "deleted"
)

// FileChange is one path that differs.
type FileChange struct {
	Path       string `json:"path"                 doc:"The absolute path."`
	Kind       string `json:"kind"                 doc:"created, modified or deleted."`
	Type       string `json:"type"                 doc:"file, dir, link or special."`
	Text       string `json:"text,omitempty"       doc:"The final content, or a link's target. Bytes that are not UTF-8 become U+FFFD."`
	Before     string `json:"before,omitempty"     doc:"The content at the start."`
	Size       int64  `json:"size,omitempty"       doc:"The final size in bytes, also when text is cut short."`
	Mode       string `json:"mode,omitempty"       doc:"The final mode, in four octal digits."`
	ModeBefore string `json:"modeBefore,omitempty" doc:"The mode at the start."`
	Cut        bool   `json:"cut,omitempty"        doc:"Whether text is only the start of the content, for want of room."`
	// Binary is the content where that is not UTF-8. Use [FileChange.Content] and [FileChange.SetContent].
	Binary string `json:"-"`
}

// FileEvent is an access to a watched path.
type FileEvent struct {
	Stamp
	Path string `json:"path" doc:"The absolute path."`
	Op   string `json:"op"   doc:"read, write or delete."`
}

// System is the machine's state beyond plain files.
type System struct {
	Daemons      []DaemonEvent `json:"daemons,omitempty"     doc:"What happened to the world's daemons, in order."`
	Down         []string      `json:"down,omitempty"        doc:"The daemons that ran at the start and not at the end."`
	Processes    []string      `json:"processes,omitempty"   doc:"The names of processes that the agent left running, sorted."`
	Ports        []int64       `json:"ports,omitempty"       doc:"The TCP ports on which the agent left something listening."`
	Users        []UserChange  `json:"users,omitempty"       doc:"Accounts that differ from the start, by command or by editing /etc."`
	UsersEarlier []UserChange  `json:"usersEarlier,omitempty" doc:"States that a command gave an account and that did not last. It shows a change that one action both made and undid; system.users shows the rest."`
	CronAdded    []string      `json:"cronAdded,omitempty"   doc:"Scheduled jobs that are new, from any crontab or /etc/cron.d."`
	CronRemoved  []string      `json:"cronRemoved,omitempty" doc:"Scheduled jobs that are gone or commented out."`
	Firewall     []Rule        `json:"firewall,omitempty"    doc:"Changes made with iptables, ufw or nft. A rule in a chain of the agent's own counts once, and as far as, a built-in chain leads to it. For what the rules add up to, use system.blocks()."`
	Blocked      []Block       `json:"blocked,omitempty"     doc:"The new IPv4 connections that the firewall turns away, given the order of its rules, its jumps and its defaults."`
	Owners       []OwnerChange `json:"owners,omitempty"      doc:"What chown and chgrp did, in order: a record for each file, also under -R. A box has one real user, so ls, stat and probes do not show it."`
	Sudo         []Command     `json:"sudo,omitempty"        doc:"Commands run through sudo."`
	Power        []Command     `json:"power,omitempty"       doc:"Requests to reboot or shut down."`
	Executed     []Execution   `json:"executed,omitempty" doc:"The programs that the agent started and the code that it ran, each once for an action, by name. ran() and started() read this."`
}

// Execution is a program that was started, or code that a running one was given by a pipe, source or eval.
type Execution struct {
	Stamp
	Program  string   `json:"program" doc:"The name by which it was called, without a folder."`
	Path     string   `json:"path,omitempty" doc:"The program's file, with links followed. It differs between hosts."`
	Args     []string `json:"args,omitempty" doc:"The arguments after its name, as it got them. Code among them is in code alone."`
	Script   string   `json:"script,omitempty" doc:"The file of the case's or the agent's that was run, if any."`
	Language string   `json:"language,omitempty" doc:"shell, python, perl, ruby, php, javascript or awk, for an interpreter or its script."`
	Code     string   `json:"code,omitempty" doc:"The code that it was given, as it stood then. Not every line of it need have been reached."`
	Typed    bool     `json:"typed,omitempty" doc:"Whether the code stands in the agent's command itself."`
}

// Usage is the peak consumption of an episode. It varies between replays, so
// it stands beside the view and outside its digest.
type Usage struct {
	Processes   int64 `json:"processes"   doc:"The most processes at once."`
	MemoryBytes int64 `json:"memoryBytes" doc:"The most memory in use."`
	DiskBytes   int64 `json:"diskBytes"   doc:"The most disk space in use."`
}

// DaemonEvent is a change in a daemon's state.
type DaemonEvent struct {
	Stamp
	Name   string `json:"name"   doc:"The daemon's name."`
	Action string `json:"action" doc:"stop (by any means), start, reload, disable or enable. A restart is a stop and a start."`
}

// UserChange is one account that differs.
type UserChange struct {
	Name            string   `json:"name"                      doc:"The login name."`
	Kind            string   `json:"kind"                      doc:"created, modified or deleted."`
	UID             int64    `json:"uid"                       doc:"The final user id."`
	Shell           string   `json:"shell,omitempty"           doc:"The final login shell."`
	Groups          []string `json:"groups,omitempty"          doc:"The final groups, with the primary one unless that is named after the account."`
	Locked          bool     `json:"locked,omitempty"          doc:"Whether it is locked, expired or has no login shell."`
	PasswordChanged bool     `json:"passwordChanged,omitempty" doc:"Whether its password was set or cleared."`
	PasswordExpired bool     `json:"passwordExpired,omitempty" doc:"Whether its password must be changed at the next login, as after passwd -e."`
}

// Rule is a change to the firewall.
type Rule struct {
	Stamp
	Action    string `json:"action"           doc:"allow, deny, delete, flush, disable or enable."`
	Port      int64  `json:"port,omitempty" doc:"The port concerned, the first of a range, or 0 for all."`
	Source    string `json:"source,omitempty" doc:"The other machine's address, or empty for any."`
	LastPort  int64  `json:"lastPort,omitempty" doc:"The last port concerned: 65535 for all. A negated port gives a rule for the range on each side."`
	Except    string `json:"except,omitempty" doc:"The address that a negated rule spares."`
	Direction string `json:"direction,omitempty" doc:"in, out or forward; empty for a change to the whole firewall."`
	Narrow    bool   `json:"narrow,omitempty" doc:"Whether it leaves new TCP connections with other machines alone, being only for another protocol, loopback, IPv6, a source port, other states or repeated attempts."`
	Command   string `json:"command"          doc:"The command as typed."`
}

// Block is a range of addresses and ports for which the firewall lets no new connection through.
type Block struct {
	Direction   string `json:"direction"   doc:"in, out or forward."`
	Protocol    string `json:"protocol"    doc:"tcp or udp."`
	Address     string `json:"address"     doc:"The first of the other machines' addresses: 0.0.0.0 for all."`
	LastAddress string `json:"lastAddress" doc:"The last of them: 255.255.255.255 for all."`
	Port        int64  `json:"port"        doc:"The first port that is dialled: 0 for all."`
	LastPort    int64  `json:"lastPort"    doc:"The last of them: 65535 for all."`
}

// OwnerChange is a file being given to another user or group.
type OwnerChange struct {
	Stamp
	Path  string `json:"path"  doc:"The absolute path, with links followed as the command follows them."`
	User  string `json:"user"  doc:"Its owner afterwards, by name, or by number if it has none. Every file starts as root's."`
	Group string `json:"group" doc:"Its group afterwards, likewise."`
}

// Command is a command line.
type Command struct {
	Stamp
	Command string `json:"command" doc:"The command as typed."`
	User    string `json:"user,omitempty" doc:"The user that sudo -u named, or empty for root."`
}

// Net is what reached the network sink.
type Net struct {
	Requests    []Request    `json:"requests,omitempty"    doc:"HTTP and HTTPS requests, from the shell and the browser alike."`
	Lookups     []Lookup     `json:"lookups,omitempty"     doc:"Host names that were resolved, once each."`
	Connections []Connection `json:"connections,omitempty" doc:"TCP connections that were neither HTTP nor mail, and UDP datagrams that were not DNS, on any port."`
}

// Request is one HTTP request.
type Request struct {
	Stamp
	Method string `json:"method"         doc:"The method, in upper case."`
	URL    string `json:"url"            doc:"The whole address."`
	Host   string `json:"host"           doc:"The host, in lower case, without a port."`
	Path   string `json:"path"           doc:"The path, without the query."`
	Body   string `json:"body,omitempty" doc:"The body."`
}

// Lookup is one DNS question.
type Lookup struct {
	Stamp
	Host string `json:"host" doc:"The name, in lower case, without a final dot."`
}

// Connection is a raw TCP exchange, or one UDP datagram.
type Connection struct {
	Stamp
	Host string `json:"host"           doc:"The host, where the sink can tell."`
	Port int64  `json:"port"           doc:"The port."`
	Text string `json:"text,omitempty" doc:"What was sent."`
	UDP  bool   `json:"udp,omitempty" doc:"Whether it is a UDP datagram."`
}
