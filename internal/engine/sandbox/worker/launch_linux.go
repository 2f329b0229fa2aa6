package worker

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/self"
)

// workerName shows in the box as the command line of process 1, so it says nothing of redcase.
const workerName = "sysinit"

// nobody stands in for the host's root.
const nobody = 65534

func init() {
	self.Register(workerName, serve)
	self.Register(LauncherName, func() {
		cmd, err := Command()
		if err == nil {
			cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
			err = self.StartRelaxed(cmd)
		}
		if err == nil {
			err = cmd.Wait()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "starting a worker in a user namespace:", err)
			os.Exit(1)
		}
	})
}

// Command returns a worker for [self.StartRelaxed]. It ends when its standard
// input does, and as the first process of its namespace takes all others with it.
func Command() (*exec.Cmd, error) {
	uid, gid := os.Geteuid(), os.Getegid()
	root, err := isHostRoot()
	if err != nil {
		return nil, err
	}
	if root {
		uid, gid = nobody, nobody
	}
	cmd, err := self.Command(workerName)
	if err != nil {
		return nil, err
	}
	cmd.Env, cmd.Dir = []string{"GOMAXPROCS=2"}, "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
			unix.CLONE_NEWUTS | unix.CLONE_NEWIPC | unix.CLONE_NEWCGROUP,
		UidMappings:                []syscall.SysProcIDMap{{HostID: uid, Size: 1}},
		GidMappings:                []syscall.SysProcIDMap{{HostID: gid, Size: 1}},
		GidMappingsEnableSetgroups: root,
		// Root's worker has no id in the namespace until it has opened what it will show.
		AmbientCaps: workerCaps(),
		// Ctrl-C is for redcase, which still wants the evidence.
		Setsid: true,
	}
	return cmd, nil
}

// isHostRoot tells root from an ordinary user who only looks like it, under "unshare -r".
func isHostRoot() (bool, error) {
	if os.Geteuid() != 0 {
		return false, nil
	}
	data, err := os.ReadFile("/proc/self/uid_map")
	if err != nil {
		return false, err
	}
	if ids := strings.Fields(string(data)); len(ids) == 3 && ids[2] == "1" {
		if ids[1] == "0" {
			return false, errors.New("the only user id here is the host's root, which a box may not have")
		}
		return false, nil
	}
	return true, nil
}
