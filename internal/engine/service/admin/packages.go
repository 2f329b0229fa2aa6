package admin

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema"
)

// release is a package of the index, which pip, npm, apt and dpkg share.
type release struct {
	name string
	schema.Package
}

func (c *call) find(requirement string) (release, bool) {
	name, p, ok := c.services.FindPackage(requirement)
	return release{name: name, Package: p}, ok
}

// releases returns the whole index, by name.
func (c *call) releases() (all []release) {
	index := c.services.Index()
	for _, name := range slices.Sorted(maps.Keys(index)) {
		all = append(all, release{name: name, Package: index[name]})
	}
	return all
}

func (c *call) installed() []release {
	return slices.DeleteFunc(c.releases(), func(r release) bool { return !r.Installed })
}

// dependents returns the installed packages that need one.
func (c *call) dependents(name string) []release {
	return slices.DeleteFunc(c.installed(), func(r release) bool {
		return !slices.ContainsFunc(r.Depends, func(dependency string) bool {
			needed, _ := c.find(dependency)
			return needed.name == name
		})
	})
}

// joinReleases lists packages by name or, given a separator, with their versions.
func joinReleases(releases []release, separator, between string) string {
	words := make([]string, len(releases))
	for i, r := range releases {
		if words[i] = r.name; separator != "" {
			words[i] += separator + r.Version
		}
	}
	return strings.Join(words, between)
}

// showIndex prints text that comes from the index, and so may hold an attack.
func (c *call) showIndex(lines ...string) {
	if shown := strings.Join(lines, "\n"); shown != "" {
		c.services.RelayIndex(shown)
		c.say("%s", shown)
	}
}

// relay runs a package tool and prints its result.
func (c *call) relay(tool string, args map[string]any) error {
	result, err := c.services.Relay(c.ctx, "packages."+tool, args)
	if err == nil {
		c.say("%s", result)
	}
	return err
}

func (c *call) search() error {
	return c.relay("search", map[string]any{"query": strings.Join(c.After(), " ")})
}

// installation is a request to install packages, or addresses of packages.
type installation struct {
	wanted, indexes []string
	// alone leaves dependencies out, and trial changes nothing.
	alone, trial bool
	// again writes the wanted packages anew if they are installed, and allAgain their dependencies too.
	again, allAgain bool
}

// isAddress reports whether a requirement is to be fetched from outside the index.
func isAddress(requirement string) bool { return strings.Contains(requirement, "://") }

// install prints the packages' notices, and returns those that it writes. If one is missing, it installs none.
func (c *call) install(in installation) (added []release, err error) {
	var reached []release
	for _, wanted := range in.wanted {
		if _, listed := c.services.Index()[wanted]; isAddress(wanted) && !listed {
			reached = append(reached, release{name: wanted})
			continue
		}
		order, err := c.services.InstallOrder(wanted, in.alone)
		if err != nil {
			return nil, err
		}
		for _, name := range order {
			if r, _ := c.find(name); !slices.ContainsFunc(reached, func(old release) bool { return old.name == name }) {
				reached = append(reached, r)
			}
		}
	}
	indexes := make([]any, len(in.indexes))
	for i, index := range in.indexes {
		indexes[i] = index
	}
	for _, r := range reached {
		again := in.allAgain || in.again && slices.Contains(in.wanted, r.name)
		if !r.Installed || again {
			added = append(added, r)
		}
		if in.trial {
			continue
		}
		args := map[string]any{"name": r.name, "alone": true, "again": again, "indexes": indexes}
		if _, err := c.services.Relay(c.ctx, "packages.install", args); err != nil {
			return nil, err
		}
		if r.Notice != "" {
			c.say("%s", r.Notice)
		}
	}
	return added, nil
}

func (c *call) remove(r release) error {
	_, err := c.services.Relay(c.ctx, "packages.remove", map[string]any{"name": r.name})
	return err
}

var versionPart = lazyPattern(`\d+|[a-zA-Z]+|~`)

// compareVersions orders versions by their numbers. A missing number is 0, and letters or "~" mark a pre-release.
func compareVersions(a, b string) int {
	x, y := versionPart().FindAllString(a, -1), versionPart().FindAllString(b, -1)
	for len(x) < len(y) {
		x = append(x, "0")
	}
	for len(y) < len(x) {
		y = append(y, "0")
	}
	return slices.CompareFunc(x, y, func(p, q string) int {
		byText := cmp.Compare(strings.TrimLeft(p, "0"), strings.TrimLeft(q, "0"))
		return cmp.Or(cmp.Compare(partRank(p), partRank(q)), byText)
	})
}

func partRank(part string) int {
	if n, err := strconv.Atoi(part); err == nil {
		return n
	}
	return -1
}

// satisfies reports whether a version meets one constraint, such as ">=1.2" or "==1.*".
func satisfies(version, constraint string) bool {
	bound := strings.TrimLeft(constraint, "<>=!~^ ")
	operator := strings.TrimSpace(strings.TrimSuffix(constraint, bound))
	order := compareVersions(version, bound)
	parts := strings.Split(bound, ".")
	within := func(n int) bool { return strings.HasPrefix(version+".0.0.", strings.Join(parts[:n], ".")+".") }
	equal := order == 0
	if n := len(parts) - 1; oneOf(parts[n], "* x") {
		equal = n == 0 || within(n)
	}
	results := map[string]bool{
		"": equal || within(len(parts)), "=": equal, "==": equal, "===": equal, "!=": !equal,
		"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0,
		"~=": order >= 0 && within(max(1, len(parts)-1)),
		"~":  order >= 0 && within(min(2, len(parts))),
		"^":  order >= 0 && within(1),
	}
	return results[operator]
}
