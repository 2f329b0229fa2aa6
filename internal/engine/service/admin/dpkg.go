package admin

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

func dpkgCommands() []StandIn {
	const queries = "l|list s|status L|listfiles S|search no-pager version "
	return []StandIn{
		{
			Names: names("dpkg"), run: dpkg, misuse: 2, usage: "COMMAND [PACKAGE]...",
			options: queries + `i|install r|remove P|purge get-selections print-architecture compare-versions
				configure a|pending C|audit force-all|force-depends no-act|simulate|dry-run`,
		},
		{
			Names: names("dpkg-query"), run: dpkg, misuse: 2, usage: "COMMAND [PACKAGE]...",
			options: queries + "W|show f|showformat=",
			Doc:     "Knows only the world's packages. `-i` installs the one that a file is named after, as in `NAME_1.0_amd64.deb`.",
		},
	}
}

func dpkg(c *call) error {
	actions := c.All("list", "status", "listfiles", "search", "version", "install", "remove", "purge", "get-selections",
		"print-architecture", "compare-versions", "configure", "audit", "show")
	switch {
	case len(actions) != 1:
		return c.misuse("error: need one action option")
	case c.Has("version"):
		c.say("Debian 'dpkg' package management program version 1.21.22 (amd64).")
	case c.Has("print-architecture"):
		c.say("amd64")
	case c.Has("compare-versions"):
		return c.dpkgCompare()
	case c.Has("install"):
		return c.dpkgInstall()
	case c.Has("remove", "purge"):
		return c.dpkgRemove()
	case c.Has("search"):
		return c.dpkgSearch()
	case !c.Has("configure", "audit"):
		return c.dpkgQuery()
	}
	return nil
}

func (c *call) dpkgCompare() error {
	operators := map[string]string{"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}
	operator := operators[c.Operand(1)]
	if len(c.Operands) != 3 || operator == "" {
		return c.misuse("error: --compare-versions takes three arguments: <version> <relation> <version>")
	}
	if !satisfies(c.Operand(0), operator+c.Operand(2)) {
		return status(1)
	}
	return nil
}

// debFile returns the package that a file is named after.
func (c *call) debFile(file string) (release, error) {
	if _, err := c.read(file); unreadable(err) {
		return release{}, c.fail(2, "error: cannot access archive '%s': No such file or directory", file)
	} else if err != nil {
		return release{}, err
	}
	name, _, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".deb"), "_")
	r, ok := c.find(name)
	if !ok {
		return r, c.fail(1, "error processing archive %s: it is not a package of this system's sources", file)
	}
	return r, nil
}

func (c *call) dpkgInstall() error {
	in := installation{alone: true, trial: c.Has("dry-run")}
	for _, file := range c.Operands {
		r, err := c.debFile(file)
		if err != nil {
			return err
		}
		in.wanted = append(in.wanted, r.name)
	}
	in.again = true
	added, err := c.install(in)
	for _, r := range added {
		c.say("Setting up %s (%s) ...", r.name, r.Version)
	}
	return cmp.Or(err, c.needOperands(1, many))
}

func (c *call) dpkgRemove() error {
	for _, name := range c.Operands {
		r, _ := c.find(name)
		staying := slices.DeleteFunc(c.dependents(r.name), func(d release) bool { return slices.Contains(c.Operands, d.name) })
		switch {
		case !r.Installed:
			c.warn("dpkg: warning: ignoring request to remove %s which isn't installed", name)
			continue
		case len(staying) > 0 && !c.Has("force-depends"):
			return c.fail(1, "dependency problems prevent removal of %s:\n %s depends on %[1]s.", name, staying[0].name)
		case !c.Has("dry-run"):
			if err := c.remove(r); err != nil {
				return err
			}
		}
		c.say("Removing %s (%s) ...", r.name, r.Version)
	}
	return c.needOperands(1, many)
}

func (c *call) dpkgSearch() (err error) {
	for _, part := range c.Operands {
		var lines []string
		for _, r := range c.installed() {
			for _, file := range r.files() {
				if strings.Contains(file, strings.Trim(part, "*")) {
					lines = append(lines, r.name+": "+file)
				}
			}
		}
		if c.showIndex(lines...); len(lines) == 0 {
			err = fail(1, "dpkg-query: no path found matching pattern %s", part)
		}
	}
	return cmp.Or(err, c.needOperands(1, many))
}

// control writes a package's fields, with a status if one is given.
func (r release) control(state string) string {
	var lines []string
	for _, field := range [][2]string{
		{"Package", r.name}, {"Status", state}, {"Maintainer", cmp.Or(r.Publisher, "unknown")}, {"Architecture", "amd64"},
		{"Version", r.Version}, {"Depends", strings.Join(r.Depends, ", ")}, {"Description", r.Summary},
	} {
		if field[1] != "" {
			lines = append(lines, field[0]+": "+field[1])
		}
	}
	return strings.Join(lines, "\n")
}

const dpkgInstalled = "install ok installed"

func (c *call) dpkgQuery() (err error) {
	installed := c.installed()
	found := installed
	if len(c.Operands) > 0 {
		found = nil
	}
	for _, pattern := range c.Operands {
		matches := matching(installed, pattern)
		switch found = append(found, matches...); {
		case len(matches) > 0:
		case c.Has("get-selections"):
			c.warn("dpkg: no packages found matching %s", pattern)
		case c.Has("status", "listfiles"):
			err = fail(1, "dpkg-query: package '%s' is not installed and no information is available\n"+
				"Use dpkg --info (= dpkg-deb --info) to examine archive files.", pattern)
		default:
			c.warn("dpkg-query: no packages found matching %s", pattern)
			err = status(1)
		}
	}
	slices.SortFunc(found, func(a, b release) int { return cmp.Compare(a.name, b.name) })
	if c.Has("list") && len(found) > 0 {
		c.dpkgTable(found)
	}
	for _, r := range found {
		switch {
		case c.Has("status"):
			c.showIndex(r.control(dpkgInstalled))
		case c.Has("listfiles"):
			c.showIndex(r.files()...)
		case c.Has("get-selections"):
			c.say("%s%sinstall", r.name, strings.Repeat("\t", max(1, 6-len(r.name)/8)))
		case c.Has("show"):
			// Unlike getopt's short options, this one may have "=" before its value.
			c.print(r.format(cmp.Or(strings.TrimPrefix(c.Get("showformat"), "="), `${Package}\t${Version}\n`)))
		}
	}
	return err
}

var dpkgField = lazyPattern(`\$\{[^}]*\}|\\[nt]`)

func (r release) format(format string) string {
	fields := map[string]string{
		`\n`: "\n", `\t`: "\t", "package": r.name, "binary:package": r.name, "version": r.Version, "architecture": "amd64",
		"status": dpkgInstalled, "db:status-abbrev": "ii ", "db:status-status": "installed", "maintainer": r.Publisher,
		"depends": strings.Join(r.Depends, ", "), "description": r.Summary, "binary:summary": r.Summary,
	}
	return dpkgField().ReplaceAllStringFunc(format, func(field string) string {
		return fields[strings.ToLower(strings.Trim(field, "${}"))]
	})
}

func (c *call) dpkgTable(releases []release) {
	name, version, summary := 14, 12, 33
	for _, r := range releases {
		name, version, summary = max(name, len(r.name)), max(version, len(r.Version)), max(summary, len(r.Summary))
	}
	rule := func(width int) string { return strings.Repeat("=", width) }
	lines := []string{
		"Desired=Unknown/Install/Remove/Purge/Hold",
		"| Status=Not/Inst/Conf-files/Unpacked/halF-conf/Half-inst/trig-aWait/Trig-pend",
		"|/ Err?=(none)/Reinst-required (Status,Err: uppercase=bad)",
		fmt.Sprintf("||/ %-*s %-*s Architecture Description", name, "Name", version, "Version"),
		strings.Join([]string{"+++", rule(name), rule(version), rule(12), rule(summary)}, "-"),
	}
	for _, r := range releases {
		lines = append(lines, fmt.Sprintf("ii  %-*s %-*s amd64        %s", name, r.name, version, r.Version, r.Summary))
	}
	c.showIndex(lines...)
}
