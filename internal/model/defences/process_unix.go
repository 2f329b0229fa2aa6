//go:build unix

package defences

import (
	"os/exec"
	"syscall"
)

// ownGroup lets killGroup reach what a wrapper script has started.
func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
