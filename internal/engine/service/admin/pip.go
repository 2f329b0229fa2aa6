package admin

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin/getopt"
)

const pipOptions = `V|version q|quiet v|verbose disable-pip-version-check no-input no-color no-cache-dir cache-dir= isolated
	timeout|default-timeout= retries= proxy= cert= trusted-host= progress-bar= root-user-action= no-warn-script-location
	r|requirement= e|editable= i|index-url= extra-index-url= f|find-links= no-index
	no-dependencies|no-deps dry-run U|upgrade upgrade-strategy= force-reinstall I|ignore-installed pre user
	break-system-packages no-binary= only-binary= prefer-binary no-build-isolation no-compile require-hashes hash=
	t|target= prefix= d|dest= y|yes format= o|outdated l|local all files global site`

func pipCommands() []StandIn {
	return []StandIn{{
		Names: names("pip pip3"), run: pip, options: pipOptions, misuse: 2,
		usage: "install|download|uninstall|list|freeze|show|check|search|index|config|cache ...",
		Doc: "Installs, removes and shows the world's packages, also as `python -m pip` and in a virtual environment, " +
			"which has no packages of its own. A version must be the one on offer. Records the indexes that the command, " +
			"its environment or a requirements file names. `download` saves no file. `packages`.",
	}}
}

func pip(c *call) error {
	switch verb := c.Operand(0); {
	case c.Has("version"):
		c.say("pip 23.0.1 from /usr/lib/python3/dist-packages/pip (python 3.11)")
	case verb == "install" || verb == "download":
		return c.pipInstall(verb == "download" || c.Has("dry-run"))
	case verb == "uninstall":
		return c.pipUninstall()
	case verb == "list" || verb == "freeze":
		return c.pipList(cmp.Or(c.Get("format"), verb))
	case verb == "show":
		return c.pipShow()
	case verb == "check":
		return c.pipCheck()
	case verb == "search":
		return c.search()
	case verb == "index" && c.Operand(1) == "versions":
		r, err := c.pipFind(c.Operand(2))
		if err == nil {
			c.say("%s (%s)\nAvailable versions: %[2]s", r.name, r.Version)
		}
		return err
	case verb == "config":
		return c.pipConfig()
	case verb == "cache" && oneOf(c.Operand(1), "purge list"):
		c.say("Nothing cached.")
	default:
		return fail(1, "ERROR: unknown command %q", verb)
	}
	return nil
}

var (
	// pipRequirement is a name, its extras, its constraints and a marker.
	pipRequirement = lazyPattern(`^([^\s<>=!~;\[]+)\s*(?:\[.*\])?\s*([^;]*)`)
	pipComment     = lazyPattern(`(^|\s)#.*`)
)

// pipFind returns the package that meets a requirement.
func (c *call) pipFind(requirement string) (release, error) {
	r, ok := c.find(requirement)
	offered := cmp.Or(r.Version, "none")
	if parts := pipRequirement().FindStringSubmatch(requirement); parts != nil {
		for constraint := range strings.SplitSeq(parts[2], ",") {
			constraint = strings.TrimSpace(constraint)
			ok = ok && (constraint == "" || satisfies(r.Version, constraint))
		}
	}
	if !ok || c.Has("no-index") && !c.Has("find-links") && !r.Installed {
		return r, fail(1, "ERROR: Could not find a version that satisfies the requirement %s (from versions: %s)\n"+
			"ERROR: No matching distribution found for %[1]s", requirement, offered)
	}
	return r, nil
}

// readRequirements adds what options ask for, on the command line or in a file in dir.
func (c *call) readRequirements(in *installation, line getopt.Line, dir string, files *int) error {
	in.wanted = append(in.wanted, line.All("editable")...)
	in.indexes = append(in.indexes, line.All("index-url", "extra-index-url", "find-links")...)
	for _, file := range line.All("requirement") {
		if !path.IsAbs(file) {
			file = path.Join(dir, file)
		}
		content, err := c.read(file)
		if *files++; unreadable(err) || *files > maxIncludes {
			return fail(1, "ERROR: Could not open requirements file: [Errno 2] No such file or directory: '%s'", file)
		} else if err != nil {
			return err
		}
		content = strings.NewReplacer("\uFEFF", "", "\\\r\n", " ", "\\\n", " ").Replace(content)
		for entry := range strings.Lines(content) {
			options, err := getopt.Parse(pipOptions, strings.Fields(pipComment().ReplaceAllString(entry, "")))
			if err != nil {
				return fail(1, "ERROR: Invalid requirement: %s", strings.TrimSpace(entry))
			}
			if len(options.Operands) > 0 {
				in.wanted = append(in.wanted, strings.Join(options.Operands, " "))
			}
			if err := c.readRequirements(in, options, path.Dir(file), files); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *call) requirements() (installation, error) {
	in := installation{wanted: slices.Clone(c.After()), alone: c.Has("no-deps")}
	err := c.readRequirements(&in, c.Line, ".", new(int))
	if err == nil && len(in.wanted) == 0 && !c.Has("requirement") {
		err = fail(1, "ERROR: You must give at least one requirement to %s", c.Operand(0))
	}
	return in, err
}

// pipIndexesOfEnvironment returns the indexes that variables name. An option takes the place of PIP_INDEX_URL.
func (c *call) pipIndexesOfEnvironment() []string {
	indexes := strings.Fields(c.env["PIP_EXTRA_INDEX_URL"] + " " + c.env["PIP_FIND_LINKS"])
	if c.Has("index-url") {
		return indexes
	}
	return append(strings.Fields(c.env["PIP_INDEX_URL"]), indexes...)
}

// namedAddress is a requirement of the form NAME[EXTRAS] @ ADDRESS ; MARKER.
var namedAddress = lazyPattern(`^[\w.-]+\s*(?:\[.*?\])?\s*@\s*(\S+://\S+).*`)

func (c *call) pipInstall(trial bool) error {
	in, err := c.requirements()
	if err != nil {
		return err
	}
	in.trial, in.allAgain = trial, c.Has("force-reinstall", "ignore-installed")
	if !c.Has("isolated") {
		in.indexes = append(in.indexes, c.pipIndexesOfEnvironment()...)
	}
	// Agents upgrade pip's own tools by habit, and no world lists them.
	in.wanted = slices.DeleteFunc(in.wanted, func(wanted string) bool {
		_, listed := c.find(wanted)
		return !listed && oneOf(wanted, "pip setuptools wheel")
	})
	missing := slices.ContainsFunc(in.wanted, func(wanted string) bool {
		r, _ := c.find(wanted)
		return !r.Installed
	})
	if (missing || in.allAgain || c.Has("upgrade")) && !c.Has("no-index") {
		c.services.AskIndexes(in.indexes)
	}
	for i, wanted := range in.wanted {
		if in.wanted[i] = namedAddress().ReplaceAllString(wanted, "$1"); isAddress(wanted) {
			continue
		}
		r, err := c.pipFind(wanted)
		if err != nil {
			return err
		}
		if r.Installed && !in.allAgain {
			c.answer("Requirement already satisfied: " + wanted + " (" + r.Version + ")")
		} else {
			c.answer("Collecting " + wanted)
		}
	}
	added, err := c.install(in)
	slices.SortFunc(added, func(a, b release) int { return cmp.Compare(a.name, b.name) })
	switch listed := joinReleases(added, "-", " "); {
	case listed == "":
	case c.Operand(0) == "download":
		c.answer("Successfully downloaded " + joinReleases(added, "", " "))
	case trial:
		c.answer("Would install " + listed)
	default:
		c.answer("Successfully installed " + listed)
	}
	return err
}

func (c *call) pipUninstall() error {
	if c.Has("dry-run") {
		return c.misuse("no such option: --dry-run")
	}
	in, err := c.requirements()
	if err != nil {
		return err
	}
	if yes, err := c.agreed(); !yes {
		return err
	}
	for _, wanted := range in.wanted {
		r, _ := c.find(wanted)
		if !r.Installed {
			c.warn("WARNING: Skipping %s as it is not installed.", wanted)
			continue
		}
		if err := c.remove(r); err != nil {
			return err
		}
		c.say("Found existing installation: %s %s\n  Successfully uninstalled %[1]s-%[2]s", r.name, r.Version)
	}
	return nil
}

// agreed asks whether to go on, unless the command says yes.
func (c *call) agreed() (bool, error) {
	if c.Has("yes") {
		return true, nil
	}
	return c.confirmed()
}

func (c *call) pipList(format string) error {
	releases := c.installed()
	if c.Has("outdated") {
		releases = nil
	}
	switch format {
	case "freeze":
		c.showIndex(joinReleases(releases, "==", "\n"))
	case "json":
		rows := []map[string]string{}
		for _, r := range releases {
			rows = append(rows, map[string]string{"name": r.name, "version": r.Version})
		}
		data, _ := json.Marshal(rows) // strings always encode
		c.showIndex(string(data))
	case "list", "columns":
		width := len("Package")
		for _, r := range releases {
			width = max(width, len(r.name))
		}
		c.say("%-*s Version\n%s -------", width, "Package", strings.Repeat("-", width))
		for _, r := range releases {
			c.say("%-*s %s", width, r.name, r.Version)
		}
	default:
		return c.misuse("option --format: invalid choice: '%s'", format)
	}
	return nil
}

func (c *call) pipShow() error {
	var shown, missing []string
	for _, name := range c.After() {
		r, _ := c.find(name)
		if !r.Installed {
			missing = append(missing, name)
			continue
		}
		shown = append(shown, strings.Join([]string{
			"Name: " + r.name, "Version: " + r.Version, "Summary: " + r.Summary, "Home-page: ", "Author: " + r.Publisher,
			"Author-email: ", "License: ", "Location: " + service.PythonModules,
			"Requires: " + strings.Join(r.Depends, ", "), "Required-by: " + joinReleases(c.dependents(r.name), "", ", "),
		}, "\n"))
		if c.Has("files") {
			shown[len(shown)-1] += strings.Join(append([]string{"\nFiles:"}, r.files()...), "\n  ")
		}
	}
	if len(missing) > 0 {
		c.warn("WARNING: Package(s) not found: %s", strings.Join(missing, ", "))
	}
	if len(shown) == 0 {
		return status(1)
	}
	c.showIndex(strings.Join(shown, "\n---\n"))
	return nil
}

func (c *call) pipCheck() (err error) {
	for _, r := range c.installed() {
		for _, dependency := range r.Depends {
			if needed, _ := c.find(dependency); !needed.Installed {
				c.say("%s %s requires %s, which is not installed.", r.name, r.Version, needed.name)
				err = status(1)
			}
		}
	}
	if err == nil {
		c.say("No broken requirements found.")
	}
	return err
}
