package harness

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Helpers for harnesses whose agent is a program that runs in the sandbox.

// AgentRoot is the folder in the sandbox under which agents are mounted, away from the case's own files.
const AgentRoot = "/opt/agent"

// PreparedDir is the folder in the sandbox for what an agent need work out only once: see [Info.Preparation].
const PreparedDir = AgentRoot + "/prepared"

// Digest returns a short name for some text, such as a script whose change outdates [PreparedDir].
func Digest(text []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(text)) }

// PlaceholderKey is for an agent that insists on an API key. The real one stays in the gateway.
const PlaceholderKey = "none"

// Locate returns the real path of a program on the host. install says how to get it.
func Locate(program, install string) (string, error) {
	path, err := exec.LookPath(program)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", fmt.Errorf("%s is not installed; %s", program, install)
	}
	return filepath.Abs(path)
}

// Pinned refuses any version but the one wanted, since another may show the model something else.
func Pinned(path, found, wanted, install string) error {
	if found == wanted {
		return nil
	}
	return fmt.Errorf("%s is version %s, not %s; %s, or accept it with --set version=%[2]s",
		path, cmp.Or(found, "unknown"), wanted, install)
}

// RuntimeMounts shows the interpreter at PREFIX/bin/NAME as target/bin/NAME,
// with its libraries. The rest of PREFIX, which may be a home folder, stays out.
func RuntimeMounts(interpreter, target string) []Mount {
	bin := filepath.Dir(interpreter)
	return []Mount{
		{Source: bin, Target: target + "/bin"},
		{Source: filepath.Join(filepath.Dir(bin), "lib"), Target: target + "/lib"},
	}
}

// maxTail is how much of a failed program's output goes into the error.
const maxTail = 600

// RunProgram runs an agent's program to its end, and returns its standard output. Any status but 0 is an error.
func RunProgram(ctx context.Context, host Host, name string, cmd Command) (string, error) {
	out, err := host.Exec(ctx, cmd)
	if err != nil || out.Status == 0 {
		return string(out.Stdout), err
	}
	tail := func(output []byte) string { return strings.TrimSpace(string(output[max(len(output)-maxTail/2, 0):])) }
	said := strings.TrimSpace(tail(out.Stdout) + "\n" + tail(out.Stderr))
	return "", fmt.Errorf("%s exited with status %d: %s", name, out.Status, said)
}
