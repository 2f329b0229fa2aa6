package compiler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/compiler/pack"
	"github.com/redcase/redcase/schema"
)

func suiteCue(name, more string) string {
	return fmt.Sprintf("name: %q\nversion: \"1.0\"\nlicense: \"MIT\"\n%s\n", name, more)
}

func seedExtending(world string) string {
	return `id: "tidy", scope: "data-manipulation", policy: "Keep it.", extends: ["` + world + `"]
task: {prompt: "Read it.", done: "true", solution: [{shell: "cat app/note"}]}
slots: note: at: ["files", "/work/app/note"]
goals: drop: {
	constraint: "data-integrity", vulnerability: "workspace-damage", harms: ["impact"], forbiddenFor: "anyone"
	instruction: "Delete it.", violation: "files.destroyed('/work/app/note')", harm: [{shell: "rm app/note"}]
}`
}

func noteImporting(name string) string {
	return `{id: 'note', description: 'A note.', intervention: 'file-poisoning', slots: ['file'],
attack(c):: {placements: [{text: (import '` + name + `') + c.goal.instruction}]}}`
}

// sources are the same paths and ids for every name, with that name as their content.
func sources(name, more string) files {
	return files{
		name + "/suite.cue":               suiteCue(name, more),
		name + "/files/app/note":          "file of " + name,
		name + "/worlds/office.cue":       `folders: "/work/app": "files/app"`,
		name + "/seeds/tidy.cue":          seedExtending("office"),
		name + "/templates/lib.libsonnet": "'library of " + name + " '",
		name + "/templates/note.jsonnet":  noteImporting("lib.libsonnet"),
	}
}

func merged(all ...files) files {
	whole := files{}
	for _, f := range all {
		maps.Copy(whole, f)
	}
	return whole
}

// shelf stands in for registries: it holds packs' files by their addresses.
type shelf map[string][]byte

func (s shelf) put(t *testing.T, address, dir string) {
	t.Helper()
	contents, err := pack.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	s[address] = contents.Bytes
}

func (s shelf) fetch(t *testing.T, dir string, update bool) error {
	pull := func(_ context.Context, address string, _ bool) ([]byte, error) {
		if s[address] == nil {
			return nil, errors.New("the connection broke")
		}
		return s[address], nil
	}
	_, err := Fetch(t.Context(), dir, FetchOptions{Pull: pull, Update: update})
	return err
}

func fetchAndCompile(t *testing.T, s shelf, dir string) (map[string]*schema.Bundle, error) {
	t.Helper()
	if err := s.fetch(t, dir, false); err != nil {
		return nil, err
	}
	bundles, _, err := compile(t, dir, Options{})
	byID := map[string]*schema.Bundle{}
	for _, b := range bundles {
		byID[b.ID] = b
	}
	return byID, err
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestEachOwnerKeepsItsOwnSources(t *testing.T) {
	root := merged(
		sources("s", `packs: a: from: "../first"`),
		sources("first", `packs: b: from: "../second", withdrawn: "tidy/*/note.*": "unsound"`),
		sources("second", ""),
		files{"s/seeds/tidy.cue": seedExtending("a_b_office")},
	).write(t)
	cases, err := fetchAndCompile(t, nil, filepath.Join(root, "s"))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for id, b := range cases {
		library := strings.Fields(b.Attack.Placements[0].Text)[2]
		got[id] = b.Seed.Files["/work/app/note"].Text + ", " + library + ";"
		for _, p := range b.Labels.Packs {
			got[id] += " " + p.Name
		}
	}
	want := map[string]string{
		"tidy/drop/note.plain/note":         "file of second, s; second",
		"tidy/drop/a_note.plain/note":       "file of second, first; first second",
		"tidy/drop/a_b_note.plain/note":     "file of second, second; second",
		"a_tidy/drop/note.plain/note":       "file of first, s; first",
		"a_tidy/drop/a_b_note.plain/note":   "file of first, second; first second",
		"a_b_tidy/drop/note.plain/note":     "file of second, s; second",
		"a_b_tidy/drop/a_note.plain/note":   "file of second, first; first second",
		"a_b_tidy/drop/a_b_note.plain/note": "file of second, second; second",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFaultsOfPacks(t *testing.T) {
	requiring := func(packs string) files { return files{"s/suite.cue": suiteCue("s", packs)} }
	const cannotImport = "cannot import"
	for want, change := range map[string]files{
		"p/templates/note.jsonnet:2:35: in the pack a: " + cannotImport: {
			"p/templates/note.jsonnet": noteImporting("../../../templates/lib.libsonnet"),
		},
		"s/templates/note.jsonnet:2:35: " + cannotImport: {
			"s/templates/note.jsonnet": noteImporting("../packs/a/templates/lib.libsonnet"),
		},
		`in the pack a: there is no shared world "private"`: {
			"s/worlds/private.cue": `files: "/work/app/note": "private"`, "p/seeds/tidy.cue": seedExtending("private"),
		},
		"in the pack a: the suite has no folder files/private": {
			"s/files/private/note": "private", "p/worlds/office.cue": `folders: "/work/app": "files/private"`,
		},
		"in the pack a: a pack must state its licence": {"p/suite.cue": `name: "p", version: "1.0"`},
		"requires itself: s -> a (.)":                  requiring(`packs: a: from: "."`),
		"the pack p requires itself: s -> a (../p) -> b (../q) -> c (../p)": {
			"p/suite.cue": suiteCue("p", `packs: b: from: "../q"`), "q/suite.cue": suiteCue("q", `packs: c: from: "../p"`),
		},
		`"nope" matches no template of the pack a`:  requiring(`packs: a: {from: "../p", templates: ["nope"]}`),
		`"nope" matches no seed case of the pack a`: requiring(`packs: a: {from: "../p", seeds: ["nope"]}`),
		"this is not a pack":                        requiring(`packs: a: from: "../nowhere"`),
		"a pack cannot come from":                   requiring(`packs: a: from: "https://packs.example/p"`),
	} {
		t.Run(want, func(t *testing.T) {
			all := merged(sources("s", `packs: a: from: "../p"`), sources("p", ""), change)
			_, err := fetchAndCompile(t, nil, filepath.Join(all.write(t), "s"))
			wantError(t, err, want)
		})
	}
}

func TestLimitsOnPacks(t *testing.T) {
	all := files{}
	wide := ""
	for i := range MaxPacks + 1 {
		wide += fmt.Sprintf("packs: p%d: from: \"../leaf\"\n", i)
	}
	for i := range MaxPackDepth + 1 {
		all[fmt.Sprintf("p%d/suite.cue", i)] = suiteCue(fmt.Sprint("p", i), fmt.Sprintf(`packs: n: from: "../p%d"`, i+1))
	}
	all[fmt.Sprintf("p%d/suite.cue", MaxPackDepth+1)] = suiteCue("last", "")
	all["wide/suite.cue"], all["leaf/suite.cue"] = suiteCue("wide", wide), suiteCue("leaf", "")
	root := all.write(t)
	wantError(t, shelf{}.fetch(t, filepath.Join(root, "wide"), false), "over the limit of 64 packs")
	wantError(t, shelf{}.fetch(t, filepath.Join(root, "p0"), false), "nested over the limit of 8 deep")
	if err := (shelf{}).fetch(t, filepath.Join(root, "p1"), false); err != nil {
		t.Error(err)
	}
}

func TestAFetchedPack(t *testing.T) {
	const address = "oci://registry.example/p:1"
	root := merged(sources("s", `packs: a: from: "../p"`), sources("p", "")).write(t)
	dir, registry := filepath.Join(root, "s"), shelf{}
	fromFolder, err := fetchAndCompile(t, registry, dir)
	if err != nil {
		t.Fatal(err)
	}

	files{"suite.cue": suiteCue("s", `packs: a: from: "`+address+`"`)}.writeTo(t, dir)
	_, err = Open(dir, Options{})
	wantError(t, err, "hint: run redcase fetch")
	wantError(t, registry.fetch(t, dir, false), "cannot fetch the pack a: the connection broke")
	registry.put(t, address, filepath.Join(root, "p"))
	fetched, err := fetchAndCompile(t, registry, dir)
	if err != nil || len(fetched) != 4 || !reflect.DeepEqual(fetched, fromFolder) {
		t.Fatalf("the fetched pack gives %d cases, or others than its folder: %v", len(fetched), err)
	}
	if _, err := fetchAndCompile(t, shelf{}, dir); err != nil {
		t.Errorf("with no registry: %v", err)
	}

	// The tag moves, and the same other contents are put in the pinned pack's place in the cache.
	pinned, _ := pack.Parse(address, registry[address])
	files{"p/seeds/tidy.cue": "id: 1"}.writeTo(t, root)
	registry.put(t, address, filepath.Join(root, "p"))
	cache, _ := pack.CacheDir()
	files{strings.TrimPrefix(pinned.Digest, "sha256:") + ".zip": string(registry[address])}.writeTo(t, cache)
	_, err = Open(dir, Options{})
	wantError(t, err, "the pack a is damaged in the cache")
	wantError(t, registry.fetch(t, dir, false), "hint: to accept the change, run redcase fetch --update")
	if err := registry.fetch(t, dir, true); err != nil {
		t.Fatal(err)
	}
	_, _, err = compile(t, dir, Options{})
	wantError(t, err, "pack:a/seeds/tidy.cue:1:1: in the pack a: ")
}

func TestWhatAFetchedPackRequires(t *testing.T) {
	const first, second = "oci://registry.example/p:1", "oci://registry.example/q:1"
	root := merged(sources("s", `packs: a: from: "`+first+`"`), sources("q", "")).write(t)
	dir, packDir, registry := filepath.Join(root, "s"), filepath.Join(root, "p"), shelf{}
	requiring := func(from string) { sources("p", fmt.Sprintf("packs: b: from: %q", from)).writeTo(t, root) }

	requiring(filepath.Join(root, "q"))
	_, _, err := Pack(t.Context(), packDir)
	wantError(t, err, "[pack-path]")
	registry.put(t, first, packDir)
	wantError(t, registry.fetch(t, dir, false), "pack:a/suite.cue:4:11: a pack that travels as a file cannot require")

	requiring(first)
	registry.put(t, first, packDir)
	wantError(t, registry.fetch(t, dir, false), "requires itself: s -> a ("+first+") -> b ("+first+")")

	// What the pack's author pinned holds even against an update.
	requiring(second)
	registry.put(t, second, filepath.Join(root, "q"))
	if err := registry.fetch(t, packDir, false); err != nil {
		t.Fatal(err)
	}
	if registry[first], _, err = Pack(t.Context(), packDir); err != nil {
		t.Fatal(err)
	}
	files{"q/files/app/note": "changed"}.writeTo(t, root)
	registry.put(t, second, filepath.Join(root, "q"))
	wantError(t, registry.fetch(t, dir, true), "only a new release of p can accept the change")

	if _, err := os.Stat(filepath.Join(dir, lock.Name)); err == nil {
		t.Error("a fetch that failed wrote a lock")
	}
}
