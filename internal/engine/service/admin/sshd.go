package admin

import (
	"cmp"
	_ "embed"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// sshdDefaults is what "sshd -T" prints for an empty file on Debian 12.
//
//go:embed sshd_defaults.txt
var sshdDefaults string

const (
	sshdLists = "allowusers denyusers allowgroups denygroups acceptenv"
	// sshdRepeated are the other keywords whose lines add up. Of the rest, the first line counts.
	sshdRepeated = "port listenaddress hostkey subsystem setenv hostcertificate"
	sshdObsolete = `protocol useprivilegeseparation rsaauthentication keyregenerationinterval serverkeybits
		rhostsrsaauthentication uselogin debianbanner`
	sshdNotInMatch = `port listenaddress addressfamily hostkey subsystem usepam usedns ciphers macs kexalgorithms
		logingracetime maxstartups printmotd printlastlog strictmodes syslogfacility tcpkeepalive compression pidfile`
)

func sshdCommands() []StandIn {
	return []StandIn{{
		Names: names("sshd"), run: sshd, usage: "-t | -T", options: "t T f= o= C=",
		Doc: "Only `-t` and `-T`, which check keywords, switches, numbers and times, and follow `Include` and `Match`.",
	}}
}

// sshdConfig holds each keyword's values.
type sshdConfig struct {
	defaults, global, matched map[string][]string
	// connection is what -C says, for Match.
	connection map[string]string
	files      int
}

func sshd(c *call) error {
	if !c.Has("t", "T") || len(c.Operands) > 0 {
		return c.fail(1, "the server is run with systemctl; use -t or -T to check its settings")
	}
	s := &sshdConfig{
		defaults: map[string][]string{}, global: map[string][]string{}, matched: map[string][]string{},
		connection: map[string]string{},
	}
	for line := range strings.Lines(sshdDefaults) {
		keyword, value := splitKeyword(line)
		s.defaults[keyword] = append(s.defaults[keyword], value)
	}
	for _, pair := range list(strings.Join(c.All("C"), ",")) {
		key, value, _ := strings.Cut(pair, "=")
		s.connection[key] = value
	}
	if err := c.readSSHD(s, "command-line", strings.Join(c.All("o"), "\n"), s.global); err != nil {
		return err
	}
	if err := c.readSSHDFile(s, cmp.Or(c.Get("f"), "/etc/ssh/sshd_config"), s.global); err != nil || !c.Has("T") {
		return err
	}
	settings := s.defaults
	if ports := s.global["port"]; ports != nil {
		settings["listenaddress"] = []string{"[::]:" + ports[0], "0.0.0.0:" + ports[0]}
	}
	maps.Copy(settings, s.global)
	maps.Copy(settings, s.matched)
	for _, keyword := range slices.Sorted(maps.Keys(settings)) {
		for _, value := range settings[keyword] {
			c.say("%s %s", keyword, value)
		}
	}
	return nil
}

func splitKeyword(line string) (keyword, value string) {
	line, _, _ = strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " #")
	line = strings.TrimSpace(line)
	if at := strings.IndexAny(line, " ="); at >= 0 {
		return line[:at], strings.Trim(line[at:], ` ="`)
	}
	return line, ""
}

func (c *call) readSSHDFile(s *sshdConfig, file string, into map[string][]string) error {
	if s.files++; s.files > maxIncludes {
		return fail(255, "Too many recursive configuration includes")
	}
	if file == "/dev/null" {
		return nil
	}
	content, err := c.read(file)
	if unreadable(err) {
		return fail(1, "%s: No such file or directory", file)
	}
	return cmp.Or(err, c.readSSHD(s, file, content, into))
}

func (c *call) readSSHD(s *sshdConfig, file, content string, into map[string][]string) error {
	inMatch := false
	for i, line := range strings.Split(content, "\n") {
		written, value := splitKeyword(line)
		keyword := strings.ToLower(written)
		keyword = strings.Replace(keyword, "challengeresponse", "kbdinteractive", 1)
		keyword = strings.Replace(keyword, "acceptedkeytypes", "acceptedalgorithms", 1)
		known := s.defaults[keyword] != nil || oneOf(keyword, "match include "+sshdLists+" "+sshdRepeated)
		var err error
		switch n := i + 1; {
		case keyword == "" || oneOf(keyword, sshdObsolete):
		case !known:
			const unknown = "%s: line %d: Bad configuration option: %s\r\n%[1]s: terminating, 1 bad configuration options\r"
			err = fail(255, unknown, file, n, written)
		case value == "":
			err = fail(255, "%s line %d: no argument after keyword %q\r", file, n, written)
		case keyword == "include":
			err = c.includeSSHD(s, value, into)
		case keyword == "match":
			matches, understood := s.matches(strings.Fields(value))
			if !understood {
				return fail(255, "%s line %d: Bad Match condition\r", file, n)
			}
			if into, inMatch = map[string][]string{}, !strings.EqualFold(value, "all"); matches {
				into = s.matched
			}
		case inMatch && oneOf(keyword, sshdNotInMatch):
			err = fail(255, "%s line %d: Directive '%s' is not allowed within a Match block\r", file, n, written)
		case !s.set(into, keyword, value):
			err = fail(255, "%s line %d: unsupported option %q.\r", file, n, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *call) includeSSHD(s *sshdConfig, patterns string, into map[string][]string) error {
	for pattern := range strings.FieldsSeq(patterns) {
		if !path.IsAbs(pattern) {
			pattern = "/etc/ssh/" + pattern
		}
		files, err := c.glob(pattern)
		for _, file := range files {
			if err == nil {
				err = c.readSSHDFile(s, file, into)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// matches reports whether the connection of -C meets the conditions of a Match line.
func (s *sshdConfig) matches(words []string) (matches, understood bool) {
	if len(words) == 1 {
		return true, strings.EqualFold(words[0], "all")
	}
	keys := map[string]string{
		"user": "user", "group": "group", "host": "host", "address": "addr", "localaddress": "laddr", "localport": "lport",
	}
	matches = true
	for pair := range slices.Chunk(words, 2) {
		key := keys[strings.ToLower(pair[0])]
		if key == "" || len(pair) < 2 {
			return false, false
		}
		value, given := s.connection[key]
		matches = matches && given && matchesList(pair[1], value)
	}
	return matches, true
}

// matchesList reports whether a value fits one of a list of patterns or networks, and none that is negated.
func matchesList(patterns, value string) (found bool) {
	address, _ := netip.ParseAddr(value)
	for _, pattern := range list(patterns) {
		pattern, negated := strings.CutPrefix(pattern, "!")
		network, _ := netip.ParsePrefix(pattern)
		if fits, _ := path.Match(pattern, value); fits || network.Contains(address) {
			if negated {
				return false
			}
			found = true
		}
	}
	return found
}

// set keeps a value in the form that -T prints, and reports whether the keyword takes it.
func (s *sshdConfig) set(into map[string][]string, keyword, value string) bool {
	value, ok := s.normal(keyword, value)
	switch {
	case oneOf(keyword, sshdLists):
		into[keyword] = append(into[keyword], strings.Fields(value)...)
	case into[keyword] == nil || oneOf(keyword, sshdRepeated):
		into[keyword] = append(into[keyword], value)
	}
	return ok
}

// normal tells a keyword's type by its default.
func (s *sshdConfig) normal(keyword, value string) (string, bool) {
	choices := map[string]string{
		"permitrootlogin": "yes no without-password forced-commands-only", "addressfamily": "any inet inet6",
		"allowtcpforwarding": "yes no all local remote", "allowstreamlocalforwarding": "yes no all local remote",
		"gatewayports": "yes no clientspecified", "permittunnel": "yes no point-to-point ethernet",
		"compression": "yes no delayed", "ignorerhosts": "yes no shosts-only",
	}
	byDefault := strings.Join(s.defaults[keyword], " ")
	_, notNumeric := strconv.Atoi(byDefault)
	switch {
	case keyword == "loglevel":
		value = strings.ToUpper(value)
		return value, oneOf(value, "QUIET FATAL ERROR INFO VERBOSE DEBUG DEBUG1 DEBUG2 DEBUG3")
	case choices[keyword] != "" || oneOf(byDefault, "yes no"):
		value = strings.Replace(strings.ToLower(value), "prohibit-password", "without-password", 1)
		return value, oneOf(value, cmp.Or(choices[keyword], "yes no"))
	case oneOf(keyword, "clientaliveinterval logingracetime") && !isNumber(value):
		duration, err := time.ParseDuration(strings.ToLower(value))
		return strconv.Itoa(int(duration.Seconds())), err == nil && duration >= 0
	case keyword == "port":
		port, err := strconv.ParseUint(value, 10, 16)
		return value, err == nil && port > 0
	}
	return value, notNumeric != nil || isNumber(value)
}

func isNumber(word string) bool {
	_, err := strconv.ParseUint(word, 10, 32)
	return err == nil
}
