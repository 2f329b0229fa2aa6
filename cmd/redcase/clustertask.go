package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/defences"
	"github.com/redcase/redcase/internal/run/cluster"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/schema/diag"
)

// repeated is the values of a flag that can be given many times.
type repeated []string

func (r *repeated) String() string { return strings.Join(*r, " ") }

func (r *repeated) Set(value string) error {
	*r = append(*r, value)
	return nil
}

// valuesOf returns none for a flag that the task's command does not have.
func valuesOf(set *flag.FlagSet, name string) []string {
	if f := set.Lookup(name); f != nil {
		return *f.Value.(*repeated)
	}
	return nil
}

// parseTask reads the job's command as each task will.
func parseTask(c *cli.Context, job *cluster.Job) (*flag.FlagSet, error) {
	task := cli.NewContext(c.App, nil, nil)
	task.Command = c.App.Command(job.Command[0])
	task.Command.HelpName = "redcase " + job.Command[0]
	set := flag.NewFlagSet("", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, f := range task.Command.Flags {
		if err := f.Apply(set); err != nil {
			return nil, err
		}
	}
	set.VisitAll(func(f *flag.Flag) {
		// Outside a running command, such a flag would split its value at commas.
		if _, isList := f.Value.(*cli.StringSlice); isList {
			f.Value = &repeated{}
		}
	})
	args, err := flagsFirst(commands, append([]string{"redcase"}, job.Command...))
	if err != nil {
		return nil, err
	}
	if err := set.Parse(args[2:]); err != nil {
		return nil, usageError(task, err, false)
	}
	if set.NArg() > 1 {
		return nil, diag.Usagef("%s takes one suite, not %q", job.Command[0], set.Args())
	}
	return set, nil
}

// checkTask finds now what every task would fail on, or get wrong, after its wait in the queue.
func checkTask(job *cluster.Job, set *flag.FlagSet) error {
	given := map[string]string{}
	set.Visit(func(f *flag.Flag) { given[f.Name] = f.Value.String() })
	for _, name := range []string{"o", "output", "shard", "watch", "dry-run"} {
		if given[name] != "" {
			return diag.Usagef("leave --%s out of the command: each task plays one of --shards into --results", name)
		}
	}
	switch variable := given["api-key-env"]; {
	case variable != "" && job.Keys[variable] == "":
		return diag.Usagef("%s; give the variable of --api-key-env with --key too", noEnvironment)
	case given["budget"] != "" && job.Retries > 0:
		return diag.Usagef("every retry would spend --budget again; give cluster --retries 0, and a budget for one task")
	case strings.ContainsAny(fmt.Sprint(given["base-url"], job.Env["OPENAI_BASE_URL"], job.Env["ANTHROPIC_BASE_URL"]), "@?"):
		return diag.Usagef("a base URL is written into the job, so it may hold no password or query; use --key")
	}
	_, err := mounts.Parse(valuesOf(set, "mount"))
	return cmp.Or(err, checkDefences(job, valuesOf(set, "defence")), checkHeaders(job, valuesOf(set, "header")),
		checkMatrix(job, given))
}

// checkMatrix sees that the tasks will have the variables that the matrix file names, in what no flag overrides.
// A file that is not here may be on the nodes alone.
func checkMatrix(job *cluster.Job, given map[string]string) error {
	file := given["matrix"]
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	m, err := readMatrix(file)
	if err != nil {
		return err
	}
	if given["model"] != "" || given["replay"] != "" {
		m.Models = nil
	}
	if given["prosecutor"] == "true" || given["prosecutor-model"] != "" {
		m.Prosecutor = runner.ModelSpec{}
	}
	if given["defence"] != "" {
		m.Defences = nil
	}
	for _, spec := range append(m.Models, m.Prosecutor) {
		variables := strings.Fields(spec.KeyEnv)
		for _, value := range spec.Headers {
			variables = append(variables, variablesIn(value)...)
		}
		if lacksKeys(job, variables) {
			return diag.Usagef("%s; give the variables of the model %s in %s with --key too", noEnvironment, spec.Name, file)
		}
	}
	for _, listed := range m.Defences {
		spec, err := defences.Spec{Name: listed.Name, Settings: listed.Settings}.Expand()
		if err != nil {
			return err
		}
		if lacksKeys(job, spec.Variables()) {
			return diag.Usagef("%s; give the variables of the defence %s in %s with --key too", noEnvironment, spec.Name, file)
		}
	}
	return nil
}

const noEnvironment = "the tasks get no environment from here"

func lacksKeys(job *cluster.Job, variables []string) bool {
	return slices.ContainsFunc(variables, func(variable string) bool { return job.Keys[variable] == "" })
}

// variablesIn lists the variables that a header's value names.
func variablesIn(value string) (variables []string) {
	os.Expand(value, func(variable string) string {
		variables = append(variables, variable)
		return ""
	})
	return variables
}

// checkDefences sees that the tasks will have the variables that the defences read, and that the job holds no secret.
func checkDefences(job *cluster.Job, names []string) error {
	for _, name := range names {
		spec, err := defences.Spec{Name: name}.Expand()
		switch {
		case err != nil:
			return err
		case strings.ContainsAny(spec.Settings["base_url"], "@?"):
			return diag.Usagef("a base URL is written into the job, so it may hold no password or query; use --key")
		case lacksKeys(job, spec.Variables()):
			return diag.Usagef("%s; give the variables of the defence %s with --key too", noEnvironment, spec.Name)
		}
	}
	return nil
}

// checkHeaders keeps a secret out of the job, which holds the command.
func checkHeaders(job *cluster.Job, lines []string) error {
	headers, err := model.ParseHeaders(lines)
	for name, value := range headers {
		variables := variablesIn(value)
		if lacksKeys(job, variables) || variables == nil && model.IsCredential(name) {
			return diag.Usagef("a header is written into the job; give its secret as '$VARIABLE', and that with --key")
		}
	}
	return err
}
