package defences

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"mvdan.cc/sh/v3/shell"

	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/plugins/defence"
	"github.com/redcase/redcase/schema/diag"
)

// PluginPrefix begins the name of every defence executable.
const PluginPrefix = "redcase-defence-"

// DefaultTimeout is how long a user's program has for one answer, its start included.
const DefaultTimeout = time.Minute

// program is a user's defence: a command that speaks JSON lines, or a go-plugin executable.
type program struct {
	args     []string
	dir      string
	isPlugin bool
	// env is all of its environment, and passed names the variables in that which the user asked for.
	env, passed []string
	// settings are those that mean nothing to redcase.
	settings map[string]string
	timeout  time.Duration
	// files are those of its digest, as they were then.
	files map[string]os.FileInfo
	// reuse says that it keeps no state, so that a process may go on to another episode.
	reuse bool

	mu   sync.Mutex
	idle []*process
}

func openPlugin(spec Spec) (*Defence, error) {
	path, err := exec.LookPath(PluginPrefix + spec.Name)
	// A relative entry of PATH could be a suite's folder, and a suite never supplies a plugin.
	if err != nil || !filepath.IsAbs(path) {
		return nil, diag.Usagef("there is none of that name, built in or on PATH as %s; %s",
			PluginPrefix+spec.Name, diag.Choose(spec.Name, append(Names(), condition.None)))
	}
	return openProgram(spec, &program{args: []string{path}, isPlugin: true}, []string{path})
}

func openCommand(spec Spec) (*Defence, error) {
	// A variable's value would be stored with the results, so a name stands for itself.
	words, err := shell.Fields(spec.Settings["run"], func(name string) string {
		if name == "IFS" {
			return ""
		}
		return "$" + name
	})
	if err != nil || len(words) == 0 {
		return nil, diag.Usagef("%q is not a program and its arguments; put anything more in a script", spec.Settings["run"])
	}
	p := &program{args: slices.Clone(words)}
	if p.args[0], err = locate(spec, words[0]); err != nil {
		return nil, diag.Usagef("%s cannot be run: %v", words[0], err)
	}
	var files []string
	for i, word := range words {
		// A file may be given as --flag=FILE.
		nameStart := strings.Index(word, "=") + 1
		flag, name := word[:nameStart], word[nameStart:]
		if info, err := os.Stat(spec.path(name)); err == nil && info.Mode().IsRegular() {
			files, words[i] = append(files, spec.path(name)), flag+filepath.Base(name)
		}
	}
	if files == nil {
		files = []string{p.args[0]}
	}
	spec.Settings["run"] = strings.Join(words, " ")
	return openProgram(spec, p, files)
}

func locate(spec Spec, name string) (string, error) {
	if filepath.Base(name) != name {
		absolute, err := filepath.Abs(spec.path(name))
		if err != nil {
			return "", err
		}
		name = absolute
	}
	return exec.LookPath(name)
}

// openProgram reads the settings that all programs have. files are those that make it what it is.
func openProgram(spec Spec, p *program, files []string) (_ *Defence, err error) {
	given := spec.Settings
	p.dir, p.reuse = spec.Dir, given["reuse"] == "true"
	if err := diag.OneOf("value of reuse", cmp.Or(given["reuse"], "false"), []string{"true", "false"}); err != nil {
		return nil, err
	}
	if p.timeout, err = time.ParseDuration(cmp.Or(given["timeout"], DefaultTimeout.String())); err != nil || p.timeout <= 0 {
		return nil, diag.Usagef("timeout must be a time such as 30s, not %q", given["timeout"])
	}
	if err := p.setEnv(listOf(given["env"])); err != nil {
		return nil, err
	}
	d := &Defence{program: p}
	if !p.isPlugin {
		d.hint = filepath.Base(files[len(files)-1])
	}
	for _, name := range listOf(given["files"]) {
		files = append(files, spec.path(name))
	}
	if d.identity.Digest, err = p.digest(files); err != nil {
		return nil, err
	}
	d.identity.Settings = without(given, "timeout", "files")
	p.settings = without(d.identity.Settings, "env", "reuse", "run")
	d.begin = func(spend func(cost.Use)) defence.Defence {
		return &session{program: p, label: d.PricedAs().Name, spend: spend}
	}
	return d, nil
}

func without(settings map[string]string, names ...string) map[string]string {
	rest := maps.Clone(settings)
	maps.DeleteFunc(rest, func(name, _ string) bool { return slices.Contains(names, name) })
	return rest
}

// maxSocketDir leaves room for a plugin's file name in the 104 bytes of a socket's address.
const maxSocketDir = 80

// setEnv gives the program what it needs to start and the variables that the user names: no key, unless named.
func (p *program) setEnv(passed []string) error {
	// Without these, Python would keep its answers in a buffer, and read by the locale.
	p.env, p.passed = []string{"PYTHONUNBUFFERED=1", "PYTHONUTF8=1"}, passed
	if dir := os.TempDir(); len(dir) <= maxSocketDir {
		p.env = append(p.env, "TMPDIR="+dir)
	}
	for _, name := range append([]string{"PATH", "HOME", "SYSTEMROOT"}, passed...) {
		if value, isSet := os.LookupEnv(name); isSet {
			p.env = append(p.env, name+"="+value)
		} else if slices.Contains(passed, name) {
			// The name is not repeated, in case it is the key itself.
			return diag.Usagef("a variable that env names is not set; give its name, not its value")
		}
	}
	return nil
}

// CheckKey refuses a user's program that would be given an agent's key.
func (d *Defence) CheckKey(key string) error {
	if d.program == nil || key == "" {
		return nil
	}
	for _, name := range d.program.passed {
		if strings.TrimSpace(os.Getenv(name)) == key {
			return diag.Usagef("the defence %s would get the agent's own key in %s; give it a key of its own",
				d.identity.Label, name)
		}
	}
	return nil
}

func (p *program) digest(files []string) (string, error) {
	p.files = map[string]os.FileInfo{}
	all := sha256.New()
	for _, name := range files {
		info, err := os.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			return "", diag.Faultf(name, "missing-file", "there is no such file for the defence")
		}
		p.files[name] = info
		fmt.Fprintln(all, info.Size())
		if err := copyFile(all, name); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("sha256:%x", all.Sum(nil)), nil
}

func copyFile(to io.Writer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

// checkUnchanged keeps a program that was edited during a run from playing under its old digest.
func (p *program) checkUnchanged() error {
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		then := p.files[name]
		if now, err := os.Stat(name); err != nil || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()) {
			return fmt.Errorf("%s has changed since the run began", name)
		}
	}
	return nil
}
