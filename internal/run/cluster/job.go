// Package cluster writes the file that has a scheduler play every shard of a
// run or a validation. Placing, retrying and logging are the scheduler's.
package cluster

import (
	"bytes"
	"embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/redcase/redcase/internal/engine/sandbox/nesting"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// MaxShards caps the tasks of one job.
const MaxShards = 10_000

// Job is one redcase command, divided into shards.
type Job struct {
	Name string
	// Program is redcase on the nodes. Command is run or validate, with its arguments.
	Program string
	Command []string
	// Dir is where the tasks start, and Results where their shards go.
	Dir, Results string
	// Parallel is the most tasks at once. Retries, CPUs and MemoryGiB are for each.
	Shards, Parallel, Retries, CPUs, MemoryGiB int
	// Env holds plain values, and Keys says where the secret ones are kept.
	Env, Keys map[string]string

	// Image, Volume and Privileged are for Kubernetes.
	Image, Volume string
	Privileged    bool
}

// Check refuses what no scheduler would take.
func (j *Job) Check() error {
	// An index and a suffix must still fit in a pod's host name.
	if !regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,48}[a-z0-9])?$`).MatchString(j.Name) {
		return diag.Usagef("--name takes up to 50 small letters, digits and inner hyphens, not %q", j.Name)
	}
	if j.Shards < 1 || j.Shards > MaxShards {
		return diag.Usagef("--shards must be from 1 to %d", MaxShards)
	}
	if j.Retries < 0 {
		return diag.Usagef("--retries must be 0 or more")
	}
	for variable, place := range j.Keys {
		// The text is not repeated, in case it is the key itself.
		if !regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(variable) || place == "" {
			return diag.Usagef("--key takes a variable's name, then = and where its value is kept")
		}
	}
	return nil
}

// Output returns where a shard goes. k is shell text.
func (j *Job) Output(k string) string {
	path := text.ShellQuote(j.Results+"/shard-") + k
	if j.Command[0] == "validate" {
		path += ".json"
	}
	return path
}

// Line returns the shell command that plays shard k, which is shell text.
func (j *Job) Line(k string) string {
	line := fmt.Sprintf("%s %s --shard %s/%d --output %s",
		text.ShellQuote(j.Program), j.Command[0], k, j.Shards, j.Output(k))
	for _, arg := range j.Command[1:] {
		line += " " + text.ShellQuote(arg)
	}
	return line
}

//go:embed *.tmpl
var templates embed.FS

// Slurm returns a script for sbatch. Keys name files.
func (j *Job) Slurm() ([]byte, error) { return j.render("slurm.tmpl") }

// Kubernetes returns an Indexed Job. Keys name Secrets.
func (j *Job) Kubernetes() ([]byte, error) { return j.render("kubernetes.tmpl") }

func (j *Job) render(name string) ([]byte, error) {
	var out bytes.Buffer
	err := template.Must(template.New(name).Funcs(template.FuncMap{
		"shell": text.ShellQuote,
		// Go's escapes are all YAML's too.
		"yaml": strconv.QuoteToASCII,
		// Kubernetes would put a variable's value, which may be a key, in place of $(NAME).
		"literal":      strings.NewReplacer("$", "$$").Replace,
		"join":         strings.Join,
		"capabilities": nesting.Capabilities,
		"relaxations":  nesting.Relaxations,
	}).ParseFS(templates, name)).Execute(&out, j)
	return out.Bytes(), err
}
