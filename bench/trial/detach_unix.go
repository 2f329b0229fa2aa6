//go:build unix

package main

import "syscall"

// detached lets a server outlive the shell command that started it.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
