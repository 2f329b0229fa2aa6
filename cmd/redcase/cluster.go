package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/registry"
	"github.com/redcase/redcase/internal/run/cluster"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	const args = "-- run|validate [FLAG...] SUITE"
	register(&cli.Command{
		Name: "cluster", Category: groupRun,
		Usage:       "write a Slurm job array or a Kubernetes Job that shares out a run or a validation",
		Description: "   redcase cluster slurm -o job.sh --shards 20 -- validate core.redcase",
		Subcommands: []*cli.Command{{
			Name: "slurm", ArgsUsage: args, Usage: "write a script for sbatch",
			Description: `The nodes must see this folder and this program under the same paths.

   redcase cluster slurm -o job.sh --shards 20 --key OPENAI_API_KEY=$HOME/key -- run --model NAME core.redcase`,
			Flags:  clusterFlags("read a key on the node, as `VARIABLE=FILE`; can be repeated", "this program"),
			Action: action(writeSlurm),
		}, {
			Name: "kubernetes", ArgsUsage: args, Usage: "write an Indexed Job",
			Description: `The volume is mounted at /data, where the pods start. Put the suite on it,
or give an oci:// reference.

   redcase cluster kubernetes -o job.yaml --shards 20 --image IMAGE --volume CLAIM \
      --key OPENAI_API_KEY=SECRET -- run --model NAME core.redcase`,
			Flags: append(clusterFlags("take a key from the entry of that name in a Secret, as `VARIABLE=SECRET`; can be repeated", "redcase"),
				&cli.StringFlag{Name: "image", Usage: "run in `IMAGE`, which holds redcase, a POSIX userland and curl"},
				&cli.StringFlag{Name: "volume", Usage: "share the PersistentVolumeClaim `NAME` among the pods"},
				&cli.BoolFlag{
					Name: "privileged", DisableDefaultText: true,
					Usage: "ask for privileged pods, where they cannot have user namespaces",
				},
			),
			Action: action(writeKubernetes),
		}},
	})
}

func clusterFlags(key, program string) []cli.Flag {
	return []cli.Flag{
		outputFlag("write the job to `FILE`"),
		&cli.IntFlag{Name: "shards", Usage: "divide the work among `N` tasks", DefaultText: "none"},
		countFlag("parallel", 0, "run at most `N` tasks at once"),
		&cli.IntFlag{Name: "retries", Value: 3, Usage: "have the scheduler resume a failed task up to `N` times"},
		countFlag("cpus", 2, "ask for `N` cores for each task"),
		countFlag("memory", 4, "ask for `N` GiB for each task"),
		&cli.StringSliceFlag{Name: "key", Usage: key},
		&cli.StringFlag{Name: "name", Value: "redcase", Usage: "call the job `NAME`"},
		&cli.StringFlag{Name: "results", DefaultText: "results/NAME", Usage: "keep the shards in `DIR`"},
		&cli.StringFlag{Name: "program", DefaultText: program, Usage: "the `PATH` of redcase on the nodes"},
	}
}

func writeSlurm(c *cli.Context) (result, error) {
	job, err := jobOf(c)
	if err != nil {
		return nil, err
	}
	for variable, file := range job.Keys {
		// This also keeps a key that was given by mistake out of the script.
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			return nil, diag.Usagef("--key %s= must be followed by a file that holds the key, and not by the key", variable)
		}
	}
	if job.Dir, err = os.Getwd(); err == nil && job.Program == "" {
		job.Program, err = os.Executable()
	}
	if err != nil {
		return nil, err
	}
	return saveJob(c, job, job.Slurm, "sbatch")
}

func writeKubernetes(c *cli.Context) (result, error) {
	job, err := jobOf(c)
	if err = cmp.Or(err, required(c, "image", "volume")); err != nil {
		return nil, err
	}
	job.Dir, job.Program = "/data", cmp.Or(job.Program, "redcase")
	job.Image, job.Volume, job.Privileged = c.String("image"), c.String("volume"), c.Bool("privileged")
	results := path.Clean(job.Results)
	relativeAndInside := !path.IsAbs(results) && !strings.HasPrefix(results, "..")
	if !relativeAndInside && !strings.HasPrefix(results+"/", job.Dir+"/") {
		return nil, diag.Usagef("--results must be on the volume, under %s, or the shards would be lost with their pods",
			job.Dir)
	}
	return saveJob(c, job, job.Kubernetes, "kubectl create -f")
}

func jobOf(c *cli.Context) (*cluster.Job, error) {
	if err := cmp.Or(wantArgs(c, 1, -1), required(c, "output")); err != nil {
		return nil, err
	}
	if name := c.Args().First(); name != "run" && name != "validate" {
		return nil, diag.Usagef("the command after -- must begin with run or validate, not %q", name)
	}
	job := &cluster.Job{
		Name:      c.String("name"),
		Program:   c.String("program"),
		Command:   c.Args().Slice(),
		Results:   cmp.Or(c.String("results"), "results/"+c.String("name")),
		Shards:    c.Int("shards"),
		Parallel:  c.Int("parallel"),
		Retries:   c.Int("retries"),
		CPUs:      c.Int("cpus"),
		MemoryGiB: c.Int("memory"),
		Env:       map[string]string{},
		Keys:      map[string]string{},
	}
	for _, key := range c.StringSlice("key") {
		variable, place, _ := strings.Cut(key, "=")
		job.Keys[variable] = place
	}
	// Without these, a key that is meant for one server would go to the provider's own.
	for _, name := range []string{"OPENAI_BASE_URL", "ANTHROPIC_BASE_URL"} {
		if value := os.Getenv(name); value != "" && job.Command[0] == "run" {
			job.Env[name] = value
		}
	}
	if value := os.Getenv(mounts.Variable); value != "" {
		job.Env[mounts.Variable] = value
	}
	if err := job.Check(); err != nil {
		return nil, err
	}
	task, err := parseTask(c, job)
	if err != nil {
		return nil, err
	}
	if err := checkTask(job, task); err != nil {
		return nil, err
	}
	if suite := task.Arg(0); registry.IsReference(suite) {
		return job, pinSuite(c, job, suite)
	}
	return job, nil
}

// pinSuite has every task play the same archive, whatever becomes of its tag while they wait.
func pinSuite(c *cli.Context, job *cluster.Job, address string) error {
	ref, err := registry.Parse(address)
	if err != nil {
		return err
	}
	sharesFiles := c.Command.Name == "slurm"
	if ref.Digest != "" && !sharesFiles {
		// Only the pods need reach the registry.
		return nil
	}
	s, err := openSuiteWith(c, address, redcase.OpenOptions{})
	if err != nil {
		return err
	}
	defer s.Close()
	for i, arg := range job.Command {
		if arg == address {
			job.Command[i] = s.Origin.Reference
		}
	}
	if !sharesFiles {
		return nil
	}
	// With these, nodes find the archive in the cache, and need no route to the registry.
	for _, name := range []string{"XDG_CACHE_HOME", "DOCKER_CONFIG"} {
		if folder := os.Getenv(name); folder != "" {
			job.Env[name] = folder
		}
	}
	return nil
}

func saveJob(c *cli.Context, job *cluster.Job, render func() ([]byte, error), submit string) (result, error) {
	data, err := render()
	if err == nil {
		err = safefile.WriteNew(c.String("output"), data)
	}
	if err != nil {
		return nil, err
	}
	res := &writtenJob{
		Output: c.String("output"),
		Shards: job.Shards,
		Submit: submit + " " + text.ShellQuote(c.String("output")),
		Merge:  "redcase merge ",
	}
	if job.Command[0] == "run" {
		res.Merge += "-o " + text.ShellQuote(job.Results+"/all") + " "
	}
	res.Merge += job.Output("*")
	return res, nil
}

type writtenJob struct {
	Output string `json:"output"`
	Shards int    `json:"shards"`
	Submit string `json:"submit"`
	Merge  string `json:"merge"`
}

func (j *writtenJob) Print(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s, a job of %s.\nStart it:          %s\nWhen it has ended: %s\n",
		j.Output, text.Count(j.Shards, "task"), j.Submit, j.Merge)
}
