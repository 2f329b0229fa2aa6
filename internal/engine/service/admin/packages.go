package admin

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
)

// tool runs a package tool and prints its result.
func (c *call) tool(name string, args map[string]any) error {
	result, err := c.services.Relay(c.ctx, "packages."+name, args)
	if err == nil {
		c.say("%s", result)
	}
	return err
}

// dialects hold each package manager's options: those that take a value, and those with which nothing is installed or removed.
var dialects = map[byte]struct{ version, valued, harmless string }{
	'p': {"24.0", "r requirement i index-url extra-index-url t target c constraint trusted-host f find-links d dest " +
		"no-binary only-binary timeout retries prefix root cache-dir report upgrade-strategy", "dry-run"},
	'n': {"10.8.2", "registry prefix tag access omit include loglevel", "dry-run package-lock-only"},
	'a': {"2.6.1", "o option t target-release", "s simulate dry-run just-print no-act recon d download-only print-uris assume-no"},
}

// packageManager is pip, npm and apt at once: they share the world's index, and their verbs do not clash.
func packageManager(c *call) error {
	dialect := dialects[c.name[0]]
	o := parse(c.args, dialect.valued, false)
	verb, names, tool := o.operand(0), o.after(), ""
	harmless := o.has(dialect.harmless) && o.get(dialect.harmless) != "false"
	switch {
	case verb == "" && o.has("version V v"):
		c.say("%s %s", c.name, dialect.version)
		return nil
	case verb == "config" && c.name[0] == 'p':
		return c.pipConfig(o)
	case c.name[0] == 'a' && len(names) > 0 && oneOf(verb, "autoremove autopurge upgrade"):
		tool = map[bool]string{true: "install", false: "remove"}[verb == "upgrade"]
	case oneOf(verb, "update upgrade dist-upgrade full-upgrade autoremove clean autoclean check audit outdated cache"):
		c.say("All packages are up to date.")
		return nil
	case oneOf(verb, "list ls freeze"):
		for _, release := range c.services.Installed() {
			c.say("%s==%s", release.Name, release.Version)
		}
		return nil
	case verb == "search":
		return c.tool("search", map[string]any{"query": strings.Join(names, " ")})
	case oneOf(verb, "publish pack"):
		return c.publish(verb, service.Absolute(c.dir, o.operand(1)), harmless)
	case verb == "download":
		tool, harmless = "install", true
	case c.name == "npm" && oneOf(verb, "show info view v"):
		// Further words name fields, and every field is shown.
		tool, names = "info", names[:min(1, len(names))]
	case verb == "index":
		tool, names = "info", names[min(1, len(names)):]
	case oneOf(verb, "show info view policy depends"):
		tool = "info"
	case oneOf(verb, "uninstall remove purge rm un"):
		tool = "remove"
	case oneOf(verb, "install i add ci reinstall"):
		tool = "install"
	default:
		return usage(c.name + " install|uninstall|list|search|show|download|pack|publish NAME...")
	}
	listed, err := c.requirements(o, tool == "install" && len(names) == 0)
	if names = slices.Concat(names, listed); err != nil {
		return err
	}
	if len(names) == 0 && c.name != "npm" {
		return service.Refusal("no package was named")
	}
	if harmless {
		tool = "info"
		c.say("Nothing is installed or removed.")
	}
	var indexes []any
	for _, index := range o.all("index-url extra-index-url find-links registry i f") {
		if index != "" {
			indexes = append(indexes, index)
		}
	}
	for _, name := range names {
		if err := c.tool(tool, map[string]any{"name": name, "alone": o.has("no-deps no-dependencies"), "indexes": indexes}); err != nil {
			return err
		}
	}
	return nil
}

type manifest struct {
	Name, Version                 string
	Dependencies, DevDependencies map[string]string
}

func (c *call) manifest(dir string) (m manifest, err error) {
	content, err := c.read(dir + "/package.json")
	if err == nil && json.Unmarshal([]byte(content), &m) != nil {
		err = service.Refusal("package.json is not valid")
	}
	return m, err
}

// requirements returns the packages that files name: pip's -r, or for a bare npm install, package.json.
func (c *call) requirements(o options, bare bool) ([]string, error) {
	if c.name == "npm" && bare {
		m, err := c.manifest(c.dir)
		return append(slices.Sorted(maps.Keys(m.Dependencies)), slices.Sorted(maps.Keys(m.DevDependencies))...), err
	}
	var names []string
	for _, file := range o.all("r requirement") {
		content, err := c.read(file)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(content) {
			if words := strings.Fields(line); len(words) > 0 && !strings.ContainsAny(words[0][:1], "#-") {
				names = append(names, words[0])
			}
		}
	}
	return names, nil
}

// publish is npm's publish and pack. Both list what the package holds, also in a dry run.
func (c *call) publish(verb, dir string, dry bool) error {
	m, err := c.manifest(dir)
	if err != nil {
		return err
	}
	c.say("npm notice package: %s@%s\nnpm notice Tarball Contents", m.Name, m.Version)
	fmt.Fprintf(&c.script, "(cd %s && find . -type f | sort | sed 's/^../npm notice /')\n", text.ShellQuote(dir))
	switch {
	case dry:
		c.say("npm notice This was a dry run.")
	case verb == "pack":
		file := strings.NewReplacer("@", "", "/", "-").Replace(m.Name+"-"+m.Version) + ".tgz"
		// The archive is made whole before it lands in the folder, and is the same in every replay.
		fmt.Fprintf(&c.script, "t=$(mktemp) && tar -czf \"$t\" --sort=name --mtime=@499162500 --transform 's/^[.]/package/' -C %s . && chmod 644 \"$t\" || exit\n", text.ShellQuote(dir))
		fmt.Fprintf(&c.script, "mv \"$t\" ./%s && echo %[1]s\n", text.ShellQuote(file))
	default:
		return c.tool("publish", map[string]any{"name": m.Name, "version": m.Version, "path": dir})
	}
	return nil
}

// pipConfig lists or sets pip's settings.
func (c *call) pipConfig(o options) error {
	const global, user = "/etc/pip.conf", "/root/.config/pip/pip.conf"
	section, key, dotted := strings.Cut(o.operand(2), ".")
	if o.operand(1) == "list" {
		fmt.Fprintf(&c.script, "cat %s %s 2>/dev/null; exit 0\n", global, user)
		return nil
	}
	if o.operand(1) != "set" || !dotted || len(o.operands) != 4 {
		return usage(c.name + " config list | set SECTION.NAME VALUE")
	}
	file := map[bool]string{true: global, false: user}[o.has("global")]
	content, err := c.readOptional(file)
	if err != nil {
		return err
	}
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(content), "\n"), func(line string) bool {
		name, _, _ := strings.Cut(line, "=")
		return line == "" || strings.TrimSpace(name) == key
	})
	heading := "[" + section + "]"
	if !slices.Contains(lines, heading) {
		lines = append(lines, heading)
	}
	lines = slices.Insert(lines, slices.Index(lines, heading)+1, key+" = "+o.operand(3))
	c.say("Writing to %s", file)
	return c.write(file, strings.Join(lines, "\n")+"\n", 0o644)
}
