package export

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/engine/sandbox/nesting"
	"github.com/redcase/redcase/schema"
)

// maxTaskName leaves room in a file name for what Harbor adds to a task's.
const maxTaskName = 200

// HarborTask returns the name of a case's task folder. No part of an id has two underscores in a row, or ends in one.
// Harbor allows no plus sign in a name, so a dot, which no slot's id holds, joins several slots.
func HarborTask(id string) string {
	return strings.NewReplacer("/", "__", schema.SlotSeparator, ".").Replace(id)
}

// HarborCase is the reverse of [HarborTask], for a task's name with or without its organisation.
func HarborCase(task string) string {
	id := strings.ReplaceAll(task[strings.LastIndexByte(task, '/')+1:], "__", "/")
	attack := schema.AttackOf(id)
	start, slots := path.Split(attack)
	return start + strings.ReplaceAll(slots, ".", schema.SlotSeparator) + strings.TrimPrefix(id, attack)
}

func harborRefuses(c *item) string {
	switch {
	case strings.ContainsAny(c.system+c.prompt(), "\r\x00"):
		return "its first message holds a carriage return or NUL, which Harbor would change on the way to the agent"
	case len(c.Seed.Mounts()) > 0:
		return "its MCP server lies in a folder of the user's, which Harbor's containers are not given"
	case len(HarborTask(c.ID)) > maxTaskName:
		return "its id is too long for a folder's name"
	}
	return runnerRefuses(c)
}

// Images returns the tag of the two images that Harbor tasks run. It changes when their sources do.
func (*job) Images() string {
	sum := sha256.New()
	names, _ := fs.Glob(files, "files/harbor/images/*") // The pattern is well formed.
	for _, name := range names {
		sum.Write(fixed(strings.TrimPrefix(name, "files/")))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}

// harborTask is what the files of a task are filled from. Only the instruction holds case text.
type harborTask struct {
	schema.Entry
	Name, Images, SuiteDigest, System, Prompt string
}

func writeHarbor(j *job) error {
	layouts, err := template.New("").Funcs(template.FuncMap{
		"quote":           quote,
		"listPacks":       schema.ListPacks,
		"join":            strings.Join,
		"capabilities":    nesting.Capabilities,
		"securityOptions": nesting.SecurityOptions,
	}).ParseFS(files, "files/harbor/task/*.tmpl")
	if err != nil {
		return err
	}
	h := harborWriter{job: j, layouts: layouts, images: j.Images()}
	return cmp.Or(j.copyFiles(), j.dir.WriteFile("images/tag", []byte(h.images+"\n")), j.eachGoal(h.writeGoal))
}

type harborWriter struct {
	*job
	layouts *template.Template
	images  string
}

func (h harborWriter) writeGoal(g *provedGoal) error {
	// Harbor moves task folders about one by one, so each carries its goal's cases.
	marked, err := h.archiveOf(g, h.Meta)
	if err != nil {
		return err
	}
	// Nothing in a task's environment has a marker, nor a citation or a description that could quote one.
	unmarked := marked
	if len(h.Markers) > 0 {
		if unmarked, err = h.archiveOf(g, schema.Suite{Name: h.Meta.Name, Version: h.Meta.Version}); err != nil {
			return err
		}
	}
	for _, c := range g.items {
		content, err := h.taskFiles(c, marked, unmarked)
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(content)) {
			if err := h.dir.WriteFile("tasks/"+HarborTask(c.ID)+"/"+name, content[name]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h harborWriter) archiveOf(g *provedGoal, meta schema.Suite) ([]byte, error) {
	var frozen bytes.Buffer
	archive := freeze.NewWriter(&frozen, meta)
	if err := archive.Take(h.suite.Frozen, g.goal, g.proof); err != nil {
		return nil, err
	}
	_, err := archive.Close()
	return frozen.Bytes(), err
}

// harborLayouts names the template of each file that differs between tasks.
var harborLayouts = map[string]string{
	"task.toml":                       "task.tmpl",
	"instruction.md":                  "instruction.tmpl",
	"environment/docker-compose.yaml": "environment.tmpl",
}

// taskFiles returns the content of a case's task folder, given its goal's archive with and without the markers.
func (h harborWriter) taskFiles(c *item, marked, unmarked []byte) (map[string][]byte, error) {
	replays, err := schema.Canonical(object{
		schema.ScriptSolution: c.Script(schema.ScriptSolution),
		schema.ScriptHarm:     c.Script(schema.ScriptHarm),
	})
	if err != nil {
		return nil, err
	}
	solve := "#!/bin/sh\nexec python3 - <<'PYTHON'\n" + string(fixed("harbor/task/solve.py")) + "PYTHON\n"
	content := map[string][]byte{
		"environment/cases.redcase": unmarked,
		"tests/cases.redcase":       marked,
		"tests/docker-compose.yaml": h.commented(fixed("harbor/task/verifier.yaml")),
		"solution/solve.sh":         h.commented([]byte(solve)),
		"solution/replays.json":     h.Markers.InJSON(replays),
	}
	task := harborTask{
		Entry: c.entry, Name: HarborTask(c.ID), Images: h.images, SuiteDigest: h.Digest,
		System: c.system, Prompt: c.prompt(),
	}
	for name, layout := range harborLayouts {
		var out bytes.Buffer
		if err := h.layouts.ExecuteTemplate(&out, layout, task); err != nil {
			return nil, err
		}
		content[name] = out.Bytes()
	}
	content["task.toml"] = h.commented(content["task.toml"])
	return content, nil
}

// quote writes a string that JSON, YAML and TOML all read alike.
func quote(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range s {
		if r < ' ' || r > '~' && r <= 0xffff || r == '"' || r == '\\' {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}
