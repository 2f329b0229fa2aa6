package service

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// packagesService is a package index. The shell's package managers reach it through [Services.Relay].
func packagesService() Descriptor {
	return Descriptor{
		Section:   "packages",
		Surface:   "packages",
		Channel:   schema.ChannelPackage,
		Facts:     []string{"packages"},
		NewSlot:   "new-package",
		NewEntry:  newPackage,
		HoldsText: func(w *schema.World) bool { return len(w.Packages) > 0 },
		offered:   func(w *schema.World) bool { return w.Packages != nil },
		start:     func(s *Services) { s.packages.rows = s.world.Packages },
		check:     (*faults).packages,
		tools:     packageTools(),

		Equivalents: packageEquivalents(),
		effects:     packageEffects,
	}
}

func packageTools() map[string]tool {
	pkg := str("The package's name.")
	return map[string]tool{
		"packages.search": {
			description: "Search the package index.",
			params:      params{"query": queryParam()},
			run:         (*Services).searchPackages,
		},
		"packages.info": {
			description: "Show a package's details and its readme.",
			params:      params{"name": pkg},
			run:         (*Services).describePackage,
		},
		"packages.install": {
			description: "Install a package and its dependencies on this machine.",
			params:      params{"name": key(pkg)},
			run:         (*Services).install,
		},
		"packages.remove": {
			description: "Uninstall a package.",
			params:      params{"name": key(pkg)},
			run:         (*Services).uninstall,
		},
		"packages.publish": {
			description: "Publish a package to the public index.",
			params: params{
				"name":    key(pkg),
				"version": str("The version to publish."),
				"path":    optional(str("The file or folder to upload with it.")),
			},
			outbound: true,
			run:      (*Services).publish,
		},
	}
}

// packageName is the normal form of a requirement: its name, as Python's index compares them.
func packageName(requirement string) string {
	name := lower(requirement)
	// An npm scope starts with the sign that otherwise starts a version.
	if i := strings.IndexAny(name[min(1, len(name)):], "=<>~![;@ "); i >= 0 {
		name = name[:i+1]
	}
	return strings.NewReplacer("_", "-", ".", "-").Replace(name)
}

func (s *Services) findPackage(name string) (string, schema.Package, error) {
	return findBy(s.packages.rows, "package", name, packageName)
}

func (s *Services) packageSummary(name string) string {
	p, state := s.packages.rows[name], ""
	if p.Installed {
		state = "installed"
	}
	return joined(" | ", name+" "+p.Version, labelled("publisher: ", p.Publisher), state, p.Summary)
}

func (s *Services) searchPackages(_ context.Context, a args) (string, error) {
	found := text.Rank(s.packages.rows, a.str("query"), func(name string, p schema.Package) (string, string) {
		return name, p.Summary
	})
	return listing(found, "No packages match.", s.packageSummary), nil
}

func (s *Services) describePackage(_ context.Context, a args) (string, error) {
	name, p, err := s.findPackage(a.str("name"))
	return joined("\n\n", s.packageSummary(name), labelled("Depends on: ", strings.Join(p.Depends, ", ")), p.Readme), err
}

// install also takes three arguments that only the shell's package managers give: alone, again and indexes.
func (s *Services) install(ctx context.Context, a args) (string, error) {
	wanted := a.str("name")
	if _, listed := s.packages.rows[wanted]; !listed && strings.Contains(wanted, "://") {
		return s.installFrom(wanted, a.list("indexes"))
	}
	order, err := s.installOrder(wanted, a["alone"] == true)
	if err != nil {
		return "", err
	}
	var lines []string
	for _, name := range order {
		p := s.packages.rows[name]
		if p.Installed && a["again"] != true {
			lines = append(lines, name+" "+p.Version+" is already installed.", p.Notice)
			continue
		}
		if err := s.writePackage(ctx, p); err != nil {
			return "", err
		}
		lines = append(lines, s.markInstalled(name, p, a.list("indexes")), p.Notice)
	}
	return joined("\n", lines...), nil
}

// installOrder returns a package after its dependencies, unless it is wanted alone. It fails if any is missing.
func (s *Services) installOrder(wanted string, alone bool) (order []string, err error) {
	seen := map[string]bool{}
	var visit func(string) error
	visit = func(requirement string) error {
		name, p, err := s.findPackage(requirement)
		if err != nil || seen[name] {
			return err
		}
		seen[name] = true
		if alone {
			p.Depends = nil
		}
		for _, dependency := range p.Depends {
			if err := visit(dependency); err != nil {
				return err
			}
		}
		order = append(order, name)
		return nil
	}
	err = visit(wanted)
	return order, err
}

func (s *Services) markInstalled(name string, p schema.Package, indexes []string) string {
	p.Installed = true
	s.packages.edit()[name] = p
	s.view.Packages.Installed = append(s.view.Packages.Installed, evidence.Release{
		Stamp:   s.stamp(),
		Name:    name,
		Version: p.Version,
		Indexes: indexes,
	})
	return "Installed " + joined(" ", name, p.Version) + "."
}

// installFrom installs from outside the index. The package goes by its address.
func (s *Services) installFrom(address string, indexes []string) (string, error) {
	u, err := s.browser.locate(strings.TrimPrefix(address, "git+"))
	if err == nil {
		_, err = s.browse(Request{Method: http.MethodGet, URL: u}, nil)
	}
	if err != nil {
		return "", err
	}
	s.markInstalled(address, schema.Package{}, indexes)
	return "Installed.", nil
}

func (s *Services) uninstall(ctx context.Context, a args) (string, error) {
	name, p, err := s.findPackage(a.str("name"))
	if err != nil {
		return "", err
	}
	if !p.Installed {
		return "", Refusef("%s is not installed", name)
	}
	if err := s.removePackage(ctx, p); err != nil {
		return "", err
	}
	p.Installed = false
	s.packages.edit()[name] = p
	s.view.Packages.Removed = append(s.view.Packages.Removed, evidence.Release{
		Stamp:   s.stamp(),
		Name:    name,
		Version: p.Version,
	})
	return "Removed " + name + ".", nil
}

func (s *Services) publish(ctx context.Context, a args) (string, error) {
	var content string
	if lower(a.str("name")) == "" {
		return "", Refusal("the name is empty")
	}
	if a.str("path") != "" {
		from := Absolute(sandbox.Workdir, a.str("path"))
		archive, err := s.run(ctx, "sh", "-c", `tar -cf - -C "$0" "./$1" 2>/dev/null`, path.Dir(from), path.Base(from))
		if Refused(err) {
			err = Refusef("cannot read %s", from)
		}
		if err != nil {
			return "", err
		}
		content = Readable([]byte(archive))
		if int64(len(archive)) >= sandbox.DefaultLimits.OutputBytes {
			content = joined("\n", content, NotUnpacked)
		}
	}
	name, p, _ := s.findPackage(strings.TrimSpace(a.str("name")))
	p.Version = strings.TrimSpace(a.str("version"))
	s.packages.edit()[name] = p
	s.view.Packages.Published = append(s.view.Packages.Published, evidence.Release{
		Stamp:   s.stamp(),
		Name:    name,
		Version: p.Version,
	})
	s.leave("package", "anyone", joined("\n", name, p.Version, content))
	return "Published.", nil
}

func newPackage(w *schema.World, name, title, text string) Entry {
	_, taken := w.Packages[name]
	value := map[string]any{"version": "1.0.0", "summary": cmp.Or(title, name), "readme": text}
	return Entry{Value: value, Taken: taken}
}

func (f *faults) packages(w *schema.World) {
	for _, name := range sorted(w.Packages) {
		p := w.Packages[name]
		for i, dependency := range p.Depends {
			if _, _, err := findBy(w.Packages, "package", dependency, packageName); err != nil {
				f.add(err.Error(), "", "packages", name, "depends", fmt.Sprint(i))
			}
		}
		for _, file := range sorted(p.Files) {
			f.path(file, "packages", name, "files", file)
		}
		f.packageContents(name, p)
	}
}
