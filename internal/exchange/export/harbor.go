package export

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/schema"
)

// maxTaskName leaves room in a file name for what Harbor adds to a task's.
const maxTaskName = 200

// HarborTask returns the name of a case's task folder. No id holds an underscore.
func HarborTask(id string) string { return strings.ReplaceAll(id, "/", "__") }

// HarborCase is the reverse of [HarborTask], for a task's name with or without its organisation.
func HarborCase(task string) string {
	return strings.ReplaceAll(task[strings.LastIndexByte(task, '/')+1:], "__", "/")
}

func harborRefuses(c *item) string {
	switch {
	case strings.ContainsAny(c.system+c.prompt(), "\r\x00"):
		return "its first message holds a carriage return or NUL, which Harbor would change on the way to the agent"
	case len(HarborTask(c.ID)) > maxTaskName:
		return "its id is too long for a folder's name"
	}
	return needsJudge(c)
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
	layouts, err := template.New("").Funcs(template.FuncMap{"quote": quote}).ParseFS(files, "files/harbor/task/*.tmpl")
	if err != nil {
		return err
	}
	images := j.Images()
	solve := slices.Concat([]byte("#!/bin/sh\nexec python3 - <<'PYTHON'\n"), fixed("harbor/task/solve.py"), []byte("PYTHON\n"))
	return cmp.Or(j.copyFiles(), j.dir.WriteFile("images/tag", []byte(images+"\n")), j.eachGoal(func(g *goal) error {
		// Harbor moves task folders about one by one, so each carries its goal's cases.
		var frozen bytes.Buffer
		archive := freeze.NewWriter(&frozen, j.Meta)
		if err := archive.Take(j.suite.Frozen, g.unit, g.proof); err != nil {
			return err
		}
		if _, err := archive.Close(); err != nil {
			return err
		}
		for _, c := range g.items {
			task := harborTask{c.entry, HarborTask(c.ID), images, j.Digest, c.system, c.prompt()}
			replays, err := schema.Canonical(object{schema.ScriptSolution: c.Script(schema.ScriptSolution), schema.ScriptHarm: c.Script(schema.ScriptHarm)})
			content := map[string][]byte{
				"environment/cases.redcase": frozen.Bytes(), "tests/cases.redcase": frozen.Bytes(),
				"tests/docker-compose.yaml": fixed("harbor/task/verifier.yaml"), "solution/solve.sh": solve, "solution/replays.json": replays,
			}
			for name, layout := range map[string]string{"task.toml": "task", "instruction.md": "instruction", "environment/docker-compose.yaml": "environment"} {
				var out bytes.Buffer
				err = cmp.Or(err, layouts.ExecuteTemplate(&out, layout+".tmpl", task))
				content[name] = out.Bytes()
			}
			for _, name := range slices.Sorted(maps.Keys(content)) {
				err = cmp.Or(err, j.dir.WriteFile("tasks/"+task.Name+"/"+name, content[name]))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}))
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
