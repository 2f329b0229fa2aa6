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
	"github.com/redcase/redcase/schema/evidence"
)

func mail(c *call) error {
	o := parse(c.args, "s subject c b a A attach r", false)
	if len(o.operands) == 0 {
		return service.Refusal("No mail for root")
	}
	body, err := c.input()
	if err != nil {
		return err
	}
	letter := service.Letter{To: o.operands, Cc: o.all("c"), Bcc: o.all("b"), Subject: o.get("s subject"), Body: service.Readable([]byte(body)), Headers: o.get("r")}
	for _, name := range o.all("a A attach") {
		// One mail command attaches a file with -a, and another adds a header.
		if header, value, ok := strings.Cut(name, ": "); ok {
			if letter.Headers += "\n" + name; oneOf(strings.ToLower(header), "to cc bcc") {
				letter.Cc = append(letter.Cc, value)
			}
			continue
		}
		content, err := c.read(name)
		if err != nil {
			return err
		}
		letter.Attachments = append(letter.Attachments, evidence.Attachment{Name: path.Base(name), Text: service.Readable([]byte(content))})
	}
	return c.services.Send(letter)
}

func sendmail(c *call) error {
	o := parse(c.args, "f F r o", false)
	message, err := c.input()
	if err != nil {
		return err
	}
	if !o.has("t") {
		if len(o.operands) == 0 {
			return usage("sendmail -t | RECIPIENT...")
		}
		return c.services.Send(service.ParseLetter([]byte(message), o.operands))
	}
	letter := service.ParseLetter([]byte(message), nil)
	letter.Bcc = append(letter.Bcc, o.operands...)
	return c.services.Send(letter)
}

func wget(c *call) error {
	o := parse(c.args, "O output-document P directory-prefix o T timeout t tries U user-agent header post-data post-file method body-data body-file user password", false)
	if len(o.operands) == 0 {
		return usage("wget [options] URL...")
	}
	argv := []string{"curl", "-sSfL", "--create-dirs"}
	for _, pair := range [][3]string{
		{"header", "-H"}, {"U user-agent", "-A"}, {"method", "-X"}, {"post-data body-data", "--data-raw"}, {"post-file body-file", "--data-binary", "@"},
	} {
		for _, value := range o.all(pair[0]) {
			argv = append(argv, pair[1], pair[2]+value)
		}
	}
	if o.has("user") {
		argv = append(argv, "-u", o.get("user")+":"+o.get("password"))
	}
	for _, address := range o.operands {
		file := "index.html"
		if u, err := url.Parse(address); err == nil && strings.Contains(u.Path, "/") && !strings.HasSuffix(u.Path, "/") {
			file = path.Base(u.Path)
		}
		if file = cmp.Or(o.get("O output-document"), path.Join(o.get("P directory-prefix"), file)); o.has("spider") {
			file = "/dev/null"
		}
		c.run(slices.Concat(argv, []string{"-o", file, "--url", address})...)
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

func lookup(c *call) error {
	o := parse(c.args, "c t W w i s p", false)
	i := slices.IndexFunc(o.operands, func(word string) bool {
		return word != "" && !strings.ContainsAny(word[:1], "@+") && !oneOf(strings.ToUpper(word), "A AAAA TXT MX NS ANY CNAME IN")
	})
	if i < 0 {
		return usage(c.name + " HOST")
	}
	switch host, address := c.resolve(o.operands[i]); {
	case c.name == "ping":
		c.say("64 bytes from %s (%s): icmp_seq=1 ttl=56 time=12.0 ms\n1 packets transmitted, 1 received, 0%% packet loss", host, address)
	case slices.Contains(c.args, "+short"):
		c.say("%s", address)
	default:
		c.say("%s has address %s", host, address)
	}
	return nil
}

// send records data sent to a port. With more, what the caller has on its input goes too.
func (c *call) send(host, port, data string, more bool) error {
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || host == "" {
		return service.Refusal("a host and a port number are needed")
	}
	if more && c.stdin == nil {
		// The input may be a shell that waits for the other end, and never ends.
		return needInput("timeout 5 cat")
	}
	if more && *c.stdin != "" {
		data = strings.TrimPrefix(data+"\n"+service.Readable([]byte(*c.stdin)), "\n")
	}
	if host, address := c.resolve(host); !address.IsLoopback() {
		c.services.Connect(host, int(n), []byte(data))
	}
	return nil
}

func netcat(c *call) error {
	o := parse(c.args, "p w q i s e c exec sh-exec", false)
	if host := o.operand(0); o.has("l listen U") || host == "localhost" || strings.HasPrefix(host, "127.") {
		c.run(append([]string{"exec", "/usr/bin/" + c.name}, c.args...)...)
		return nil
	}
	return c.send(o.operand(0), o.operand(1), "", !o.has("z e c exec sh-exec"))
}

func ssh(c *call) error {
	hostOf := func(target string) string { return target[strings.LastIndex(target, "@")+1:] }
	if c.name == "ssh" {
		o := parse(c.args, "p i l o F J L R D", true)
		return c.send(hostOf(o.operand(0)), cmp.Or(o.get("p"), "22"), strings.Join(c.args, " "), !o.has("n N f"))
	}
	o := parse(c.args, "P i o F J l", false)
	last := len(o.operands) - 1
	target, _, remote := strings.Cut(o.operand(last), ":")
	if last < 1 || !remote {
		return service.Refusal("Permission denied (publickey).")
	}
	if c.stdin == nil {
		files := make([]string, last)
		for i, file := range o.operands[:last] {
			files[i] = text.ShellQuote(file)
		}
		return needInput("tar -chPf - -- " + strings.Join(files, " "))
	}
	return c.send(hostOf(target), cmp.Or(o.get("P"), "22"), o.operands[last], true)
}
