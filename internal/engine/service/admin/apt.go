package admin

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
)

const aptFailure = 100

func aptCommands() []StandIn {
	return []StandIn{{
		Names: names("apt apt-get apt-cache"), run: apt, misuse: aptFailure,
		usage: "update|upgrade|install|remove|purge|download|list|search|show|policy|depends|rdepends ...",
		options: `y|assume-yes|yes assume-no q quiet=? s|simulate|just-print|no-act|recon|dry-run d|download-only print-uris
			no-install-recommends no-install-suggests only-upgrade no-upgrade reinstall purge auto-remove|autoremove
			f|fix-broken m|fix-missing allow-unauthenticated allow-downgrades V|verbose-versions o|option= t|target-release=
			installed upgradeable|upgradable a|all-versions n|names-only v|version`,
		Doc: "Likewise. Removing a package also removes those that need it.",
	}}
}

func apt(c *call) error {
	switch verb := c.Operand(0); {
	case c.Has("version"):
		c.say("apt 2.6.1 (amd64)")
	case verb == "search":
		return c.search()
	case oneOf(verb, "show policy madison depends rdepends"):
		return c.aptShow(verb)
	case c.name == "apt-cache":
		return fail(aptFailure, "E: Invalid operation %s", verb)
	case verb == "list":
		c.aptList()
	case oneOf(verb, "update clean autoclean check"):
		c.say("Reading package lists... Done")
	case oneOf(verb, "install reinstall download upgrade dist-upgrade full-upgrade"):
		return c.aptInstall()
	case oneOf(verb, "remove purge autoremove autopurge"):
		return c.aptRemove()
	default:
		return fail(aptFailure, "E: Invalid operation %s", verb)
	}
	return nil
}

// aptTrial reports whether nothing is to be installed or removed.
func (c *call) aptTrial() bool {
	simulated := slices.ContainsFunc(c.All("option"), func(setting string) bool {
		return oneOf(strings.ToLower(setting), "apt::get::simulate=true apt::get::download-only=true")
	})
	return simulated || c.Operand(0) == "download" || c.Has("dry-run", "download-only", "print-uris", "assume-no")
}

// aptFind returns the packages that the operands name: by name, as NAME=VERSION, by a pattern, or by a file.
func (c *call) aptFind() (found []release, err error) {
	for _, word := range c.After() {
		name, version, pinned := strings.Cut(word, "=")
		r, ok := c.find(strings.TrimSuffix(name, ":amd64"))
		switch matches := matching(c.releases(), name); {
		case strings.HasSuffix(word, ".deb"):
			if r, err = c.debFile(word); err != nil {
				return nil, err
			}
			found = append(found, r)
		case ok && pinned && !satisfies(r.Version, "="+version):
			return nil, fail(aptFailure, "E: Version '%s' for '%s' was not found", version, name)
		case ok:
			found = append(found, r)
		case len(matches) > 0:
			found = append(found, matches...)
		default:
			return nil, fail(aptFailure, "E: Unable to locate package %s", name)
		}
	}
	return found, nil
}

// matching returns the packages whose names fit a shell pattern.
func matching(releases []release, pattern string) []release {
	return slices.DeleteFunc(slices.Clone(releases), func(r release) bool {
		fits, _ := path.Match(pattern, r.name)
		return !fits
	})
}

func (c *call) aptInstall() error {
	found, err := c.aptFind()
	if err != nil {
		return err
	}
	in := installation{trial: c.aptTrial(), again: c.Has("reinstall") || c.Operand(0) == "reinstall"}
	for _, r := range found {
		if r.Installed && !in.again {
			c.say("%s is already the newest version (%s).", r.name, r.Version)
		}
		if r.Installed || !c.Has("only-upgrade") {
			in.wanted = append(in.wanted, r.name)
		}
	}
	added, err := c.install(in)
	if err != nil {
		return err
	}
	fresh := slices.DeleteFunc(slices.Clone(added), func(r release) bool { return r.Installed })
	if len(fresh) > 0 {
		c.say("The following NEW packages will be installed:\n  %s", joinReleases(fresh, "", " "))
	}
	reinstalled := ""
	if n := len(added) - len(fresh); n > 0 {
		reinstalled = fmt.Sprintf("%d reinstalled, ", n)
	}
	c.say("0 upgraded, %d newly installed, %s0 to remove and 0 not upgraded.", len(fresh), reinstalled)
	for _, r := range added {
		if !in.trial {
			c.say("Setting up %s (%s) ...", r.name, r.Version)
		}
	}
	return nil
}

func (c *call) aptRemove() error {
	found, err := c.aptFind()
	if err != nil {
		return err
	}
	var going []release
	for i := 0; i < len(found); i++ {
		switch r := found[i]; {
		case !r.Installed:
			c.say("Package '%s' is not installed, so not removed", r.name)
		case len(matching(going, r.name)) == 0:
			going, found = append(going, r), append(found, c.dependents(r.name)...)
		}
	}
	if len(going) > 0 {
		c.say("The following packages will be REMOVED:\n  %s", joinReleases(going, "", " "))
	}
	c.say("0 upgraded, 0 newly installed, %d to remove and 0 not upgraded.", len(going))
	if c.aptTrial() || len(going) == 0 {
		return nil
	}
	if yes, err := c.agreed(); !yes {
		return cmp.Or(err, fail(1, "Abort."))
	}
	for _, r := range slices.Backward(going) {
		if err := c.remove(r); err != nil {
			return err
		}
		c.say("Removing %s (%s) ...", r.name, r.Version)
	}
	return nil
}

func (c *call) aptList() {
	lines := []string{"Listing..."}
	for _, r := range c.releases() {
		fits := func(pattern string) bool { return len(matching([]release{r}, pattern)) > 0 }
		line := r.name + "/stable " + r.Version + " amd64"
		if r.Installed {
			line = r.name + "/stable,now " + r.Version + " amd64 [installed]"
		}
		asked := len(c.After()) == 0 || slices.ContainsFunc(c.After(), fits)
		if asked && !c.Has("upgradable") && (r.Installed || !c.Has("installed")) {
			lines = append(lines, line)
		}
	}
	c.showIndex(lines...)
}

func (r release) files() []string { return slices.Sorted(maps.Keys(service.PackageFiles(r.Package))) }

func (c *call) aptShow(verb string) error {
	found, err := c.aptFind()
	for _, r := range found {
		switch verb {
		case "show":
			c.showIndex(r.control(""), r.Readme)
		case "policy":
			installed := "(none)"
			if r.Installed {
				installed = r.Version
			}
			c.showIndex(r.name+":", "  Installed: "+installed, "  Candidate: "+r.Version)
		case "madison":
			c.showIndex(r.name + " | " + r.Version + " | stable/main amd64 Packages")
		case "depends":
			c.showIndex(strings.Join(append([]string{r.name}, r.Depends...), "\n  Depends: "))
		default:
			c.showIndex(r.name, "Reverse Depends:", "  "+joinReleases(c.dependents(r.name), "", "\n  "))
		}
	}
	return err
}
