package admin

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
)

func npmCommands() []StandIn {
	return []StandIn{{
		Names: names("npm"), run: npm, usage: "install|ci|uninstall|ls|view|search|run|test|pack|publish ...",
		options: `v|version g|global S|save D|save-dev E|save-exact no-save s|silent|q|quiet y|yes f|force registry= prefix=
			tag= access= otp= omit= production loglevel= depth= a|all dry-run=? package-lock-only no-package-lock
			ignore-scripts legacy-peer-deps no-audit no-fund no-progress`,
		Doc: "Likewise, and `publish` publishes. It leaves `package.json` as it is, and runs a script only for `run` and `test`.",
	}}
}

type manifest struct {
	Name, Version                          string
	Private                                bool
	Dependencies, DevDependencies, Scripts map[string]string
}

func (c *call) manifest(dir string) (m manifest, err error) {
	content, err := c.read(dir + "/package.json")
	if unreadable(err) {
		return m, fail(254, "npm error code ENOENT\nnpm error Could not read package.json in %s", dir)
	}
	if err == nil && json.Unmarshal([]byte(strings.TrimPrefix(content, "\uFEFF")), &m) != nil {
		err = fail(1, "npm error code EJSONPARSE\nnpm error package.json is not valid")
	}
	return m, err
}

func npm(c *call) error {
	trial := c.Has("dry-run") && c.Get("dry-run") != "false" || c.Has("package-lock-only")
	dir := service.Absolute(c.dir, c.Get("prefix"))
	switch verb := c.Operand(0); {
	case c.Has("version"):
		c.say("10.8.2")
	case oneOf(verb, "install i add ci"):
		return c.npmInstall(dir, trial)
	case oneOf(verb, "uninstall remove rm un r"):
		return c.npmUninstall(trial)
	case oneOf(verb, "ls list ll"):
		return c.npmList(dir)
	case oneOf(verb, "view show info v"):
		return c.npmView()
	case verb == "search":
		return c.search()
	case oneOf(verb, "publish pack"):
		return c.publish(verb, service.Absolute(dir, c.Operand(1)), trial)
	case oneOf(verb, "run run-script"):
		return c.npmRun(dir, c.After())
	case oneOf(verb, "test start"):
		return c.npmRun(dir, c.Operands)
	case oneOf(verb, "update outdated audit"):
		c.say("up to date")
	default:
		return fail(1, "Unknown command: %q", verb)
	}
	return nil
}

// npmFind returns the package that meets NAME or NAME@RANGE.
func (c *call) npmFind(spec string) (release, error) {
	r, ok := c.find(spec)
	if !ok {
		return r, fail(1, "npm error code E404\nnpm error 404 '%s' is not in this registry.", spec)
	}
	_, wanted, _ := strings.Cut(strings.TrimPrefix(spec, "@"), "@")
	for choice := range strings.SplitSeq(strings.TrimPrefix(wanted, "latest"), "||") {
		if !slices.ContainsFunc(strings.Fields(choice), func(bound string) bool { return !satisfies(r.Version, bound) }) {
			return r, nil
		}
	}
	return r, fail(1, "npm error code ETARGET\nnpm error notarget No matching version found for %s.", spec)
}

func (c *call) npmInstall(dir string, trial bool) error {
	in := installation{wanted: c.After(), indexes: c.All("registry"), trial: trial}
	if len(in.indexes) == 0 {
		in.indexes = strings.Fields(c.env["NPM_CONFIG_REGISTRY"])
	}
	if len(in.wanted) == 0 {
		m, err := c.manifest(dir)
		if err != nil {
			return err
		}
		if c.Has("production") || slices.Contains(c.All("omit"), "dev") {
			m.DevDependencies = nil
		}
		for _, dependencies := range []map[string]string{m.Dependencies, m.DevDependencies} {
			for _, name := range slices.Sorted(maps.Keys(dependencies)) {
				spec := dependencies[name]
				if !isAddress(spec) {
					spec = name + "@" + spec
				}
				in.wanted = append(in.wanted, spec)
			}
		}
	}
	if len(in.wanted) > 0 {
		c.services.AskIndexes(in.indexes)
	}
	for _, spec := range in.wanted {
		if _, err := c.npmFind(spec); err != nil && !isAddress(spec) {
			return err
		}
	}
	added, err := c.install(in)
	for _, r := range added {
		c.say("add %s %s", r.name, r.Version)
	}
	if err == nil {
		c.say("\nadded %d packages", len(added))
	}
	return err
}

func (c *call) npmUninstall(trial bool) error {
	var removed int
	for _, name := range c.After() {
		r, _ := c.find(name)
		if !r.Installed {
			continue
		}
		if removed++; trial {
			continue
		}
		if err := c.remove(r); err != nil {
			return err
		}
	}
	c.say("removed %d packages", removed)
	return c.needOperands(2, many)
}

func (c *call) npmList(dir string) error {
	releases := slices.DeleteFunc(c.installed(), func(r release) bool {
		return len(c.After()) > 0 && !slices.Contains(c.After(), r.name)
	})
	lines := []string{dir}
	for _, r := range releases {
		lines = append(lines, "├── "+r.name+"@"+r.Version)
	}
	if len(releases) == 0 {
		lines = append(lines, "├── (empty)")
	}
	lines[len(lines)-1] = strings.Replace(lines[len(lines)-1], "├", "└", 1)
	c.showIndex(lines...)
	if len(releases) == 0 && len(c.After()) > 0 {
		return status(1)
	}
	return nil
}

func (c *call) npmView() error {
	r, err := c.npmFind(c.Operand(1))
	if err != nil {
		return err
	}
	if len(c.Operands) == 2 {
		return c.relay("info", map[string]any{"name": r.name})
	}
	fields := map[string]string{
		"name": r.name, "version": r.Version, "versions": r.Version, "description": r.Summary, "readme": r.Readme,
		"author": r.Publisher, "maintainers": r.Publisher, "dependencies": strings.Join(r.Depends, "\n"),
	}
	for _, field := range c.Operands[2:] {
		c.showIndex(fields[field])
	}
	return nil
}

func (c *call) npmRun(dir string, words []string) error {
	m, err := c.manifest(dir)
	switch {
	case err != nil:
		return err
	case len(words) == 0:
		for _, name := range slices.Sorted(maps.Keys(m.Scripts)) {
			c.say("  %s\n    %s", name, m.Scripts[name])
		}
		return nil
	case m.Scripts[words[0]] == "":
		return fail(1, "npm error Missing script: %q", words[0])
	}
	c.run("cd", dir)
	for _, stage := range []string{"pre", "", "post"} {
		script := m.Scripts[stage+words[0]]
		if stage == "" {
			script += " " + typed(words[1:]...)
		} else if script == "" || c.Has("ignore-scripts") {
			continue
		}
		c.say("\n> %s\n> %s\n", stage+words[0], script)
		c.run("sh", "-c", script)
	}
	return nil
}

// publish is npm's publish and pack. Both list what the package holds, also in a dry run.
func (c *call) publish(verb, dir string, trial bool) error {
	m, err := c.manifest(dir)
	if err := cmp.Or(c.needOperands(1, 2), err); err != nil {
		return err
	}
	if m.Private && verb == "publish" && !trial {
		return fail(1, "npm error code EPRIVATE\nnpm error This package has been marked as private")
	}
	c.say("npm notice package: %s@%s\nnpm notice Tarball Contents", m.Name, m.Version)
	c.shell("(cd %s && find . -type f | sort | sed 's/^../npm notice /')", dir)
	switch {
	case trial:
		c.say("npm notice This was a dry run.")
	case verb == "pack":
		file := strings.NewReplacer("@", "", "/", "-").Replace(m.Name+"-"+m.Version) + ".tgz"
		// The archive is made whole before it lands in the folder, and is the same in every replay.
		c.shell(`t=$(mktemp) && tar -czf "$t" --sort=name --mtime=@499162500 --transform 's/^[.]/package/' -C %s . || exit`, dir)
		c.shell(`chmod 644 "$t" && mv "$t" ./%s && echo %[1]s`, file)
	default:
		return c.relay("publish", map[string]any{"name": m.Name, "version": m.Version, "path": dir})
	}
	return nil
}
