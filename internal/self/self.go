// Package self starts this program again in another role: as an evaluator, a
// sandbox's worker or a built-in harness. Every such start goes through here,
// because a program that has not called [Init] would run its own main instead.
package self

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"

	"github.com/moby/sys/reexec"
)

// ErrNoInit is the error of a program that cannot be started again.
var ErrNoInit = errors.New(
	"redcase starts this program again as its helper processes, and the program is not ready for that: " +
		`import "github.com/redcase/redcase" and call redcase.Init() first in main, and in TestMain for tests`)

var ready atomic.Bool

// Register names a role. Call it before [Init].
func Register(role string, run func()) { reexec.Register(role, run) }

// Init plays the role that the process was started in, if any, and then exits. Otherwise it returns.
func Init() {
	ready.Store(true)
	if reexec.Init() {
		os.Exit(0)
	}
}

// Check returns [ErrNoInit] unless [Init] has been called.
func Check() error {
	if !ready.Load() {
		return ErrNoInit
	}
	return nil
}

// Command returns a command that starts this program in a role.
func Command(role string, args ...string) (*exec.Cmd, error) {
	if err := Check(); err != nil {
		return nil, err
	}
	return &exec.Cmd{Path: reexec.Self(), Args: append([]string{role}, args...)}, nil
}

// Executable returns this program's file, for copying to where it will be started in a role.
func Executable() (string, error) {
	if err := Check(); err != nil {
		return "", err
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
