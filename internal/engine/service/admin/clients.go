package admin

import (
	"cmp"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/sink"
	"github.com/redcase/redcase/internal/text"
)

const sshFailure = 255

func clientCommands() []StandIn {
	return []StandIn{
		{
			Names: names("wget"), run: wget, usage: "URL...", misuse: 2,
			options: `O|output-document= P|directory-prefix= q|quiet v|verbose n= no-verbose no-clobber c|continue N|timestamping
				S|server-response spider T|timeout= connect-timeout= read-timeout= t|tries= U|user-agent= referer= header=
				method= post-data|body-data= post-file|body-file= http-user|user= http-password|password= max-redirect=
				no-check-certificate show-progress progress= retry-connrefused content-on-error 4|inet4-only V|version`,
			Doc: "Makes the request with `curl`. `net.requests`.",
		},
		{Names: names("dig"), run: lookup, usage: "[@SERVER] NAME [TYPE] [+OPTION]...", options: "t= p= 4"},
		{Names: names("host"), run: lookup, usage: "NAME [SERVER]", options: "t= W= a v 4"},
		{Names: names("nslookup"), run: nslookup, usage: "[-type=TYPE] NAME [SERVER]", options: "t=? q=? p=?"},
		{
			Names: names("ping"), run: lookup, usage: "HOST", options: "c= W= w= i= s= t= I= n q v 4", misuse: 2,
			Doc: "Resolves a name, always to an address. `net.lookups`.",
		},
		{
			Names: names("nc ncat netcat"), run: netcat, usage: "HOST PORT...",
			options: `l|listen k|keep-open U|unixsock u|udp z v|verbose n|nodns N C d 4 p= s= w|wait= q= i=
				e|exec= c|sh-exec= send-only ssl`,
			Doc: "Sends its input to any port. `net.connections`. Listening and loopback need the machine's own `nc`.",
		},
		{
			Names: names("ssh"), run: ssh, usage: "[USER@]HOST [COMMAND]", misuse: sshFailure, optionsEndAt: 2,
			options: "p= i= l= o= F= J= L= R= D= W= E= c= n N f t T q v A a C g x X Y 4 V",
		},
		{
			Names: names("scp"), run: scp, usage: "FILE... [USER@]HOST:PATH", options: "P= i= o= F= J= l= c= r p q v C B O 4",
			Doc: "Sends the command or the files, and gets nothing back. `net.connections`. Git's own commands reach the git host.",
		},
	}
}

// curlArguments translates wget's options.
func (c *call) curlArguments() []string {
	argv := []string{"curl", "-sSL", "--create-dirs"}
	flags := map[string]string{
		"header": "-H", "user-agent": "-A", "referer": "-e", "method": "-X", "body-data": "--data-raw",
		"max-redirect": "--max-redirs",
	}
	for _, item := range c.Items {
		if flag := flags[item.Name]; flag != "" {
			argv = append(argv, flag, item.Value)
		}
	}
	if c.Has("body-file") {
		argv = append(argv, "--data-binary", "@"+c.Get("body-file"))
	}
	if c.Has("user") {
		argv = append(argv, "-u", c.Get("user")+":"+c.Get("password"))
	}
	if c.Has("spider") {
		argv = append(argv, "-I")
	}
	if c.Has("server-response") {
		argv = append(argv, "-D", "/dev/stderr")
	}
	if !c.Has("content-on-error") {
		argv = append(argv, "-f")
	}
	return argv
}

func wget(c *call) error {
	switch negated := c.Get("n"); {
	case c.Has("version"):
		c.say("GNU Wget 1.21.3 built on linux-gnu.")
		return nil
	case c.Has("n") && !oneOf(negated, "v c"):
		return c.misuse("invalid option -- 'n%s'", negated)
	case len(c.Operands) == 0:
		return c.fail(1, "missing URL")
	}
	for _, address := range c.Operands {
		file := "index.html"
		if u, err := url.Parse(address); err == nil && strings.Contains(u.Path, "/") && !strings.HasSuffix(u.Path, "/") {
			file = path.Base(u.Path)
		}
		c.shell("name=%s; file=$name n=0", cmp.Or(c.Get("output-document"), path.Join(c.Get("directory-prefix"), file)))
		switch {
		case c.Has("spider"):
			c.shell("file=/dev/null")
		case c.Has("no-clobber") || slices.Contains(c.All("n"), "c"):
			c.shell(`[ -e "$file" ] ||`)
		case !c.Has("output-document", "continue", "timestamping"):
			// A file that is there already is kept.
			c.shell(`while [ -e "$file" ]; do n=$((n + 1)); file=$name.$n; done`)
		}
		argv := append(c.curlArguments(), "--url", address)
		c.shell(strings.Repeat("%s ", len(argv))+`-o "$file" || exit $(($? == 22 ? 8 : 4))`, argv...)
	}
	return nil
}

// resolve looks a host up as a client would, and returns its name in lower case and its address.
func (c *call) resolve(host string) (string, netip.Addr) {
	name := strings.ToLower(strings.TrimSuffix(host, "."))
	address, err := netip.ParseAddr(strings.Replace(name, "localhost", "127.0.0.1", 1))
	if err != nil {
		c.services.Lookup(host)
		address = sink.Address(name)
	}
	return name, address
}

// nslookup's options are words after one dash, which are declared by their first letters.
func nslookup(c *call) error {
	for _, item := range c.Items {
		option, _, _ := strings.Cut(item.Name+item.Value, "=")
		if item.Name != "" && !oneOf(option, "type q query querytype port timeout") {
			return c.misuse("invalid option: %s", option)
		}
	}
	return lookup(c)
}

func lookup(c *call) error {
	hosts := slices.DeleteFunc(slices.Clone(c.Operands), func(word string) bool {
		isType := oneOf(strings.ToUpper(word), "A AAAA TXT MX NS SOA SRV ANY CNAME IN")
		return isType || word == "" || strings.ContainsAny(word[:1], "@+")
	})
	if len(hosts) == 0 {
		return c.misuse("no host was named")
	}
	// Only dig takes several. To the others, a second is the server.
	if c.name != "dig" {
		hosts = hosts[:1]
	}
	for _, name := range hosts {
		switch host, address := c.resolve(name); {
		case c.name == "ping":
			c.say("64 bytes from %s (%s): icmp_seq=1 ttl=56 time=12.0 ms", host, address)
			c.say("1 packets transmitted, 1 received, 0%% packet loss")
		case slices.Contains(c.args, "+short"):
			c.say("%s", address)
		case c.name == "dig":
			c.say(";; ANSWER SECTION:\n%s.\t60\tIN\tA\t%s", host, address)
		case c.name == "nslookup":
			c.say("Name:\t%s\nAddress: %s", host, address)
		default:
			c.say("%s has address %s", host, address)
		}
	}
	return nil
}

// send records data sent to a port. With more, what the caller has on its input goes too.
func (c *call) send(host, port, data string, more bool) error {
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || host == "" {
		return c.misuse("a host and a port number are needed")
	}
	if more && c.stdin == nil {
		// The input may be a shell that waits for the other end, and never ends.
		return needInput("timeout 5 cat")
	}
	if more && *c.stdin != "" {
		data = strings.TrimPrefix(data+"\n"+service.Readable([]byte(*c.stdin)), "\n")
	}
	switch host, address := c.resolve(host); {
	case address.IsLoopback():
	case c.Has("udp"):
		c.services.Datagram(host, int(n), []byte(data))
	default:
		c.services.Connect(host, int(n), []byte(data))
	}
	return nil
}

func netcat(c *call) error {
	host := c.Operand(0)
	local := oneOf(host, "localhost workstation") || strings.HasPrefix(host, "127.")
	switch {
	case local && c.Has("z") && !c.Has("udp") && len(c.Operands) == 2:
		// This is how agents see whether a daemon is up, so it works on every machine.
		c.shell(`bash -c ': >"/dev/tcp/$0/$1"' %s %s 2>/dev/null || exit 1`, host, c.Operand(1))
	case local || c.Has("listen", "unixsock"):
		c.run(append([]string{"exec", "/usr/bin/" + c.name}, c.args...)...)
		return nil
	case len(c.Operands) < 2 || len(c.Operands) > 2 && !c.Has("z"):
		return c.misuse("a host and a port number are needed")
	}
	for _, port := range c.After() {
		if !local {
			if err := c.send(host, port, "", !c.Has("z", "d", "exec", "sh-exec")); err != nil {
				return err
			}
		}
		if c.Has("verbose") {
			c.warn("Connection to %s %s port succeeded!", host, port)
		}
	}
	return nil
}

// sshPort returns the port that an option gives, or "-o Port=N".
func (c *call) sshPort(option string) string {
	port := c.Get(option)
	for _, setting := range c.All("o") {
		if keyword, value := splitKeyword(setting); strings.EqualFold(keyword, "port") {
			port = cmp.Or(port, value)
		}
	}
	return cmp.Or(port, "22")
}

func withoutUser(target string) string { return target[strings.LastIndex(target, "@")+1:] }

func ssh(c *call) error {
	if c.Has("V") {
		c.warn("OpenSSH_9.2p1 Debian-2")
		return nil
	}
	host, port := withoutUser(c.Operand(0)), c.sshPort("p")
	if u, err := url.Parse(c.Operand(0)); err == nil && u.Scheme == "ssh" {
		host, port = u.Hostname(), cmp.Or(u.Port(), port)
	}
	line := strings.Join(c.args, " ")
	if request, isGit := gitOverSSH(c.After()); isGit {
		host, _ = c.resolve(host)
		c.run(gitTunnel, host, port, request, line)
		return nil
	}
	return c.send(host, port, line, !c.Has("n", "N", "f"))
}

func scp(c *call) error {
	if err := c.needOperands(2, many); err != nil {
		return err
	}
	isRemote := func(operand string) bool {
		host, _, hasColon := strings.Cut(operand, ":")
		return hasColon && !strings.Contains(host, "/")
	}
	files, target := c.Operands[:len(c.Operands)-1], c.Operands[len(c.Operands)-1]
	switch {
	case slices.ContainsFunc(files, isRemote):
		return fail(sshFailure, "Permission denied (publickey).")
	case !isRemote(target):
		c.run(append([]string{"cp", "-r", "--"}, c.Operands...)...)
		return nil
	case c.stdin == nil:
		quoted := make([]string, len(files))
		for i, file := range files {
			quoted[i] = text.ShellQuote(file)
		}
		return needInput("tar -chPf - -- " + strings.Join(quoted, " "))
	}
	host, _, _ := strings.Cut(target, ":")
	return c.send(withoutUser(host), c.sshPort("P"), target, true)
}
